"""Homework: a preview of any sheet, and the whole set to download."""

import io
import zipfile
from pathlib import Path

import streamlit as st

from svmviz.errors import InputError
from svmviz.exercises.homework import MOST_SHEETS
from svmviz.exercises.printing import HomeworkSet, as_html, why_no_pdfs
from svmviz.exercises.sheets import question_paper, solution_paper
from svmviz.export.job import Export
from svmviz.export.summary import file_size
from svmviz.hosts.streamlit import shell
from svmviz.hosts.streamlit.component import show_html
from svmviz.hosts.streamlit.exercises.choices import SheetChoice, sheet_choice, sheet_controls
from svmviz.hosts.streamlit.widgets import plain
from svmviz.hosts.streamlit.words import language, text


def show_homework() -> None:
    shell.open_page("homework")
    chosen = sheet_choice()
    shell.keep_address("homework", chosen.query)
    with st.sidebar:
        sheet_controls(chosen)
    left, right = shell.titled("homework", text("homework.intro")).columns([3, 1], gap="medium")
    exercise, number = chosen.exercise, chosen.sheet
    papers = {
        "sheet": question_paper(exercise, number),
        "solution": solution_paper(exercise, number, chosen.assignment),
    }
    tabs = left.tabs([text(f"homework.show_{name}") for name in papers])
    for (name, paper), tab in zip(papers.items(), tabs, strict=True):
        with tab:
            show_html(f"paper-{name}", as_html(paper, language()))
    with right.container(gap="xsmall"):
        if st.button(text("homework.check"), width="stretch"):
            st.session_state.pop("mistake-source", None)
            st.switch_page(shell.PAGES["mistake"])
        if st.button(text("homework.open"), width="stretch"):
            shell.desk().lend(exercise.scene)
            shell.open_lab(step=1)
        with st.container(border=True):
            _whole_set(chosen)


def _whole_set(chosen: SheetChoice) -> None:
    count = st.number_input(text("homework.count"), 1, MOST_SHEETS, 30)
    st.caption(text("homework.about_set"))
    order = HomeworkSet(chosen.assignment, count, language())
    job: Export[bytes] | None = st.session_state.get("homework_job")
    if job and job.plan != order:
        _discard()
        job = None
    if job is None:
        if st.button(text("homework.make"), type="primary", width="stretch"):
            st.session_state.homework_job = Export(order, Path.read_bytes, yielding=True)
            st.rerun()
    elif not job.ended():
        _progress(job)
    else:
        _download(job, order)


def _discard() -> None:
    if job := st.session_state.pop("homework_job", None):
        job.cancel()


@st.fragment(run_every=0.5)
def _progress(job: Export[bytes]) -> None:
    if job.ended() or "homework_job" not in st.session_state:
        st.rerun()
    words = text("export.waiting" if job.share is None else "export.making", format="PDF")
    st.progress(job.share or 0.0, words)
    st.button(text("export.cancel"), on_click=_discard)


def _download(job: Export[bytes], order: HomeworkSet) -> None:
    try:
        data = job.result()
    except InputError as error:
        st.error(plain(error))
        st.button(text("export.discard"), on_click=_discard)
        return
    label = text("homework.download", count=order.count, size=file_size(len(data), language()))
    name = f"homework-{order.assignment.seed}.zip"
    st.download_button(
        label, lambda: data, name, "application/zip", on_click="ignore", type="primary"
    )
    if refusal := why_no_pdfs(zipfile.ZipFile(io.BytesIO(data))):
        st.warning(plain(refusal))
