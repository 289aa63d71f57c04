"""The check of a program's steps."""

import codecs
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

import streamlit as st

from svmviz.core.manual_pairs import BY_RULE, ManualPairs
from svmviz.errors import InputError
from svmviz.exercises.programs.log import read_log
from svmviz.exercises.programs.report import report
from svmviz.exercises.programs.verdict import Finding, check_log
from svmviz.explain.lines import say
from svmviz.explain.model import kernel_phrase
from svmviz.explain.numbers import significant
from svmviz.export.options import Options
from svmviz.export.plan import RunPlan
from svmviz.export.table import write_csv
from svmviz.hosts.streamlit import shell
from svmviz.hosts.streamlit.carrier import show_lines
from svmviz.hosts.streamlit.current import language, session, set_session, text
from svmviz.hosts.streamlit.widgets import plain
from svmviz.io.files import points_as_csv
from svmviz.io.scene_file import SavedScene
from svmviz.model.scene import Points, Scene
from svmviz.model.tasks import task_named

EXAMPLE_STEPS = 20


def program_check(scene: Scene) -> None:
    st.markdown(text("program.intro"))
    model = say("program.model", C=significant(scene.settings.C, 6))
    show_lines("program-model", [model, kernel_phrase(scene.settings.build_kernel())])
    lacks_a_class = task_named(scene.settings.task).lacks_a_class(scene.points.y)
    can_be_solved = len(scene.points) > 0 and not lacks_a_class
    with st.container(horizontal=True):
        for name, make in (("points", _points), ("example", _example)):
            label, data = text(f"program.{name}"), partial(make, scene)
            is_off = name == "example" and not can_be_solved
            st.download_button(
                label, data, f"{name}.csv", "text/csv", on_click="ignore", disabled=is_off
            )
    if (file := st.file_uploader(text("program.upload"), key="program")) is None:
        return
    known: tuple[str, Finding] | None = st.session_state.get("finding")
    if known is None or known[0] != f"{file.file_id} {scene.digest}":
        try:
            known = (
                f"{file.file_id} {scene.digest}",
                check_log(scene, read_log(file.getvalue())),
            )
        except InputError as error:
            st.error(plain(error))
            return
        st.session_state.finding = known
    finding = known[1]
    show_lines("finding-lines", report(finding, scene.settings.tol, language()))
    if (pairs := finding.pairs) and st.button(text("program.open")):
        manual_pairs = ManualPairs.opening(pairs, pauses=True)
        log = SavedScene(replace(scene, manual_pairs=manual_pairs), step=len(pairs))
        set_session(session().borrowing(log))
        shell.open_lab()


def _points(scene: Scene) -> bytes:
    """As the solver sees them, and with labels of ±1."""
    rows = scene.points.rows.copy()
    rows[:, : scene.inputs.shape[1]] = scene.inputs
    return points_as_csv(Scene(Points(rows), scene.settings)).removeprefix(codecs.BOM_UTF8)


def _example(scene: Scene) -> bytes:
    settings = replace(scene.settings, max_steps=EXAMPLE_STEPS)
    run = replace(scene, settings=settings, manual_pairs=BY_RULE).solve()
    with tempfile.TemporaryDirectory() as folder:
        list(write_csv(RunPlan(run, "csv", Options()), path := Path(folder) / "steps.csv"))
        return path.read_bytes()
