"""Gets the pinned Pyodide and wheels through npm and pip, and keeps them for the next build."""

import hashlib
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from svmviz.errors import InputError
from svmviz.hosts.browser.building.caching import cache

PINS = tomllib.loads(Path(__file__).with_name("pins.toml").read_text(encoding="utf-8"))
HASHES: dict[str, str] = PINS["npm"] | PINS["pip"]  # by file name


def program(name: str) -> str:
    """npm, or the Node that it comes with."""
    if (found := shutil.which(name)) is None:
        raise InputError("site.no_node", name=name)
    return found


def name_and_version(file: str) -> tuple[str, str]:
    name, version = file.removesuffix(".tgz").split("-")[:2]
    return name, version


def download_all() -> Iterator[str]:
    """Yields each file's name as it comes to it. Afterwards they are all in the cache."""
    for file in HASHES:
        yield file
        if not _is_whole(cache() / file):
            _download(file)


def _is_whole(path: Path) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == HASHES[path.name]


def _download(file: str) -> None:
    with TemporaryDirectory(dir=cache()) as folder:
        run(file, _command(file), folder)
        if not _is_whole(Path(folder, file)):
            raise InputError("site.wrong_hash", name=file)
        Path(folder, file).replace(cache() / file)


def _command(file: str) -> list[str]:
    name, version = name_and_version(file)
    if file in PINS["npm"]:
        return [program("npm"), "pack", f"{name}@{version}", "--ignore-scripts", "--loglevel=error"]
    if find_spec("pip") is None:
        raise InputError("site.no_pip", python=sys.executable)
    target = ["--python-version", PINS["python"], "--platform", PINS["platform"]]
    options = ["--no-deps", "--only-binary=:all:", "--quiet", "--disable-pip-version-check"]
    return [sys.executable, "-m", "pip", "download", f"{name}=={version}", *target, *options]


def run(subject: str, command: list[str], folder: str | Path) -> None:
    done = subprocess.run(
        command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, errors="replace"
    )
    if done.returncode:
        said = "\n".join(done.stderr.strip().splitlines()[-6:])[-1500:]
        raise InputError("site.failed", name=subject, reason=said)
