"""Makes a lecture's deck, and hands it to the writer of its format."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

from svmviz.decks.plan import LecturePlan
from svmviz.export.slides.deck import Deck
from svmviz.export.slides.order import DeckOptions

LOADED, PLAYED = 0.04, 0.12  # shares of the work, which comes before a writer has any to report


class _Order(NamedTuple):
    made: Deck
    deck_options: DeckOptions

    def deck(self) -> Deck:
        return self.made


def write_deck(plan: LecturePlan, path: Path) -> Iterator[float]:
    write = resolve_name(plan.file_writer)
    yield LOADED
    order = _Order(plan.deck(), plan.deck_options)
    yield PLAYED
    with closing(write(order, path)) as progress:  # closing it closes its browser
        for share in progress:
            yield PLAYED + (1 - PLAYED) * share
