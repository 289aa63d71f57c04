"""`svmviz site`"""

import argparse
import sys
from pathlib import Path
from urllib.parse import urlencode

from tqdm import tqdm

from svmviz.cli.words import language, text, told
from svmviz.course.lectures import SHIPPED
from svmviz.errors import InputError, Message
from svmviz.export.summary import file_size
from svmviz.hosts.browser.building.publishing import published_name
from svmviz.hosts.browser.building.site import STEPS, build


def add_options(parser: argparse.ArgumentParser) -> None:
    help_ = text("cli.help.site_output")
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="DIR", help=help_)
    parser.add_argument(
        "--lecture", action="append", default=[], metavar="FILE", help=text("lecture.site_help")
    )


def perform(args: argparse.Namespace) -> None:
    folder: Path = args.output.expanduser()
    # Every site has the shipped ones.
    lectures = [Path(each) for each in args.lecture if each not in SHIPPED or Path(each).is_file()]
    with tqdm(total=STEPS, bar_format="{bar:24} {desc}", leave=False, disable=None) as bar:

        def progress(doing: Message) -> None:
            if bar.disable:  # as in a log
                print(told(doing), file=sys.stderr)
            bar.update()
            bar.set_description_str(told(doing))

        try:
            size = build(folder, progress, lectures)
        except OSError as error:  # in the cache
            raise InputError(
                "export.unwritable", path=error.filename, reason=error.strerror
            ) from None
    print(text("cli.wrote_site", path=folder, size=file_size(size, language.get())))
    for path in lectures:
        address = f"lectures/?{urlencode({'lecture': published_name(path)})}"
        print(text("lecture.published", path=path, address=address))
