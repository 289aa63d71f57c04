"""What the writers of slides are given."""

from dataclasses import dataclass
from typing import Literal, Protocol

from svmviz.export.slides.deck import Deck

Paging = Literal["line", "part", "handout"]


@dataclass(frozen=True)
class DeckOptions:
    language: str = "en"
    theme: str = "light"
    has_numbers: bool = True  # the live ones
    has_video: bool = True
    is_grey: bool = False
    pages: Paging = "line"  # what gets a page of a PDF. The other formats have no handout


class DeckOrder(Protocol):
    @property
    def deck_options(self) -> DeckOptions: ...

    def deck(self) -> Deck:
        """It may take a while, so it is called in the export's own process."""
