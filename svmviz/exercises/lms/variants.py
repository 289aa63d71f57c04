"""The problems of each kind that an LMS draws from."""

from hashlib import sha256
from typing import NamedTuple

from svmviz.content import text
from svmviz.exercises.homework_file import SavedSet
from svmviz.exercises.questions.bank import AnyQuestion, code_of

MOST_VARIANTS = 50  # Moodle saves each blank as a question of its own, while the teacher waits


class Pool(NamedTuple):
    kind: str
    title: str
    variants: dict[str, AnyQuestion]  # by a name that only the teacher sees


def pools(saved: SavedSet) -> list[Pool]:
    """One for each kind, of the first sheets' problems."""
    found = []
    for k, first in enumerate(saved.sheets[0].questions):
        title = text(f"question.{first.kind}.title", saved.language)
        variants = {
            text("lms.variant", saved.language, title=title, sheet=f"{number:03}"): questions[k]
            for number, _, questions in saved.sheets[:MOST_VARIANTS]
        }
        found.append(Pool(first.kind, title, variants))
    return found


def set_name(saved: SavedSet) -> str:
    """It differs from set to set, since an import joins or replaces what has the same name."""
    codes = [code_of(each) for sheet in saved.sheets[:MOST_VARIANTS] for each in sheet.questions]
    return "svmviz-" + sha256(" ".join([saved.language, *codes]).encode()).hexdigest()[:8]
