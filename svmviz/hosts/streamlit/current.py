"""The visitor whom this run of the script is for, and words in their language."""

import os
import threading
from functools import cache

import streamlit as st
from streamlit.runtime import Runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from svmviz import content
from svmviz.core import fast
from svmviz.hosts.streamlit import LANGUAGE_VARIABLE
from svmviz.hosts.streamlit.scheduling import SharedScheduler
from svmviz.hosts.streamlit.visitors import Visitor, Visitors
from svmviz.session.state import Session
from svmviz.session.visit import Visit

SCHEDULER, VISITORS = SharedScheduler(), Visitors()


@cache
def _start_threads() -> None:
    VISITORS.watch()
    # NumPy solves until the compiled loop is ready.
    threading.Thread(target=fast.load, name="svmviz-compiler", daemon=True).start()


def arrive(page: str) -> None:
    """The address opens a session only on a visitor's first page."""
    if "visitor" not in st.session_state:
        usual = content.language_for(os.environ.get(LANGUAGE_VARIABLE) or st.context.locale)
        visit, context = (
            Visit(page, st.query_params.to_dict(), usual, SCHEDULER),
            get_script_run_ctx(),
        )
        assert context
        runtime, name = Runtime.instance(), context.session_id
        st.session_state.visitor = Visitor(visit, lambda: runtime.is_active_session(name))
    visitor().visit.go_to(page, st.query_params.get("part"))


def note_visitor() -> None:
    """After any work that may have made a run."""
    _start_threads()
    VISITORS.note(visitor())


def visitor() -> Visitor:
    found: Visitor = st.session_state.visitor
    return found


def session() -> Session:
    return visitor().visit.session


def set_session(changed: Session) -> None:
    visitor().visit.session = changed


def language() -> str:
    return session().language


def text(key: str, /, **values: object) -> str:
    return content.text(key, language(), **values)
