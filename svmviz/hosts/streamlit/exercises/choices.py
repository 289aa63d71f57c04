"""The choice of a homework sheet, which the Homework and Find my mistake pages share."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import streamlit as st

from svmviz.errors import InputError
from svmviz.exercises import homework
from svmviz.exercises.homework import Assignment, Exercise
from svmviz.hosts.streamlit import shell
from svmviz.hosts.streamlit.widgets import choice, number, row
from svmviz.hosts.streamlit.words import text
from svmviz.session.address import Query


@dataclass
class SheetChoice:
    assignment: Assignment = field(default_factory=Assignment)
    sheet: int = 1

    @property
    def exercise(self) -> Exercise:
        return homework.exercise(self.assignment, self.sheet)

    @property
    def query(self) -> Query:
        values = vars(self.assignment) | {"sheet": self.sheet}
        # In an address, `case` is one of the gallery's.
        return {
            "last" if k == "case" else k: str(v)
            for k, v in values.items()
            if v not in (None, "any")
        }

    def change(self, name: str, value: Any) -> None:
        if name == "sheet":
            homework.check_count(value, name)
            self.sheet = value
        else:
            self.assignment = replace(self.assignment, **{name: value})


def sheet_choice() -> SheetChoice:
    """It lasts from page to page. The address is read once, on arrival."""
    if "sheet_choice" not in st.session_state:
        chosen, query = SheetChoice(), st.query_params
        st.session_state.sheet_choice = chosen
        try:
            for name in ("seed", "sheet", "last", "labels", "steps"):
                if value := query.get(name):
                    is_whole = value.isdecimal() and len(value) < 16
                    chosen.change(
                        "case" if name == "last" else name, int(value) if is_whole else value
                    )
        except InputError as error:
            shell.desk().trouble = error
    found: SheetChoice = st.session_state.sheet_choice
    return found


def sheet_controls(chosen: SheetChoice) -> None:
    assignment = chosen.assignment
    with row():
        for name, value in (("seed", assignment.seed), ("sheet", chosen.sheet)):
            label = text(f"homework.choice.{name}")
            number(f"homework-{name}", label, value, partial(chosen.change, name), step=1)
    for name, options in (("case", homework.CASES), ("labels", homework.LABELS)):
        words = {option: text(f"homework.{name}.{option}") for option in options}
        label, value = text(f"homework.choice.{name}"), getattr(assignment, name)
        choice(
            f"homework-{name}",
            label,
            options,
            value,
            partial(chosen.change, name),
            words.__getitem__,
        )
    choice(
        "homework-steps",
        text("homework.choice.steps"),
        range(homework.MOST_STEPS + 1),
        assignment.steps or 0,
        lambda steps: chosen.change("steps", steps or None),
        lambda steps: str(steps or text("homework.choice.usual_steps")),
    )
