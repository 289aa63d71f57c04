"""A problem as the player shows it. Nothing that the student typed goes into its HTML."""

import html
from collections.abc import Iterable, Sequence
from itertools import groupby

from svmviz.content import text
from svmviz.exercises.questions.answers import as_shown
from svmviz.exercises.questions.diagram_svg import diagram_svg
from svmviz.exercises.questions.marks import BlankMark
from svmviz.exercises.questions.question import Blank
from svmviz.explain.lines import Line, say
from svmviz.player.markup import Markup
from svmviz.player.protocol import Problem
from svmviz.session import problems
from svmviz.session.blanks_html import BlanksHtml
from svmviz.session.problems import HINT, SOLUTION, WORKING
from svmviz.session.state import Attempt

HELP_BUTTONS = ("problem.hint", "problem.working", "problem.solution")


class ProblemHtml:
    def __init__(self, attempt: Attempt, lesson: str, language: str) -> None:
        self._attempt, self._lesson, self._language = attempt, lesson, language
        self._question, self._markup = problems.problem_of(attempt.code), Markup(language)

    def described(self) -> Problem:
        attempt, question = self._attempt, self._question
        marks = problems.marks_of(attempt)
        first = problems.first_not_right(marks)
        has_solution = first is None or attempt.help == SOLUTION
        return Problem(
            code=attempt.code,
            kind=question.kind,
            title=self._title(question.kind),
            sheet=self._sheet(),
            answers=dict(attempt.answers),
            verdicts={
                mark.blank.name: (mark.verdict, self._text(f"problem.verdict.{mark.verdict}"))
                for mark in marks
                if mark.verdict != "blank"
            },
            feedback=self._feedback(marks, first),
            solution=self._solution() if has_solution else "",
            next_help=None
            if has_solution
            else (attempt.help + 1, self._text(HELP_BUTTONS[attempt.help])),
            is_solved=first is None,
            was_helped=attempt.was_helped,
            lab=f"./?lesson={self._lesson}&problem={attempt.code}" if question.scene else None,
            choices=self._choices(),
            choice=attempt.choice,
        )

    def _text(self, key: str, /, **values: object) -> str:
        return text(key, self._language, **values)

    def _title(self, kind: str) -> str:
        return self._text(f"question.{kind}.title")

    def _lines(self, lines: Iterable[Line]) -> str:
        return "".join(map(self._markup.html, lines))

    def _choices(self) -> list[tuple[str, str]]:
        """Of the next problem. There are none if the lesson has only one topic."""
        kinds, found = problems.kinds_of(self._lesson), [("", self._text("problem.any"))]
        for kind in kinds:
            found += [(kind, self._title(kind))] * (len(kinds) > 1)
            for topic in problems.topics_of(kind):
                if topic != kind:
                    words = self._text(f"problem.case.{topic.replace(' ', '.')}")
                    found.append((topic, "\u2003" * (len(kinds) > 1) + words))
        return found if len(found) > 1 else []

    # The question

    def _sheet(self) -> str:
        statement = f'<div class="sv-problem-lines">{self._lines(self._question.statement)}</div>'
        blanks = BlanksHtml(self._markup).html(self._question.blanks)
        return f'<div class="sv-with-diagrams">{statement}{self._diagrams(False)}</div>{blanks}'

    def _diagrams(self, with_answer: bool) -> str:
        drawn = []
        for diagram in self._question.diagrams(with_answer):
            places = "; ".join(
                f"{dot.label} ({dot.at[0]:g}, {dot.at[1]:g}) {dot.sign:+}" for dot in diagram.dots
            )
            spoken = self._text("problem.diagram", title=diagram.title)
            drawn.append(diagram_svg(diagram, f"{spoken} {places * diagram.has_grid}"))
        return f'<div class="sv-diagrams">{"".join(drawn)}</div>' if drawn else ""

    # What is said of the answers

    def _named(self, blank: Blank) -> str:
        names = (self._markup.html(each) for each in (blank.row, blank.label) if each)
        return self._text("problem.between").join(names)

    def _about(self, key: str, blank: Blank) -> str:
        return f"<p><b>{html.escape(self._text(key))}</b> {self._named(blank)}</p>"

    def _feedback(self, marks: list[BlankMark], first: BlankMark | None) -> str:
        if first is None:
            return self._lines([say("problem.solved")])
        attempt, said = self._attempt, ""
        fault = next((m for m in marks if not m.has_credit and m.verdict != "blank"), None)
        if fault:
            said = self._about(f"problem.first.{fault.verdict}", fault.blank)
            said += self._lines(_causes(fault))
            if any(mark.verdict == "follows" for mark in marks):
                said += self._lines([say("problem.follows")])
        elif attempt.answers and not attempt.help:
            is_begun = any(mark.has_credit for mark in marks)
            said = self._about("problem.so_far" if is_begun else "problem.begin", first.blank)
        if attempt.help in (HINT, WORKING):
            said += self._about("problem.help", first.blank)
            said += self._lines([self._question.hint(first.blank.name)])
        if attempt.help == WORKING:
            said += self._lines(self._working(first.blank))
        return said

    def _working(self, blank: Blank) -> Sequence[Line]:
        """Its own, or that of the earlier blank which covers it."""
        blanks = list(self._question.blanks)
        so_far = reversed(blanks[: blanks.index(blank) + 1])
        return next(filter(None, (self._question.working(each.name) for each in so_far)), ())

    def _solution(self) -> str:
        question, lines = self._question, ""
        for heading, worked in question.solution:
            lines += f"<h4>{self._markup.html(heading)}</h4>" if heading else ""
            lines += self._lines(worked)
        title = f"<h3>{html.escape(self._text('problem.solution_title'))}</h3>"
        shown = f'<div class="sv-problem-lines">{lines}</div>{self._diagrams(True)}'
        answers = ""
        for row, blanks in groupby(question.blanks, lambda blank: blank.row):
            items = [self._markup.html(row)] if row else []
            items += map(self._labelled_answer, blanks)
            answers += f"<ul>{''.join(f'<li>{item}</li>' for item in items)}</ul>"
        return f'{title}{answers}<div class="sv-with-diagrams">{shown}</div>'

    def _labelled_answer(self, blank: Blank) -> str:
        answer = self._question.key[blank.name]
        if blank.form == "choice":
            shown = self._markup.html(dict(blank.options)[str(answer)])
        else:
            shown = html.escape(as_shown(answer))
        return f"{self._markup.html(blank.label)}{self._text('problem.is')}<b>{shown}</b>"


def _causes(fault: BlankMark) -> list[Line]:
    if fault.verdict != "wrong":
        return [say(f"problem.{fault.verdict}.{fault.blank.form}")]
    if not fault.slips:
        return [say("mistake.no_known_slip")] * (fault.blank.form == "number")
    several: list[Line] = [say("problem.several_slips")] * (len(fault.slips) > 1)
    return several + [say(f"slip.{slip}") for slip in fault.slips]
