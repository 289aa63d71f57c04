"""Find my mistake's choice of a sheet, and the controls that the Homework page has too."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from svmviz.exercises import homework
from svmviz.exercises.homework import Assignment, Exercise
from svmviz.hosts.streamlit.current import session, set_session, text
from svmviz.hosts.streamlit.widgets import bound, choice, number
from svmviz.session.homework_choice import HomeworkChoice, SetChoice, read_seed

Choice = TypeVar("Choice", HomeworkChoice, SetChoice)
Choose = Callable[[str, Any], None]


def chosen_exercise() -> Exercise:
    return session().homework.exercise


def changed(chosen: Choice, name: str, value: Any) -> Choice:
    """In a field of its own, or of its assignment."""
    if name in ("sheet", "count"):
        homework.check_count(value, name)
    if hasattr(chosen, name):
        return replace(chosen, **{name: value})
    return replace(chosen, assignment=replace(chosen.assignment, **{name: value}))


def choose(name: str, value: Any) -> None:
    chosen = replace(session().homework, problem=None) if name == "sheet" else session().homework
    set_session(replace(session(), homework=changed(chosen, name, value)))


def sheet_controls() -> None:
    chosen = session().homework
    if chosen.problem:
        st.caption(text("homework.one_problem"))
        st.button(text("homework.other_problems"), on_click=choose, args=("problem", None))
        return
    label = text("homework.choice.sheet")
    number("mistake-sheet", label, chosen.sheet, partial(choose, "sheet"), step=1)
    step_controls("mistake", chosen.assignment, choose)
    seed_box("mistake", chosen.assignment, choose, placeholder=text("homework.choice.no_seed"))
    if chosen.assignment.seed is not None:
        st.caption(text("homework.seed_in_address"))


def seed_box(page: str, assignment: Assignment, change: Choose, **more: Any) -> None:
    """For text, since a box for numbers would round a long seed."""
    shown = "" if assignment.seed is None else str(assignment.seed)

    def take(words: str) -> None:
        change("seed", read_seed(words) if words.strip() else None)

    label = text("homework.choice.seed")
    st.text_input(label, shown, autocomplete="off", **bound(f"{page}-seed", shown, take), **more)


def step_controls(page: str, assignment: Assignment, change: Choose) -> None:
    for name, options in (("case", homework.CASES), ("labels", homework.LABELS)):
        words = {option: text(f"homework.{name}.{option}") for option in options}
        label, value = text(f"homework.choice.{name}"), getattr(assignment, name)
        choice(f"{page}-{name}", label, options, value, partial(change, name), words.__getitem__)
    choice(
        f"{page}-steps",
        text("homework.choice.steps"),
        range(homework.MOST_STEPS + 1),
        assignment.steps or 0,
        lambda steps: change("steps", steps or None),
        lambda steps: str(steps or text("homework.choice.usual_steps")),
    )
