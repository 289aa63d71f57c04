"""Mark a class: a set and its responses in, marks and a summary out."""

import html
import io
from collections.abc import Iterable, Sequence
from functools import partial

import streamlit as st

from svmviz.content import LANGUAGES, catalogue
from svmviz.errors import InputError, Message
from svmviz.exercises.grading import report
from svmviz.exercises.grading.feedback import feedback
from svmviz.exercises.grading.results import Marks, mark_class
from svmviz.exercises.grading.set_source import set_in
from svmviz.hosts.streamlit import shell
from svmviz.hosts.streamlit.current import language, text, visitor
from svmviz.hosts.streamlit.widgets import plain
from svmviz.io.raw_table import MOST_MEGABYTES

_STYLE = """<style>
.st-key-practice_page h3 { padding-top: 0.6rem; font-size: 1.2rem; }
.sv-marks { max-height: 85dvh; overflow: auto; }
.sv-marks table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
.sv-marks :is(th, td) { padding: 3px 12px 3px 0; text-align: left; vertical-align: baseline;
  border-bottom: 1px solid color-mix(in srgb, currentColor 15%, transparent); }
.sv-marks th { white-space: nowrap; }
.sv-marks td:last-child { min-width: 11em; overflow-wrap: anywhere; }
.sv-marks .sv-by-student td:nth-child(2) { min-width: 6em; overflow-wrap: anywhere; }
.sv-marks .sv-by-student td:last-child { width: 72%; }
@media print { .sv-marks { max-height: none; } }
</style>"""


def show_mark() -> None:
    shell.open_page("mark")
    shell.keep_session()
    st.html(_STYLE)
    with shell.titled("mark", text("grading.intro")):
        left, right = st.columns(2, gap="medium")
        with left:
            chosen = _chosen_set()
        with right:
            file = st.file_uploader(text("grading.upload_responses"), key="mark-responses")
            st.caption(text("grading.about_responses"))
        if chosen is None:
            return
        try:
            marks = _marks(chosen, file.getvalue() if file else None)
        except InputError as error:
            st.error(plain(error))
            return
        if marks:
            _show(marks)


def _chosen_set() -> bytes | None:
    """An upload, or else the one that was just made on the Homework page."""
    file = st.file_uploader(text("grading.upload_set"), key="mark-set")
    download = visitor().homework.download
    if file is None and download and isinstance(made := download.outcome, bytes):
        st.caption(text("grading.just_made"))
        return made
    st.caption(text("grading.about_set", most=MOST_MEGABYTES))
    return file.getvalue() if file else None


def _marks(chosen: bytes, responses: bytes | None) -> Marks | None:
    """Kept for this visitor alone, so that a click does not mark the class again."""
    inputs = hash((chosen, responses))
    if st.session_state.get("marks-of") != inputs:
        with st.spinner(text("grading.working")):
            saved = set_in(io.BytesIO(chosen))  # a wrong file is named before the other comes
            st.session_state.marks = None if responses is None else mark_class(saved, responses)
        st.session_state["marks-of"] = inputs
    marks: Marks | None = st.session_state.marks
    return marks


def _show(marks: Marks) -> None:
    for warning in report.warnings_of(marks):
        st.warning(plain(warning))
    counted, *scores = report.overview(marks)
    st.markdown(f"**{plain(counted)}** {plain(*scores)}")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        written_in = st.segmented_control(
            text("grading.feedback_language"),
            LANGUAGES,
            default=marks.saved.language,
            required=True,
            format_func=lambda each: catalogue(each)["language.name"],
            key=f"mark-language-{marks.saved.language}",
        )
        st.download_button(
            text("grading.download"),
            partial(report.marks_csv, marks, written_in),
            "marks.csv",
            "text/csv",
            on_click="ignore",
            type="primary",
        )
    if marks.notes:
        st.caption(plain(*marks.notes))
    _table(
        Message("grading.to_look_at", count=sum(bool(each.problems) for each in marks.results)),
        ("sheet", "student", "problem"),
        [
            (each.sheet, each.student, report.problems_of(each, language()))
            for each in marks.results
            if each.problems
        ],
    )
    left, right = st.columns([3, 2], gap="medium")
    with left:
        slips = report.commonest_slips(marks, language())
        _table(Message("grading.ranking.slips"), ("students", "question", "slip"), slips)
    with right:
        values = report.most_often_wrong(marks, language())
        _table(Message("grading.ranking.values"), ("students", "column", "value"), values)
    _table(
        Message("grading.each_student"),
        ("sheet", "student", "score", "feedback"),
        [
            (each.sheet, each.student, each.score, feedback(each, written_in))
            for each in marks.results
            if each.cells
        ],
    )


def _table(title: Message, headings: Sequence[str], rows: Sequence[Iterable[object]]) -> None:
    """In HTML, since `st.table` reads its cells as Markdown and `st.dataframe` cuts them off."""
    if not rows:
        return
    st.subheader(plain(title), anchor=False)
    head = "".join(f"<th>{text(f'grading.column.{name}')}</th>" for name in headings)
    body = "".join(
        f"<tr>{''.join(f'<td>{html.escape(str(cell))}</td>' for cell in row)}</tr>" for row in rows
    )
    kind = "sv-by-student" if "student" in headings else ""
    name = html.escape(title.told(language()))
    st.html(
        f'<div class="sv-marks" tabindex="0" role="region" aria-label="{name}">'
        f'<table class="{kind}"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>'
    )
