"""`svmviz site`"""

import argparse
import sys
from pathlib import Path

from tqdm import tqdm

from svmviz.cli.words import language, text, told
from svmviz.errors import InputError, Message
from svmviz.export.summary import file_size
from svmviz.hosts.browser.building.site import STEPS, build


def add_options(parser: argparse.ArgumentParser) -> None:
    help_ = text("cli.help.site_output")
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="DIR", help=help_)


def perform(args: argparse.Namespace) -> None:
    folder: Path = args.output.expanduser()
    with tqdm(total=STEPS, bar_format="{bar:24} {desc}", leave=False, disable=None) as bar:

        def progress(doing: Message) -> None:
            if bar.disable:  # as in a log
                print(told(doing), file=sys.stderr)
            bar.update()
            bar.set_description_str(told(doing))

        try:
            size = build(folder, progress)
        except OSError as error:  # in the cache
            raise InputError(
                "export.unwritable", path=error.filename, reason=error.strerror
            ) from None
    print(text("cli.wrote_site", path=folder, size=file_size(size, language.get())))
