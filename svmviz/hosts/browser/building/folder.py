"""Writes the site into its folder, and never changes or deletes a file that it did not write."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

import msgspec

from svmviz.errors import InputError

RECORD = ".svmviz-site.json"  # the list of the files that it wrote


def check_folder(folder: Path) -> set[str]:
    """It must be new, empty or an earlier site. Returns the files of that site."""
    try:
        if (folder / RECORD).is_file():
            return msgspec.json.decode((folder / RECORD).read_bytes(), type=set[str])
        # A fresh checkout, such as that of a branch for publishing, counts as empty.
        if folder.exists() and any(path.name != ".git" for path in folder.iterdir()):
            raise InputError("site.not_empty", path=folder)
    except msgspec.DecodeError:
        raise InputError("site.not_empty", path=folder) from None
    except OSError as error:
        raise InputError("export.unwritable", path=folder, reason=error.strerror) from None
    return set()


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """In their order, and the old ones go last. So a site that is being served stays whole."""
    folder = folder.resolve()
    earlier = {name for name in check_folder(folder) if _stays_inside(folder, name)}
    for name in (*files, RECORD):
        is_foreign = name not in (*earlier, RECORD) and (folder / name).exists()
        if is_foreign or not _stays_inside(folder, name):
            raise InputError("site.in_the_way", path=folder / name)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        _record(folder, earlier | files.keys())  # first, in case the build is cut short
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        for name in earlier - files.keys():
            _remove(folder, Path(name))
        _record(folder, files)
    except OSError as error:
        raise InputError("export.unwritable", path=folder, reason=error.strerror) from None


def _stays_inside(folder: Path, name: str) -> bool:
    """With no .. or link on the way."""
    path = folder / name
    return path.resolve() == path and folder in path.parents


def _record(folder: Path, names: Iterable[str]) -> None:
    (folder / RECORD).write_text(json.dumps(sorted(names), indent=0), encoding="utf-8")


def _remove(folder: Path, name: Path) -> None:
    (folder / name).unlink(missing_ok=True)
    with suppress(OSError):  # at the first folder that still holds something
        for parent in name.parents[:-1]:
            (folder / parent).rmdir()
