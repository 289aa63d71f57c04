"""The page in a view's iframe. It is sent once to a browser tab, and never saved in a notebook."""

import gzip
import hashlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from svmviz.export.options import Options
from svmviz.export.page import empty_page


class Page(NamedTuple):
    digest: str  # by which a tab knows that it has this page already
    gzipped: bytes


@cache
def page() -> Page:
    """One for all languages, since a player's words come in its first reply."""
    styles = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    html = empty_page("notebook.js", Options(), "player.js", "screen.js")
    content = f"{html}<style>{styles}</style>".encode()
    return Page(hashlib.sha256(content).hexdigest()[:16], gzip.compress(content, 4, mtime=0))
