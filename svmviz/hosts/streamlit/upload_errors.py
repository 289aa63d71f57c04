"""Has every uploader on the page say why it failed, in the visitor's language."""

import streamlit as st

from svmviz.hosts.streamlit.current import text
from svmviz.hosts.streamlit.mounting import show_script
from svmviz.io.raw_table import MOST_MEGABYTES


def explain_upload_errors() -> None:
    words = {
        "too_large": text("error.file.too_large", most=MOST_MEGABYTES),
        "too_many": text("upload.too_many"),
        "framed": text("upload.framed"),
        "cookie": text("upload.cookie"),
        "proxy": text("upload.proxy"),
        "unreachable": text("upload.unreachable"),
        "other": text("upload.other", reason="{reason}"),  # which only the browser knows
    }
    with st.sidebar.container(key="upload_errors"):
        show_script("upload_errors", words)
