"""Every word that a learner reads, in a folder for each language. Equations are stored once."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent
DEFAULT_LANGUAGE = "en"
LANGUAGES = tuple(sorted(path.parent.name for path in FOLDER.glob("*/language.toml")))

# In LaTeX, or in the MathML that is made from it.
_WORDS = re.compile(r"(\\text\{\s*|<mtext>\s*)([^<>{}]*?)(\s*(?:\}|</mtext>))")


def language_for(tag: str | None) -> str | None:
    """The nearest to a tag such as zh-CN, if there is one."""
    tag = (tag or "").replace("_", "-").lower()
    known = {language.lower(): language for language in LANGUAGES}
    return known.get(tag) or known.get(tag.partition("-")[0])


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
    return {key: worded(words, language) for key, words in _strings(language).items()}


@cache
def _strings(language: str) -> dict[str, str]:
    return _read_all(FOLDER / language)


def worded(source: str, language: str) -> str:
    """With the words inside its formulas, such as the "new" of a new α, in this language."""

    def translate(found: re.Match[str]) -> str:
        words = _strings(language).get(f"words.{' '.join(found[2].split())}", found[2])
        return f"{found[1]}{words}{found[3]}"

    return source if language == DEFAULT_LANGUAGE else _WORDS.sub(translate, source)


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
    return worded((FOLDER / language / f"{name}.md").read_text(encoding="utf-8"), language)
