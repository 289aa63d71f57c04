"""What the commands that export share: the progress bar, and the checks of where they write."""

import argparse
from pathlib import Path

from tqdm import tqdm

from svmviz.cli.words import language, text
from svmviz.errors import InputError
from svmviz.export.job import Export, T
from svmviz.export.summary import file_size


def with_progress(export: Export[T]) -> T:
    shape = "{percentage:3.0f}%|{bar}| {elapsed}<{remaining}  " + text("cli.how_to_cancel")
    with tqdm(total=1, bar_format=shape, leave=False, disable=None) as bar:
        return export.finish(lambda share: bar.update(share - bar.n))


def is_same_file(output: Path, source: str | Path | None) -> bool:
    target = output.expanduser()
    return source is not None and target.exists() and target.samefile(source)


def check_points_survive(args: argparse.Namespace) -> None:
    """After they have been read."""
    if is_same_file(args.output, args.file) or is_same_file(args.output, args.labels_from):
        raise InputError("export.same_file", path=args.output)


def report_written(path: Path, contents: str) -> None:
    size = file_size(path.expanduser().stat().st_size, language.get())
    print(text("cli.wrote", path=path, contents=contents, size=size))
