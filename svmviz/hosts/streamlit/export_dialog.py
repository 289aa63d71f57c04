"""The Lab's export dialog, and the progress and outcome of any export."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from svmviz.errors import InputError
from svmviz.explain.step import PHASES
from svmviz.export.options import FORMATS, LAYOUTS, LONGEST_TITLE, UNITS, Options
from svmviz.export.plan import Plan
from svmviz.export.summary import contents, file_size
from svmviz.figures.theme import THEMES
from svmviz.hosts.streamlit.carrier import request_of
from svmviz.hosts.streamlit.current import SCHEDULER, language, note_visitor, text, visitor
from svmviz.hosts.streamlit.exporting import Download, Downloading, Exporting
from svmviz.hosts.streamlit.mounting import show_component
from svmviz.hosts.streamlit.widgets import bound, choice, plain, row
from svmviz.player.protocol import packed
from svmviz.session.export_plans import VARIED_MODES, formats_for, planner

RESOLUTIONS = [(854, 480), (1280, 720), (1920, 1080), (1024, 768), (1440, 1080), (1080, 1080)]
SPEEDS = [0.25, 0.5, 1, 2, 3, 5, 15]
NO_CHOICE = ""  # a list cannot offer None


def export_controls(exporting: Exporting) -> None:
    if exporting.mode:
        dialog = st.dialog(text("export.dialog"), width="large", on_dismiss=exporting.close)
        dialog(_dialog)(exporting)
    else:
        exports_in_sidebar()


def _dialog(exporting: Exporting) -> None:
    if exporting.mode is None:  # a late request from the preview, after the dialog was closed
        return
    plan, refusal = None, None
    try:
        solved = planner(visitor().visit)
        note_visitor()
        if solved is None:  # the server had let the run go, or the Lab had no need of it
            st.rerun()
        plan = exporting.plan(solved, language())
    except InputError as error:
        refusal = error
    left, right = st.columns([3, 7], gap="medium")
    with left.container(gap="xsmall"):
        _choices(exporting, plan)
    with right.container(gap="xsmall"):
        with st.container():
            if plan is None:
                st.error(plain(refusal))
            # PowerPoint's slides have a layout of their own, so the Lab's picture would mislead.
            elif FORMATS[plan.format].is_drawn and plan.format != "pptx":
                _preview(exporting, plan)
        about = [text(f"export.about.{exporting.format}")]
        if exporting.mode not in ("train", *VARIED_MODES):
            about.append(text("export.own_run"))
        if plan:
            about = [
                f"**{plain(contents(plan))}**{text('ui.full_stop')}",
                plain(plan.sampling or ""),
                *about,
            ]
        st.markdown(" ".join(about))
        start = partial(exporting.start, plan) if plan else None
        make_or_download(exporting, exporting.format, start, exporting.has_made(plan))


def _choices(exporting: Exporting, plan: Plan | None) -> None:
    def pick(name: str, options: Sequence[Any], describe: Callable[[Any], str] | None) -> None:
        if name in exporting.offered:
            value = exporting.choices.get(name, getattr(Options, name)) or NO_CHOICE
            choice(
                f"export-{name}",
                text(f"export.choice.{name}"),
                options,
                value,
                lambda chosen: exporting.choose(name, chosen or None),
                describe or (lambda option: text(f"export.{name}.{option}")),
            )

    def count(name: str, placeholder: str) -> None:
        if name in exporting.offered:
            value, change = exporting.choices.get(name), partial(exporting.choose, name)
            st.number_input(
                text(f"export.choice.{name}"),
                value=value,
                step=1,
                placeholder=placeholder,
                **bound(f"export-{name}", value, change, may_be_empty=True),
            )

    choice(
        "export-format",
        text("export.choice.format"),
        formats_for(exporting.mode or ""),
        exporting.format,
        partial(exporting.choose, "format"),
        lambda name: text(f"export.format.{name}"),
    )
    with row():
        count("first", text("export.start"))
        count("last", text("export.result"))
        count("step", text("export.result"))
        count("most_steps", str(plan.most_steps) if plan else "")
        pick("phase", [NO_CHOICE, *PHASES], _phase_name)
    with row():
        pick("by", UNITS, lambda unit: text(f"transport.by_{unit}"))
        pick("speed", [NO_CHOICE, *SPEEDS], _speed_name)
    with row():
        pick("layout", LAYOUTS, None)
    with row():
        pick("resolution", RESOLUTIONS, lambda sides: "×".join(map(str, sides)))
        pick("theme", list(THEMES), None)
    if "title" in exporting.offered:
        title, change = exporting.choices.get("title", ""), partial(exporting.choose, "title")
        label = text("export.choice.title")
        st.text_input(label, title, LONGEST_TITLE, **bound("export-title", title, change))


def _phase_name(phase: str) -> str:
    return text(f"phase.{phase}") if phase else text("export.whole_step")


def _speed_name(speed: float | str) -> str:
    return text("transport.per_second", count=speed) if speed else text("export.usual_speed")


def _preview(exporting: Exporting, plan: Plan) -> None:
    reply = exporting.preview(plan).respond(request_of("preview"), SCHEDULER)
    show_component("preview", "preview", packed(reply))


def make_or_download(
    exporting: Downloading, ending: str, start: Callable[[], None] | None, is_current: bool
) -> None:
    """The foot of a dialog. There is no `start` while the choices do not go together."""
    # Started here rather than by the button, so that a title typed just before it is included.
    if st.session_state.pop("export_wanted", False) and start:
        start()
        is_current = True
    is_under_way = exporting.download is not None and exporting.download.outcome is None
    with st.container(horizontal=True, vertical_alignment="center"):
        if not is_under_way:
            st.button(
                text("export.make", format=text(f"export.name.{ending}")),
                type="secondary" if is_current else "primary",
                on_click=lambda: st.session_state.update(export_wanted=True),
                disabled=start is None,
            )
        # Another plan's file would be taken for this one's. The sidebar still has it.
        if is_current or is_under_way:
            _outcome(exporting, can_discard=False)


def exports_in_sidebar() -> None:
    """An export goes on without its dialog, and follows the visitor from page to page."""
    if kept := [each for each in (visitor().exporting, visitor().slides) if each.download]:
        with st.sidebar.container(key="export_progress"):
            for exporting in kept:
                _outcome(exporting, can_discard=True)


def _outcome(exporting: Downloading, can_discard: bool) -> None:
    download, key = exporting.download, type(exporting).__name__
    assert download
    outcome = download.outcome
    if outcome is None:
        show_progress(download, text(f"export.name.{download.ending}"), exporting.discard, key)
        return
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
        if isinstance(outcome, InputError):
            st.error(plain(outcome))
        else:
            size = file_size(len(outcome), language())
            st.download_button(
                text("export.download", name=plain(download.name), size=size),
                lambda: outcome,  # handed over only when it is asked for, and not at every rerun
                download.name,
                FORMATS[download.ending].mime if download.ending in FORMATS else "application/zip",
                key=f"download-{key}",
                on_click="ignore",
                type="primary",
                width="stretch" if can_discard else "content",  # a long name leaves room for the ✕
            )
        if can_discard:
            help_ = text("export.discard")
            st.button("✕", f"discard-{key}", help_, exporting.discard, type="tertiary")


@st.fragment(run_every=0.5)
def show_progress(
    download: Download, kind: str, discard: Callable[[], None], key: str = ""
) -> None:
    if download.outcome is not None:
        st.rerun()
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        words = text("export.waiting" if download.share is None else "export.making", format=kind)
        st.progress(download.share or 0.0, words)
        if st.button(text("export.cancel"), f"cancel-{key}"):
            discard()
            st.rerun()
