"""The project's Markdown and sentences as a deck's text."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from svmviz.explain.lines import Sentence
from svmviz.export.slides.deck import Span, Table, Text

_MARKDOWN = MarkdownIt("zero").enable(["emphasis", "link", "list", "table"])
_UNPARSED = re.compile(
    r"(?P<block>\$\$[\w.]+\$\$|\[\[\w+\]\])|`(?P<code>[^`]+)`|\$(?P<math>[^$]+)\$"
    r"|\{(?P<slot>\w+)\}|(?<!\*\*)α\*(?!\*)"
)
_HELD = re.compile("\ue000(\\d+)\ue001")
# CommonMark does not end bold between a full stop and a letter, where Chinese has no space.
_BOLD, _LETTER = re.compile(r"\*\*(.+?)\*\*", re.DOTALL), "\ue002"
_STYLES: dict[str, Literal["bold", "italic"]] = {"strong": "bold", "em": "italic"}


class Prose(NamedTuple):
    text: Text
    is_listed: bool = False  # an item of a list


def spans_of(source: str, values: Mapping[str, str] | None = None) -> Text:
    """One paragraph. The `values` fill its {slots}, and are never parsed. A link is its words."""
    reader = _Reader(values or {})
    return reader.text(SyntaxTreeNode(_MARKDOWN.parseInline(reader.hold(source.strip()))))


def sentence_spans(sentence: Sentence, language: str) -> Text:
    return spans_of(sentence.source(language), sentence.values)


def paragraphs_of(source: str, values: Mapping[str, str]) -> Iterator[Prose | Table | str]:
    """A lesson's Markdown. An $$equation$$ or an [[insert]] comes as it is written."""
    reader = _Reader(values)
    for node in SyntaxTreeNode(_MARKDOWN.parse(reader.hold(source))).children:
        if node.type == "table":
            rows = [row for group in node.children for row in group.children]
            headings, *cells = (tuple(map(reader.text, row.children)) for row in rows)
            yield Table(headings, tuple(cells))
        elif node.type == "paragraph":
            yield reader.block(node) or Prose(reader.text(node))
        else:
            yield from (Prose(reader.text(item), is_listed=True) for item in node.children)


def joined(texts: Iterable[Text], joint: str) -> Text:
    spans = [span for text in texts if text for span in (Span(joint), *text)]
    return _merged(spans[1:])


def bold(text: Text) -> Text:
    return _merged(Span(s.words, "bold") if s.style in ("plain", "italic") else s for s in text)


def _merged(spans: Iterable[Span]) -> Text:
    merged: list[Span] = []
    for style, run in groupby((span for span in spans if span.words), lambda span: span.style):
        words = [span.words for span in run]
        merged += [Span(each, style) for each in (words if style == "math" else ["".join(words)])]
    return tuple(merged)


class _Reader:
    """Markdown never sees mathematics or a value, whose stars and brackets are not markup."""

    def __init__(self, values: Mapping[str, str]) -> None:
        self._values = values
        self._held: list[re.Match[str]] = []

    def hold(self, source: str) -> str:
        def held(found: re.Match[str]) -> str:
            self._held.append(found)
            return f"\ue000{len(self._held) - 1}\ue001"

        return _BOLD.sub(rf"**{_LETTER}\1{_LETTER}**", _UNPARSED.sub(held, source))

    def block(self, paragraph: SyntaxTreeNode) -> str | None:
        found = _HELD.fullmatch(paragraph.children[0].content)
        return self._held[int(found[1])]["block"] if found else None

    def text(self, node: SyntaxTreeNode) -> Text:
        return _merged(self._spans(node, Span("")))

    def _spans(self, node: SyntaxTreeNode, around: Span) -> Iterator[Span]:
        if node.type == "text":
            parts = _HELD.split(re.sub(r"\s*\n\s*", " ", node.content.replace(_LETTER, "")))
            for index, part in enumerate(parts):
                yield (
                    self._released(int(part), around) if index % 2 else around._replace(words=part)
                )
        for child in node.children:
            yield from self._spans(child, Span("", _STYLES.get(node.type, around.style)))

    def _released(self, index: int, around: Span) -> Span:
        found = self._held[index]
        match found.lastgroup:
            case "math":
                return Span(" ".join(found["math"].split()), "math")
            case "code":
                return Span(found["code"], "code")
            case "slot":
                return around._replace(words=self._values[found["slot"]])
        return around._replace(words=found[0])
