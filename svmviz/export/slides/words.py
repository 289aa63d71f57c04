"""Cuts text into the words that a line may end after, and fills lines with them."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple
from unicodedata import category, east_asian_width

from svmviz.export.slides.deck import Span, Text

Face = Literal["text", "heading", "display"]
LONGEST_WORD = 24  # characters. A longer one may break, so that it fits any column
_REMEMBERED = 4096  # texts. Each is tried in many columns, and a run repeats its captions
SPACE, SHORTEST_LINE = 0.203, 3.5  # em
_NEVER_FIRST, _NEVER_LAST = ("Pe", "Pf", "Po"), ("Ps", "Pi")  # Unicode's kinds of punctuation


class Word(NamedTuple):
    text: Text
    is_spaced: bool  # from the word before it


class Extent(NamedTuple):
    """In em."""

    width: float
    ascent: float
    descent: float


Ruler = Callable[[Text, Face], Extent]  # of something that stays on one line


def _is_wide(character: str) -> bool:
    return east_asian_width(character) in "WF"


def _may_break(before: Span, after: Span) -> bool:
    """Chinese has no spaces, and breaks between any two characters but at punctuation."""
    last = "x" if before.style == "math" else before.words[-1]
    first = "x" if after.style == "math" else after.words[0]
    is_bound = category(last) in _NEVER_LAST or category(first) in _NEVER_FIRST
    return (_is_wide(last) or _is_wide(first)) and not is_bound


def _characters(text: Text) -> Iterator[Span]:
    for span in text:
        if span.style == "math":
            yield span
        else:
            yield from (Span(each, span.style) for each in re.sub(r"[ \t\r\n]+", " ", span.words))


def _joined(spans: Sequence[Span]) -> Text:
    runs: list[Span] = []
    for span in spans:
        if runs and runs[-1].style == span.style != "math":
            runs[-1] = Span(runs[-1].words + span.words, span.style)
        else:
            runs.append(span)
    return tuple(runs)


@lru_cache(_REMEMBERED)
def words_of(text: Text) -> tuple[Word, ...]:
    found: list[tuple[list[Span], bool]] = []
    is_spaced = False
    for each in _characters(text):
        if each.words == " ":
            is_spaced = bool(found)
            continue
        last = found[-1][0] if found else []
        is_long = len(last) >= LONGEST_WORD and Span(" ") not in last[-LONGEST_WORD:]
        if is_spaced and "=" in (last[-1].words, each.words) and len(last) < LONGEST_WORD / 2:
            last += [Span(" "), each]  # "C = 1" stays on one line
        elif is_spaced or not last or is_long or _may_break(last[-1], each):
            found.append(([each], is_spaced))
        else:
            last.append(each)
        is_spaced = False
    return tuple(Word(_joined(spans), spaced) for spans, spaced in found)


def text_of(words: Sequence[Word]) -> Text:
    spans: list[Span] = []
    for word in words:
        spans += [Span(" "), *word.text] if word.is_spaced and spans else word.text
    return _joined(spans)


class Line(NamedTuple):
    words: tuple[Word, ...]
    width: float  # em
    height: float


@lru_cache(_REMEMBERED)
def lines_of(text: Text, face: Face, width: float, ruler: Ruler) -> tuple[Line, ...]:
    """`width` is in em. A word that is wider still has a line to itself."""
    lines: list[Line] = []
    ascent = descent = 0.0
    for word in words_of(text):
        extent = ruler(word.text, face)
        if lines and (reach := lines[-1].width + SPACE * word.is_spaced + extent.width) <= width:
            ascent, descent = max(ascent, extent.ascent), max(descent, extent.descent)
            lines[-1] = Line((*lines[-1].words, word), reach, ascent + descent)
        else:
            _, ascent, descent = extent
            lines.append(Line((word,), extent.width, ascent + descent))
    return tuple(lines)


def even_lines(text: Text, face: Face, width: float, ruler: Ruler) -> tuple[Line, ...]:
    """As many lines, but with more than a stub on the last if a little less width does that."""
    lines = lines_of(text, face, width, ruler)
    if len(lines) < 2 or lines[-1].width >= SHORTEST_LINE:
        return lines
    narrower = (lines_of(text, face, share * width, ruler) for share in (0.96, 0.9, 0.82))
    better = (each for each in narrower if len(each) == len(lines))
    return next((each for each in better if each[-1].width >= SHORTEST_LINE), lines)


@lru_cache(_REMEMBERED)
def widest_word(text: Text, face: Face, ruler: Ruler) -> float:
    return max((ruler(word.text, face).width for word in words_of(text)), default=0)
