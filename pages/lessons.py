import streamlit as st

from hsviz.hosts.streamlit.page import show_stage

show_stage("lessons")

st.markdown(
    """
#### How the lessons work

Each step is a prepared scene that you can handle. A diamond marks an exercise: it is checked by computing
on what you did, so any right answer passes, and **Another one** gives a fresh one. Point at a dotted word
to have it explained. **Page Down** and **Page Up** turn the pages.

Your progress is kept in this browser and nowhere else. The lessons have a desk of their own, so your drawing
in the lab stays as you left it.
"""
)
