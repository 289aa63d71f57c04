"""Race the rules."""

import streamlit as st

from svmviz.core.rules import RULES
from svmviz.exercises.race import Race, RuleResult, curves
from svmviz.explain.numbers import objective, significant
from svmviz.hosts.streamlit import shell, sidebar
from svmviz.hosts.streamlit.widgets import plain
from svmviz.hosts.streamlit.words import language, text

WIDTHS = [5, 2.5, 2.8, 3.5, 3, 3.5, 4]
PATIENCE = 0.5  # seconds


def show_race() -> None:
    shell.open_page("race")
    shell.keep_address("race")
    workspace = shell.desk().current
    with st.sidebar:
        sidebar.data_controls(workspace)
        sidebar.model_controls(workspace)
    race: Race | None = st.session_state.get("race")
    if race is None or race.scene != workspace.scene:
        if race:
            race.cancel()
        race = st.session_state.race = Race(workspace.scene)
    with shell.titled("race", text("race.intro")):
        is_over = race.ended(PATIENCE)
        st.fragment(_results, run_every=None if is_over else 1)(race, is_over)


def _results(race: Race, was_over: bool) -> None:
    if race.ended() and not was_over:
        st.rerun()
    results = list(race.results)
    if race.error:
        st.error(plain(race.error))
    elif len(results) < len(RULES):
        rule = text(f"rule.{RULES[len(results)]}")
        st.progress(
            len(results) / len(RULES),
            text("race.running", rule=rule, steps=f"{race.steps_so_far:,}"),
        )
    if not results:
        return
    figure = curves(race, shell.theme(), language())
    st.plotly_chart(figure, height=340, theme=None, config={"displayModeBar": False})
    with st.container(key="race_table", gap=None):
        names = ("rule", "steps", "pairs_tried", "dual", "gap", "status")
        for name, column in zip(names, st.columns(WIDTHS), strict=False):
            column.markdown(f"**{text(f'race.column.{name}')}**")
        for result in results:
            _row(result)
    st.caption(text("race.note"))


def _row(result: RuleResult) -> None:
    status = text(f"race.status.{result.status}")
    cells = [
        text(f"rule.{result.rule}"),
        f"{result.steps:,}",
        f"{result.pairs_tried:,}",
        objective(result.dual),
        significant(max(result.gap, 0), 3),
        status if result.status in ("optimal", "stationary") else f":red[**{status}**]",
    ]
    *columns, last = st.columns(WIDTHS, vertical_alignment="center")
    for cell, column in zip(cells, columns, strict=True):
        column.markdown(cell)
    if last.button(text("race.open"), key=f"open-{result.rule}"):
        shell.desk().current.follow_rule(result.rule)
        shell.open_lab()
