"""Every word that a learner reads, in a folder for each language. Equations are stored once."""

import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent
DEFAULT_LANGUAGE = "en"


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def strings_in(path: Path) -> dict[str, str]:
    return dict(_flatten(tomllib.loads(path.read_text(encoding="utf-8"))))


def _read_all(folder: Path) -> dict[str, str]:
    files = sorted(folder.rglob("*.toml"))
    return {key: value for path in files for key, value in strings_in(path).items()}


@cache
def catalogue(language: str = DEFAULT_LANGUAGE) -> dict[str, str]:
    """All of a language's strings, under dotted keys."""
    return _read_all(FOLDER / language)


@cache
def equations() -> dict[str, str]:
    return _read_all(FOLDER / "equations")


def text(key: str, /, language: str = DEFAULT_LANGUAGE, **values: object) -> str:
    """A plain string with its {placeholders} filled."""
    return catalogue(language)[key].format(**values) if values else catalogue(language)[key]


def counted(key: str, count: int, language: str = DEFAULT_LANGUAGE) -> str:
    """A phrase such as "3 steps", from the key's `one` or `other` form."""
    return text(f"count.{key}.{'one' if count == 1 else 'other'}", language, count=f"{count:,}")


def page(name: str, language: str = DEFAULT_LANGUAGE) -> str:
    return (FOLDER / language / f"{name}.md").read_text(encoding="utf-8")
