"""The link and the QR code on a practice sheet. They hold one problem, and nothing of the seed."""

import re
from collections.abc import Iterator
from itertools import groupby
from urllib.parse import urlsplit

from svmviz.content import DEFAULT_LANGUAGE
from svmviz.errors import InputError
from svmviz.exercises.questions.bank import KINDS, AnyQuestion, code_of
from svmviz.model.scene import short

LONGEST_ADDRESS = 200
QUIET_ZONE = 4  # modules of white that a reader needs around a code
_ADDRESS = re.compile(r"https?://(\[[\da-f:]+\]|[\w.-]+)(:\d{1,5})?(/[\w.~%+@/-]*)?", re.IGNORECASE)


def checked_address(address: str) -> str:
    """That of the class's site or app, as a browser shows it for the front page."""
    address = address.strip()
    if len(address) > LONGEST_ADDRESS or not _ADDRESS.fullmatch(address):
        raise InputError("homework.address", value=short(address), most=LONGEST_ADDRESS)
    return re.sub(r"/(index\.html|lab/?|start|homework)$", "", address).rstrip("/")


def is_local(address: str) -> bool:
    host = urlsplit(address).hostname or ""
    return host in ("localhost", "0.0.0.0", "::1") or host.startswith("127.")


def link_to(question: AnyQuestion, address: str, language: str) -> str:
    in_language = "" if language == DEFAULT_LANGUAGE else f"&lang={language}"
    return f"{address}/{KINDS[question.kind]}?part=check{in_language}&problem={code_of(question)}"


def qr_code(link: str) -> tuple[int, list[tuple[int, int, int]]]:
    """Its width in modules, and the left, top and length of each run of dark ones."""
    import segno  # which the static site does without

    # Trying all eight masks would take most of the time that a set needs.
    code = segno.make_qr(link, error="m", mask=2)
    rows = list(code.matrix_iter(border=QUIET_ZONE))

    def runs() -> Iterator[tuple[int, int, int]]:
        for top, row in enumerate(map(list, rows)):
            for is_dark, run in groupby(range(len(row)), row.__getitem__):
                if is_dark:
                    left, *rest = run
                    yield left, top, 1 + len(rest)

    return len(rows), list(runs())
