import streamlit as st

from hsviz.hosts.streamlit.page import show_stage

show_stage("lifts")

st.markdown(
    """
#### What a lift is

A **lift** gives each point extra coordinates, computed from the ones it has, so that a flat boundary in
the larger space is a curved one in the plane. The **sphere lift** adds the single coordinate x² + y².
These topics set it beside its alternatives and show where it fails. They follow the remarks in Yaakov
Stein's *Hyperplane Training of a Hypersphere Classifier*.

**Polar map** works on your own points. The other topics bring their own, and leave your drawing as it is.
"""
)
