"""The Lab page."""

import streamlit as st

from svmviz.ui import shell, sidebar
from svmviz.ui.component import show_component, take_edits
from svmviz.ui.export import export_controls
from svmviz.workspace.lab_link import LabLink


def show_lab() -> None:
    shell.open_page("lab")
    workspace = shell.workspace()
    if "link" not in st.session_state:
        st.session_state.link = LabLink(workspace)
    link: LabLink = st.session_state.link

    request = take_edits(link, "player")
    shell.follow(link)
    # The player goes first: the picture is what the user is waiting for.
    show_component("player", "player", link.reply(request))
    with st.sidebar:
        sidebar.data_controls(workspace)
        sidebar.model_controls(workspace)
        sidebar.solver_controls(workspace)
    export_controls(link.exporting, workspace)
