"""What every page is made of: Streamlit's frame, the stage, and its prose."""

from pathlib import Path

import streamlit as st

from hsviz.catalogue import PAGES, prose_of
from hsviz.hosts.streamlit.component import stage

HERE = Path(__file__).parent


def frame() -> None:
    st.set_page_config(page_icon=HERE.parent / "icon.svg", layout="wide")
    st.logo(HERE.parent / "logo.svg", size="large")
    st.html(HERE / "page.css")


def show_page(page: str) -> None:
    if (go := stage(page)) in PAGES:
        st.switch_page(f"pages/{go}.py")
    st.markdown(prose_of(page))


def apologise(error: Exception) -> bool:
    """Stands in for a traceback, which Streamlit still writes to the server's log."""
    st.error("This part of the page failed. Your drawing is safe: reload the page to go on.")
    return True
