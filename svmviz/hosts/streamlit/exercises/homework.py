"""Homework: a preview of any sheet, and the whole set to download."""

import io
import zipfile
from functools import partial

import streamlit as st

from svmviz.errors import InputError
from svmviz.exercises.homework_file import Sheet
from svmviz.exercises.homework_set import HomeworkSet, sheets_of
from svmviz.exercises.paper_html import as_html
from svmviz.exercises.printing import why_no_pdfs
from svmviz.exercises.questions.bank import code_of
from svmviz.exercises.sheets import question_paper, solution_paper
from svmviz.export.summary import file_size
from svmviz.hosts.streamlit import shell
from svmviz.hosts.streamlit.carrier import show_html
from svmviz.hosts.streamlit.current import language, session, set_session, text, visitor
from svmviz.hosts.streamlit.exercises import set_controls
from svmviz.hosts.streamlit.exercises.choices import choose
from svmviz.hosts.streamlit.exercises.set_controls import choose_for_set, chosen_set
from svmviz.hosts.streamlit.export_dialog import show_progress
from svmviz.hosts.streamlit.exporting import Download
from svmviz.hosts.streamlit.widgets import number, plain
from svmviz.io.scene_file import SavedScene


def show_homework() -> None:
    shell.open_page("homework")
    if chosen_set().assignment.seed is None:
        set_controls.draw_seed()
    shell.keep_session()
    if chosen_set().assignment.seed is None:  # the tab has handed back a session without one
        st.rerun()
    with st.sidebar:
        set_controls.problem_controls()
    left, right = shell.titled("homework", text("homework.intro")).columns([5, 2], gap="medium")
    panel = right.container(border=True, gap="xsmall")
    with panel:
        set_controls.class_controls()
        set_controls.purpose_controls()
    try:
        order = set_controls.ordered_set()
    except InputError as error:
        left.info(plain(error))
        return
    with panel:
        _whole_set(order)
    right.caption(text("homework.lab_solves"))
    right.page_link(shell.FILES["mark"], label=text("homework.to_mark"), icon=":material/grading:")
    with left:
        _preview(order)


def _preview(order: HomeworkSet) -> None:
    shown = min(chosen_set().sheet, order.count)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        label, change = text("homework.choice.preview"), partial(choose_for_set, "sheet")
        limits = {"min_value": 1, "max_value": order.count}
        number("homework-sheet", label, shown, change, step=1, width=150, **limits)
        with st.spinner(text("homework.drawing")):
            sheet = next(sheets_of(order, first=shown))
        _ways_on(sheet)
    papers = {
        "sheet": question_paper(sheet, language(), order.practice),
        "solution": solution_paper(sheet, language(), order.seed),
    }
    tabs = st.tabs([text(f"homework.show_{name}") for name in papers])
    for (name, paper), tab in zip(papers.items(), tabs, strict=True):
        with tab:
            show_html(f"paper-{name}", as_html(paper, language()))


def _ways_on(sheet: Sheet) -> None:
    """Each takes one problem along, and never the seed."""
    scenes = [
        (n, each, scene) for n, each in enumerate(sheet.questions, 1) if (scene := each.scene)
    ]
    if scenes:
        with st.popover(text("homework.open")):
            for n, question, scene in scenes:
                if st.button(f"{n}\\. {text(f'question.{question.kind}.title')}", type="tertiary"):
                    step = 1 if question.kind == "step" else None
                    set_session(session().borrowing(SavedScene(scene, step=step)))
                    shell.open_lab()
    steps = next((each for each in sheet.questions if each.kind == "step"), None)
    if steps and st.button(text("homework.check")):
        choose("checks_lab", False)
        choose("problem", code_of(steps))
        st.switch_page(shell.FILES["mistake"])


def _whole_set(order: HomeworkSet) -> None:
    homework = visitor().homework
    download = homework.download
    if download and download.outcome is None:
        show_progress(download, "PDF", homework.discard)
        return
    is_made = download and download.subject == order and isinstance(download.outcome, bytes)
    if not is_made and st.button(text("homework.make"), type="primary", width="stretch"):
        homework.start(order, "homework.zip")
        st.rerun()
    if download:
        _finished(download, is_current=bool(is_made))
    st.caption(text("homework.about_set"))
    st.caption(text("homework.keep_back"))


def _finished(download: Download, is_current: bool) -> None:
    """It stays on offer while the choices are changed, until another set is made."""
    outcome, order = download.outcome, download.subject
    assert isinstance(order, HomeworkSet)
    if isinstance(outcome, InputError):
        st.error(plain(outcome))
    elif outcome:
        if not is_current:
            st.caption(text("homework.earlier_set", seed=order.seed))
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
