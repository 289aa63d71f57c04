"""Homework: a preview of any sheet, and the whole set to download."""

import io
import zipfile
from functools import partial

import streamlit as st

from svmviz.errors import InputError
from svmviz.exercises.printing import HomeworkSet, as_html, why_no_pdfs
from svmviz.exercises.sheets import question_paper, solution_paper
from svmviz.export.summary import file_size
from svmviz.hosts.streamlit import shell
from svmviz.hosts.streamlit.carrier import show_html
from svmviz.hosts.streamlit.current import language, session, set_session, text, visitor
from svmviz.hosts.streamlit.exercises.choices import choose, chosen_exercise, sheet_controls
from svmviz.hosts.streamlit.export_dialog import show_progress
from svmviz.hosts.streamlit.exporting import Download
from svmviz.hosts.streamlit.widgets import number, plain
from svmviz.io.scene_file import SavedScene


def show_homework() -> None:
    shell.open_page("homework")
    shell.keep_session()
    with st.sidebar:
        sheet_controls()
    left, right = shell.titled("homework", text("homework.intro")).columns([3, 1], gap="medium")
    exercise, chosen = chosen_exercise(), session().homework
    papers = {
        "sheet": question_paper(exercise, chosen.sheet),
        "solution": solution_paper(exercise, chosen.sheet, chosen.assignment),
    }
    tabs = left.tabs([text(f"homework.show_{name}") for name in papers])
    for (name, paper), tab in zip(papers.items(), tabs, strict=True):
        with tab:
            show_html(f"paper-{name}", as_html(paper, language()))
    with right.container(gap="xsmall"):
        if st.button(text("homework.check"), width="stretch"):
            choose("checks_lab", False)
            st.switch_page(shell.FILES["mistake"])
        if st.button(text("homework.open"), width="stretch"):
            set_session(session().borrowing(SavedScene(exercise.scene, step=1)))
            shell.open_lab()
        with st.container(border=True):
            _whole_set()


def _whole_set() -> None:
    chosen, homework = session().homework, visitor().homework
    number("homework-count", text("homework.count"), chosen.count, partial(choose, "count"), step=1)
    st.caption(text("homework.about_set"))
    order, download = HomeworkSet(chosen.assignment, chosen.count, language()), homework.download
    if download and download.outcome is None:
        show_progress(download, "PDF", homework.discard)
        return
    is_made = download and download.subject == order and isinstance(download.outcome, bytes)
    if not is_made and st.button(text("homework.make"), type="primary", width="stretch"):
        homework.start(order, f"homework-{order.assignment.seed}.zip")
        st.rerun()
    if download:
        _finished(download, is_current=bool(is_made))


def _finished(download: Download, is_current: bool) -> None:
    """It stays on offer while the choices are changed, until another set is made."""
    outcome, order = download.outcome, download.subject
    assert isinstance(order, HomeworkSet)
    if isinstance(outcome, InputError):
        st.error(plain(outcome))
    elif outcome:
        if not is_current:
            st.caption(text("homework.earlier_set", seed=order.assignment.seed))
        st.download_button(
            text("homework.download", count=order.count, size=file_size(len(outcome), language())),
            lambda: outcome,
            download.name,
            "application/zip",
            on_click="ignore",
            type="primary" if is_current else "secondary",
        )
        if refusal := why_no_pdfs(zipfile.ZipFile(io.BytesIO(outcome))):
            st.warning(plain(refusal))
