"""The Lab's Share dialog."""

import streamlit as st

from svmviz.hosts.streamlit import LOOPBACK
from svmviz.hosts.streamlit.current import text
from svmviz.hosts.streamlit.mounting import show_script
from svmviz.hosts.streamlit.visitors import Visitor
from svmviz.session.sharing import Sharing


def share_dialog(visitor: Visitor) -> bool:
    """Shows it if it is open, and returns whether it is."""

    def close() -> None:
        visitor.sharing = None

    if visitor.sharing:
        st.dialog(text("share.dialog"), width="medium", on_dismiss=close)(_dialog)(visitor.sharing)
    return visitor.sharing is not None


def _dialog(sharing: Sharing) -> None:
    if sharing.fits_a_link:
        st.markdown(text("share.link"))
        slot = st.container(key="share_link", gap="xsmall")
        link = sharing.link(st.toggle(text("share.presents")))
        with slot:
            st.code(link, language=None)
            _copy_button(link)
        if any(f"//{host}" in sharing.page for host in (LOOPBACK, "localhost")):
            st.caption(text("share.is_local"))
    else:
        st.warning(text("share.too_many"))
    st.markdown(text("share.files"))
    with st.container(horizontal=True):
        name = f"{sharing.file_stem}.json"
        st.download_button(
            text("share.scene"), sharing.scene_file, name, "application/json", on_click="ignore"
        )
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
