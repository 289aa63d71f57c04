"""The choice of a homework sheet, which the Homework and Find my mistake pages share."""

from dataclasses import replace
from functools import partial
from typing import Any

from svmviz.exercises import homework
from svmviz.exercises.homework import Exercise
from svmviz.hosts.streamlit.current import session, set_session, text
from svmviz.hosts.streamlit.widgets import choice, number, row


def chosen_exercise() -> Exercise:
    return homework.exercise(session().homework.assignment, session().homework.sheet)


def choose(name: str, value: Any) -> None:
    """A field of the homework choice, or of its assignment."""
    chosen = session().homework
    if name in ("sheet", "count"):
        homework.check_count(value, name)
    if hasattr(chosen, name):
        chosen = replace(chosen, **{name: value})
    else:
        chosen = replace(chosen, assignment=replace(chosen.assignment, **{name: value}))
    set_session(replace(session(), homework=chosen))


def sheet_controls() -> None:
    chosen = session().homework
    assignment = chosen.assignment
    with row():
        for name, value in (("seed", assignment.seed), ("sheet", chosen.sheet)):
            label = text(f"homework.choice.{name}")
            number(f"homework-{name}", label, value, partial(choose, name), step=1)
    for name, options in (("case", homework.CASES), ("labels", homework.LABELS)):
        words = {option: text(f"homework.{name}.{option}") for option in options}
        label, value = text(f"homework.choice.{name}"), getattr(assignment, name)
        choice(
            f"homework-{name}",
            label,
            options,
            value,
            partial(choose, name),
            words.__getitem__,
        )
    choice(
        "homework-steps",
        text("homework.choice.steps"),
        range(homework.MOST_STEPS + 1),
        assignment.steps or 0,
        lambda steps: choose("steps", steps or None),
        lambda steps: str(steps or text("homework.choice.usual_steps")),
    )
