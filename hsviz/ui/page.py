"""What every page is made of: the stage, and beside it the table of points when that is asked for."""

from pathlib import Path

import streamlit as st

from hsviz.catalogue import PAGES
from hsviz.stage.component import stage
from hsviz.ui.table import point_table

HERE = Path(__file__).parent


def frame() -> None:
    st.set_page_config(page_icon=HERE / "icon.svg", layout="wide")
    st.logo(HERE / "logo.svg", size="large")
    st.html(HERE / "page.css")


def show_stage(page: str) -> None:
    state = stage(page)
    go, state.go = state.go, None
    if go in PAGES:
        st.switch_page(f"pages/{go}.py")
    # Left to itself, the sidebar stays shut on a phone, and elsewhere stays open when emptied.
    st.set_page_config(initial_sidebar_state="expanded" if state.scene else "collapsed")
    if state.scene:
        with st.sidebar:
            point_table(state.scene, waiting=bool(state.events))


def apologise(error: Exception) -> bool:
    """Stands in for a traceback, which Streamlit still writes to the server's log."""
    st.error("This part of the page failed. Your drawing is safe: reload the page to go on.")
    return True
