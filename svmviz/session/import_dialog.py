"""The user's own data: its uploader, and the dialog that takes a paste and chooses columns."""

from collections.abc import Callable
from functools import partial
from typing import Literal

import streamlit as st

from svmviz.hosts.streamlit.current import text
from svmviz.hosts.streamlit.widgets import bound, choice, plain, row
from svmviz.io.cells import written
from svmviz.io.choosing import Reading, Table
from svmviz.io.columns import Column
from svmviz.io.labelling import MOST_CLASSES
from svmviz.io.undecided import Undecided
from svmviz.model.scene import short
from svmviz.model.settings import TASKS
from svmviz.model.tasks import task_named
from svmviz.session.importing import Importing

PREVIEW_ROWS = 100


def data_uploader(importing: Importing) -> None:
    """The settings panel's Upload button opens it. It is seen only if an upload fails."""
    with st.container(key="own_data"):
        _uploader("upload", text("sidebar.upload_label"), importing.take, "collapsed")


def files_taken() -> int:
    return sum(st.session_state.get("uploads", {}).values())


def _uploader(
    name: str,
    label: str,
    take: Callable[[bytes, str], None],
    label_visibility: Literal["visible", "collapsed"] = "visible",
) -> None:
    """It is emptied after each file, so that a corrected file can follow at once."""
    counts = st.session_state.setdefault("uploads", {})
    count = counts.setdefault(name, 0)
    key = f"{name}-{count}"

    def read() -> None:
        if counts[name] == count and (file := st.session_state[key]) is not None:
            counts[name] += 1
            take(file.getvalue(), file.name)

    st.file_uploader(label, key=key, on_change=read, label_visibility=label_visibility)


def import_dialog(importing: Importing) -> bool:
    """Shows it if it is open, and returns whether it is."""
    if importing.is_open:
        title = text("import.paste" if importing.is_pasting else "import.dialog")
        st.dialog(title, width="large", on_dismiss=importing.close)(_dialog)(importing)
    return importing.is_open


def _dialog(importing: Importing) -> None:
    if not importing.is_open:  # the points were loaded, and the whole page has to show them
        st.rerun()
    if importing.is_pasting:
        st.text_area(
            text("import.text"),
            importing.pasted,
            height=110,
            placeholder=text("import.example"),
            **bound("pasted", importing.pasted, importing.paste),
        )
    if table := importing.table:
        left, right = st.columns([3, 7], gap="medium")
        with left.container(gap="xsmall"):
            _choices(importing, table)
        with right:
            _preview(importing, table)
            more = st.expander(text("import.labels_from"), key="labels_from", on_change="rerun")
            if more.open:
                with more:
                    _uploader("labels", text("import.labels_file"), importing.take_labels)

    outcome = importing.outcome
    if isinstance(outcome, Reading):
        count = text("import.points", count=f"{len(outcome.points):,}")
        st.markdown(f"**{count}** " + plain(*outcome.summary, *outcome.notes))
    elif isinstance(outcome, Undecided):
        st.info(plain(outcome, text(f"import.advice.{outcome.choice}")))
    elif outcome:
        st.error(plain(outcome))
    if isinstance(outcome, Reading) and importing.drops_edits:
        st.warning(text("import.drops_edits"))
    # Text reaches Python only when its box loses the focus, so this must be there to be pressed.
    is_ready = isinstance(outcome, Reading)
    if importing.is_pasting and table is None:
        st.button(text("import.preview"), type="primary")
    else:
        st.button(
            text("import.load"), type="primary", on_click=importing.load, disabled=not is_ready
        )


def _choices(importing: Importing, table: Table) -> None:
    chosen, task = importing.choice, importing.choice.task
    by_index = {column.index: column for column in table.columns}
    own = f"import-{id(table)}-{task}"

    def pick(name: str, column: Column | None, change: partial[None]) -> None:
        choice(
            f"{own}-{name}",
            text(f"import.{task}.{name}"),
            list(by_index),
            column and column.index,
            lambda index: change(by_index[index]),
            lambda index: _heading(by_index[index]),
            placeholder=text("import.choose"),
        )

    if len(table.raw.tabs) > 1:
        tabs, tab = table.raw.tabs, table.raw.tab
        choice(f"{own}-tab", text("import.tab"), tabs, tab, importing.choose_tab, str)
    name = text("sidebar.task")
    choice("import-task", name, TASKS, task, importing.choose_task, lambda t: text(f"task.{t}"))
    with row():
        for slot, column in enumerate(importing.features):
            pick(("across", "up")[slot], column, partial(importing.choose_feature, slot))
    label = importing.label
    pick("label", label, partial(importing.choose_label))
    if not task_named(task).classes or label is None:
        return
    classes = label.classes
    if 2 < len(classes) <= MOST_CLASSES:
        kept = list(chosen.classes or ())
        st.multiselect(
            text("import.classes"),
            list(classes),
            kept,
            lambda key: classes[key].name,
            placeholder=text("import.choose"),
            select_all=False,
            **bound(
                f"{own}-{label.index}-classes",
                kept,
                lambda keys: importing.choose(classes=tuple(keys) or None),
            ),
        )


def _heading(column: Column) -> str:
    is_named = column.title == column.name
    return (
        column.name
        if is_named
        else f"{text('import.column', number=column.title)} {column.name}".strip()
    )


def _preview(importing: Importing, table: Table) -> None:
    """The chosen columns come first. A data frame shows cells and headings as plain text."""
    task, rows = importing.choice.task, table.raw.rows[:PREVIEW_ROWS]
    slots = zip(importing.features, ("across", "up"), strict=False)
    roles = {
        column: text(f"import.role.{task}.{name}")
        for column, name in (*slots, (importing.label, "label"))
        if column
    }
    shown = {f"{text('import.row')} ": [str(each.number) for each in rows]}
    for column in [*roles, *(each for each in table.columns if each not in roles)]:
        heading = f"{roles[column]}: {_heading(column)}" if column in roles else _heading(column)
        shown[heading] = [short(written(cell)) for cell in column.cells[:PREVIEW_ROWS]]
    st.dataframe(shown, hide_index=True, height=290, row_height=28)
