"""The kinds of question, and a problem of any of them: drawn afresh, or from its code."""

import base64
import re
import zlib
from contextlib import suppress
from importlib import import_module
from typing import Any

import msgspec

from svmviz.errors import InputError
from svmviz.exercises.questions.dice import Dice
from svmviz.exercises.questions.question import Question, Unfair
from svmviz.model.settings import check_choice

# Each is a module of `kinds`, and is checked in this lesson. In the order of the course.
KINDS = {
    "line": "margin",
    "dual": "lagrangian",
    "predict": "kkt",
    "move": "kkt",
    "slack": "soft_margin",
    "gram": "kernels",
    "step": "smo",
    "pair": "smo",
    "tube": "regression",
    "votes": "family",
    "match": "practice",
}
VERSION, LONGEST_CODE = 1, 600

AnyQuestion = Question[Any]


def kind_named(kind: str) -> type[AnyQuestion]:
    check_choice("kind", kind, tuple(KINDS))
    found: type[AnyQuestion] = import_module(f"svmviz.exercises.questions.kinds.{kind}").QUESTION
    return found


def drawn(kind: str, seed: str, case: str | None = None) -> AnyQuestion:
    """The seed is hashed, so one problem tells nothing of those from seeds like it."""
    question, dice = kind_named(kind), Dice(f"{kind} {seed}")
    while True:
        with suppress(Unfair):
            return question(question.draw(dice, case))


def _checksum(kind: str, data: bytes) -> bytes:
    return zlib.crc32(kind.encode() + data).to_bytes(4)[:2]


def code_of(question: AnyQuestion) -> str:
    """The problem itself, short enough for a QR code, and with nothing of the seed."""
    data = msgspec.msgpack.encode(question.given)
    packed = base64.urlsafe_b64encode(_checksum(question.kind, data) + data).decode()
    return f"{VERSION}.{question.kind}.{packed.rstrip('=')}"


def from_code(code: str) -> AnyQuestion:
    found = re.fullmatch(r"(\d{1,9})\.(\w+)\.([\w-]+)", code[: LONGEST_CODE + 1], re.ASCII)
    if not found or len(code) > LONGEST_CODE:
        raise InputError("question.damaged")
    if int(found[1]) > VERSION:
        raise InputError("question.newer")
    try:
        question, packed = kind_named(found[2]), base64.urlsafe_b64decode(found[3] + "==")
        if packed[:2] != _checksum(found[2], packed[2:]):
            raise Unfair
        return question(msgspec.msgpack.decode(packed[2:], type=question.given_type))
    except (Unfair, ValueError, msgspec.DecodeError):
        raise InputError("question.damaged") from None
