"""The Homework page's choices: the kinds, the class, the seed, and graded or practice."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from svmviz.errors import InputError
from svmviz.exercises.homework import secret_seed
from svmviz.exercises.homework_set import HomeworkSet
from svmviz.exercises.practice_links import checked_address, is_local
from svmviz.exercises.questions.bank import KINDS
from svmviz.exercises.roster import read_roster
from svmviz.hosts.streamlit.current import language, session, set_session, text
from svmviz.hosts.streamlit.exercises.choices import changed, seed_box, step_controls
from svmviz.hosts.streamlit.widgets import bound, number, plain
from svmviz.session.homework_choice import SetChoice


def chosen_set() -> SetChoice:
    return session().homework.whole_set


def choose_for_set(name: str, value: Any) -> None:
    whole_set = changed(chosen_set(), name, value)
    set_session(replace(session(), homework=replace(session().homework, whole_set=whole_set)))


def draw_seed() -> None:
    choose_for_set("seed", secret_seed())


def ordered_set() -> HomeworkSet:
    chosen = chosen_set()
    count = len(chosen.students) or chosen.count
    practice = _address() if chosen.is_practice else None
    return HomeworkSet(
        chosen.assignment, count, language(), chosen.kinds, chosen.students, practice
    )


def _address() -> str:
    return chosen_set().address or (st.context.url or "").rstrip("/").removesuffix("/homework")


def problem_controls() -> None:
    chosen, titles = chosen_set(), {kind: text(f"question.{kind}.title") for kind in KINDS}
    st.multiselect(
        text("homework.choice.kinds"),
        KINDS,
        chosen.kinds,
        titles.__getitem__,
        placeholder=text("homework.choice.no_kinds"),
        **bound("homework-kinds", [*chosen.kinds], lambda new: choose_for_set("kinds", (*new,))),
    )
    if "step" in chosen.kinds:
        with st.expander(text("homework.choice.step_options")):
            step_controls("homework", chosen.assignment, choose_for_set)
    seed_box("homework", chosen.assignment, choose_for_set, help=text("homework.about_seed"))
    st.button(text("homework.new_seed"), on_click=draw_seed)


def class_controls() -> None:
    chosen = chosen_set()
    if chosen.students:
        notes = st.session_state.get("roster_notes")  # which a reload forgets
        st.caption(plain(*notes or [text("roster.kept", count=len(chosen.students))]))
        st.button(text("roster.remove"), on_click=choose_for_set, args=("students", ()))
        return
    count = partial(choose_for_set, "count")
    number("homework-count", text("homework.count"), chosen.count, count, step=1)
    if file := st.file_uploader(text("roster.upload"), key="roster", help=text("roster.about")):
        try:
            students, st.session_state.roster_notes = read_roster(file.getvalue())
        except InputError as error:
            st.error(plain(error))
            return
        choose_for_set("students", students)
        st.rerun()


def purpose_controls() -> None:
    is_practice = chosen_set().is_practice
    words = {False: text("homework.graded"), True: text("homework.practice")}
    st.segmented_control(
        text("homework.purpose"),
        words,
        default=is_practice,
        required=True,
        format_func=words.__getitem__,
        **bound("homework-purpose", is_practice, partial(choose_for_set, "is_practice")),
    )
    st.caption(text("homework.about_practice" if is_practice else "homework.about_graded"))
    if not is_practice:
        return

    def take(typed: str) -> None:
        choose_for_set("address", typed.strip() and checked_address(typed))

    address = _address()
    st.text_input(text("homework.address"), address, **bound("homework-address", address, take))
    if is_local(address):
        st.warning(text("homework.is_local"))
