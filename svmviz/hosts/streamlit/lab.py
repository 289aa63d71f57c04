"""The Lab page."""

import streamlit as st

from svmviz.hosts.streamlit import shell
from svmviz.hosts.streamlit.carrier import reply_to
from svmviz.hosts.streamlit.current import session, visitor
from svmviz.hosts.streamlit.export_dialog import export_controls
from svmviz.hosts.streamlit.mounting import show_component
from svmviz.hosts.streamlit.uploading import data_uploader, files_taken
from svmviz.player.protocol import OpenExport
from svmviz.session.lab_endpoint import LabEndpoint
from svmviz.session.state import LAB


def show_lab() -> None:
    shell.open_page(LAB)
    # The player goes first: the picture is what the user is waiting for.
    show_component("player", "player", b"null")
    with st.sidebar:
        data_uploader()
    shell.settings_dock()
    with st.container(key="keeper"):
        _wire(_page_state())
    export_controls(visitor().exporting)


def _page_state() -> tuple[object, ...]:
    """A change to any of these needs the whole page drawn again.

    Streamlit can send an upload or a click together with the player's request, as one run of
    the fragment alone.
    """
    return visitor().visit.has_restored, session().language, files_taken()


@st.fragment
def _wire(drawn: tuple[object, ...]) -> None:
    """Carries the player's requests and their replies, without running the rest of the page.

    The player itself stays outside, because Streamlit sometimes mounts a fragment afresh.
    """
    reply = reply_to("wire", LabEndpoint)
    for edit in (wanted := shell.take_host_edits()):
        if isinstance(edit, OpenExport):
            visitor().exporting.open(session(), edit)
    if wanted or _page_state() != drawn:
        st.rerun()
    show_component("wire", "wire", reply)
