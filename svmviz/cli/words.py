"""Strings in the language that --lang names."""

from contextvars import ContextVar

from svmviz import content
from svmviz.errors import Message

language = ContextVar("language", default=content.DEFAULT_LANGUAGE)


def text(key: str, /, **values: object) -> str:
    return content.text(key, language.get(), **values)


def told(*parts: Message | str) -> str:
    return " ".join(part if isinstance(part, str) else part.told(language.get()) for part in parts)
