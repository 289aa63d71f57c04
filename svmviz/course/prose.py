"""Reads a lesson's Markdown into HTML, with slots for live values. See docs/lessons.md."""

import html
import re
from dataclasses import dataclass
from functools import cache

from markdown_it import MarkdownIt

from svmviz.content import text, worded
from svmviz.course.outline import Passage, lesson_title, opening_question, outline, quiz_of
from svmviz.explain.pieces import pieces
from svmviz.player.copying import copyable
from svmviz.player.markup import mathml, nameable

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_EQUATION = re.compile(r"\$\$([\w.]+)\$\$")
_INSERT = re.compile(r"\[\[(\w+)\]\]")
_LIVE = re.compile(r"\$\$[\w.]+\$\$|\[\[\w+\]\]|`[^`]*`|\$[^$]+\$|\{\w+\}")


@dataclass(frozen=True)
class Section:
    name: str
    title: str
    source: str
    html: str
    is_optional: bool  # the short path through the course leaves it out

    @property
    def equations(self) -> list[str]:
        return _EQUATION.findall(self.source)


@dataclass(frozen=True)
class Prose:
    title: str
    question: str
    sections: dict[str, Section]


@cache
def prose(lesson: str, language: str) -> Prose:
    sections = {name: _section(part, language) for name, part in outline(lesson, language).items()}
    question = to_html(opening_question(lesson, language))
    return Prose(lesson_title(lesson, language), question, sections)


def _section(part: list[Passage], language: str) -> Section:
    first, *lines = part
    parts = [f'<div class="sv-introduction">{to_html(first.body)}</div>']
    parts += [_line(line, language) for line in lines]
    source, shown = "".join(passage.body for passage in part), worded("".join(parts), language)
    return Section(first.part, first.part_title, source, shown, first.is_optional)


def _line(line: Passage, language: str) -> str:
    kind, title = line.kind, to_html(line.heading, inline=True)
    if kind in ("warning", "question"):
        title = f"<em>{html.escape(text(f'course.{kind}', language))}</em> {title}"
    content = _quiz(line) if kind == "quiz" else to_html(line.body)
    title = f"<h3>{title}</h3>" if title else ""
    attributes = f'class="sv-line sv-{kind}" data-line="{line.line}"'
    return f"<section {attributes}>{title}{content}</section>"


def _quiz(line: Passage) -> str:
    question, options = quiz_of(line)
    return to_html(question) + "".join(
        f'<details class="sv-{"right" if is_right else "wrong"}">'
        f"<summary>{nameable(to_html(answer, inline=True))}</summary>{to_html(reason)}</details>"
        for answer, reason, is_right in options
    )


def to_html(source: str, inline: bool = False) -> str:
    """Markdown never sees the mathematics, whose underscores and stars are not emphasis."""
    held: list[str] = []

    def hold(found: re.Match[str]) -> str:
        held.append(_live(found[0]))
        return f"\ue000{len(held) - 1}\ue001"

    render = _MARKDOWN.renderInline if inline else _MARKDOWN.render
    rendered = re.sub(
        "\ue000(\\d+)\ue001", lambda found: held[int(found[1])], render(_LIVE.sub(hold, source))
    )
    rendered = re.sub("(?<=<th>).*?(?=</th>)", lambda cell: nameable(cell[0]), rendered)
    # An equation or an insert is a block of its own, not a paragraph.
    return re.sub(r"<p>(<div .*?</div>)</p>", r"\1", rendered)


def _live(source: str) -> str:
    if found := _EQUATION.fullmatch(source):
        return _equation(found[1])
    if found := _INSERT.fullmatch(source):
        return f'<div class="sv-insert" data-insert="{found[1]}"></div>'
    if source.startswith("`"):
        return f"<code>{html.escape(source[1:-1])}</code>"
    if source.startswith("$"):
        return mathml(" ".join(source[1:-1].split()))
    return f'<span class="sv-word" data-word="{source[1:-1]}"></span>'


def is_numeral(latex: str) -> bool:
    """Such a piece of an equation is its own value."""
    return re.fullmatch(r"[-+]?[\d.]+", latex) is not None


def _equation(key: str) -> str:
    """Each piece stays with its operator, so a long equation wraps between pieces."""
    cells, source = [], list[str]()
    for index, (operator, latex) in enumerate(pieces(key)):
        joint = mathml(f"{{}} {operator} {{}}") if operator else ""
        joint = joint.replace("<math", f'<math data-relation="{key} {index}"', 1)
        value = f'<span class="sv-value" data-value="{key} {index}"></span>'
        if is_numeral(latex):
            value = ""
        starts = " sv-statement" if index and not operator else ""
        needs_gap = starts and not source[-1].endswith(r"\quad")
        source += [r"\quad" if needs_gap else operator, latex]
        cells.append(
            f'<span class="sv-piece{starts}">{joint}<span>{mathml(latex)}{value}</span></span>'
        )
    verdict = f'<span class="sv-verdict" data-value="{key} verdict"></span>'
    copied = copyable(rf"\[ {' '.join(filter(None, source))} \]")
    return f'<div class="sv-sides" data-equation="{key}">{"".join(cells)}{verdict}{copied}</div>'
