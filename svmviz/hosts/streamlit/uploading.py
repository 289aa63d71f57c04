"""The Lab's uploader. The player's buttons open it, and it is seen only if an upload fails."""

import streamlit as st

from svmviz.hosts.streamlit.current import text, visitor
from svmviz.session.import_dialog import take_file


def files_taken() -> int:
    return int(st.session_state.get("uploads", 0))


def data_uploader() -> None:
    """It is emptied after each file, so that a corrected file can follow at once."""
    count = files_taken()
    key = f"upload-{count}"

    def read() -> None:
        if files_taken() == count and (file := st.session_state[key]) is not None:
            st.session_state.uploads = count + 1
            take_file(visitor().visit, file.getvalue(), file.name)

    with st.container(key="own_data"):
        label = text("sidebar.upload_label")
        st.file_uploader(label, key=key, on_change=read, label_visibility="collapsed")
