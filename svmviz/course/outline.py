"""Splits a lesson's Markdown into its parts and lines. See docs/lessons.md."""

import re
from functools import cache
from typing import NamedTuple
from urllib.parse import urlencode

from svmviz.content import page

_HEADING = re.compile(r"(?P<title>.*?) ?\{#(?P<name>\w+)(?: \.(?P<kind>\w+))?\}")
_OPTION = re.compile(r"^- \[([ x])\] (.*?)\n +> (.*?)(?=^- \[|\Z)", re.MULTILINE | re.DOTALL)


class Passage(NamedTuple):
    """A part's introduction, or one of its lines."""

    lesson: str
    part: str
    line: str  # empty for an introduction
    part_title: str
    heading: str
    body: str
    is_optional: bool  # the short path through the course leaves its part out
    kind: str = "step"  # or warning, question or quiz

    @property
    def address(self) -> str:
        query = {"part": self.part} | ({"line": self.line} if self.line else {})
        return f"{self.lesson}?{urlencode(query)}"


class Option(NamedTuple):
    answer: str
    reason: str
    is_right: bool


def lesson_title(lesson: str, language: str) -> str:
    return page(f"lessons/{lesson}", language).partition("\n")[0].removeprefix("# ")


def opening_question(lesson: str, language: str) -> str:
    return page(f"lessons/{lesson}", language).split("\n## ")[0].partition("\n")[2].strip()


@cache
def outline(lesson: str, language: str) -> dict[str, list[Passage]]:
    """Each part's introduction, followed by its lines."""
    parts = {}
    for section in re.split(r"(?m)^## ", page(f"lessons/{lesson}", language))[1:]:
        (part, introduction), *lines = map(_headed, re.split(r"(?m)^### ", section))
        title, is_optional = part["title"], part["kind"] == "optional"
        first = Passage(lesson, part["name"], "", title, title, introduction, is_optional)
        parts[first.part] = [first] + [
            first._replace(line=h["name"], heading=h["title"], body=body, kind=h["kind"] or "step")
            for h, body in lines
        ]
    return parts


def passages(lesson: str, language: str) -> list[Passage]:
    return [passage for part in outline(lesson, language).values() for passage in part]


def quiz_of(line: Passage) -> tuple[str, list[Option]]:
    """Its question and its options."""
    options = [
        Option(answer, re.sub(r"(?m)^ +> ?", "", reason), mark == "x")
        for mark, answer, reason in _OPTION.findall(line.body)
    ]
    return line.body[: line.body.index("- [")], options


def _headed(source: str) -> tuple[re.Match[str], str]:
    first, _, body = source.partition("\n")
    if (heading := _HEADING.fullmatch(first.strip())) is None:
        raise ValueError(f"a heading needs a {{#name}}: {first}")
    return heading, body
