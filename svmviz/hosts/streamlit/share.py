"""The Lab's Share dialog."""

import streamlit as st

from svmviz.hosts.streamlit.launch import LOOPBACK
from svmviz.hosts.streamlit.mounting import show_script
from svmviz.hosts.streamlit.words import text
from svmviz.session.sharing import Sharing


def share_dialog(sharing: Sharing) -> bool:
    """Shows it if it is open, and returns whether it is."""
    if sharing.page is not None:
        st.dialog(text("share.dialog"), width="medium", on_dismiss=sharing.close)(_dialog)(sharing)
    return sharing.page is not None


def _dialog(sharing: Sharing) -> None:
    if sharing.fits_a_link:
        st.markdown(text("share.link"))
        slot = st.container(key="share_link", gap="xsmall")
        link = sharing.link(st.toggle(text("share.presents")))
        with slot:
            st.code(link, language=None)
            _copy_button(link)
        if any(f"//{host}" in (sharing.page or "") for host in (LOOPBACK, "localhost")):
            st.caption(text("share.is_local"))
    else:
        st.warning(text("share.too_many"))
    st.markdown(text("share.files"))
    with st.container(horizontal=True):
        save_button(sharing, "share")
        name = f"{sharing.file_stem}-points.csv"
        st.download_button(
            text("share.points"), sharing.points_file, name, "text/csv", on_click="ignore"
        )


def _copy_button(link: str) -> None:
    data = {
        "link": link,
        "label": text("share.copy"),
        "copied": text("share.copied"),
        "refused": text("share.not_copied"),
    }
    show_script("copy_link", data, '<div class="sv-copy"><button></button><output></output></div>')


def save_button(sharing: Sharing, place: str) -> None:
    st.download_button(
        text("share.scene"),
        sharing.scene_file,
        f"{sharing.file_stem}.json",
        "application/json",
        key=f"save-{place}",
        on_click="ignore",
    )
