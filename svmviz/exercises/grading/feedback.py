"""What a student is told, in plain text."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from svmviz.content import text
from svmviz.exercises.grading.cells import Answered
from svmviz.exercises.grading.results import Result
from svmviz.exercises.questions.question import Blank
from svmviz.explain.lines import Sentence, say
from svmviz.model.scene import one_line


def plain(sentence: Sentence, language: str) -> str:
    return _plain(sentence.key, tuple(sentence.values.items()), *sentence[2:], language)


@lru_cache(maxsize=4096)  # converting LaTeX takes longer than marking
def _plain(
    key: str, values: tuple[tuple[str, str], ...], marks: str, subject: str, language: str
) -> str:
    return one_line(Sentence(key, dict(values), marks, subject).plain(language))


def label_of(blank: Blank, language: str) -> str:
    label = plain(blank.label, language)
    if blank.row is None:
        return label
    return text("grading.in_row", language, label=label, row=plain(blank.row, language))


def cause_of(cell: Answered) -> Sentence | None:
    """The likeliest, if it is one of the usual slips."""
    if cell.mark.verdict == "coarse":
        return say("grading.coarse")
    return say(f"slip.{cell.mark.slips[0]}") if cell.mark.slips else None


def feedback(result: Result, language: str) -> str:
    if not result.cells:
        return ""
    sentences = [
        text("grading.feedback.score", language, score=result.score, out_of=len(result.cells))
    ]
    questions = [[*cells] for _, cells in groupby(result.cells, lambda cell: cell.question)]
    for cells in questions:
        if about := _about(cells, language):
            title = plain(say(f"question.{cells[0].question.kind}.title"), language)
            if len(questions) > 1:
                about[0] = text("grading.feedback.titled", language, title=title, words=about[0])
            sentences += about
    if len(sentences) == 1:
        sentences.append(text("grading.feedback.all_right", language))
    return text("grading.between_sentences", language).join(sentences)


def _about(cells: Sequence[Answered], language: str) -> list[str]:
    """One question's first slip, and what became of its other values."""
    if all(cell.mark.verdict == "blank" for cell in cells):
        return [text("grading.feedback.not_tried", language)]
    slips, sentences = [cell for cell in cells if cell.is_slip], []
    if slips:
        first = slips[0]
        said = {"label": label_of(first.mark.blank, language), "value": one_line(first.words)}
        sentences.append(text("grading.feedback.first", language, **said))
        if cause := cause_of(first):
            sentences.append(plain(cause, language))
    groups = {
        "follows": [cell for cell in cells if cell.mark.verdict == "follows"],
        "also_wrong": slips[1:],
        "unanswered": [cell for cell in cells if cell.mark.verdict == "blank"],
    }
    for key, group in groups.items():
        if group:
            labels = (label_of(cell.mark.blank, language) for cell in group)
            joined = text("grading.between_labels", language).join(labels)
            sentences.append(text(f"grading.feedback.{key}", language, labels=joined))
    return sentences
