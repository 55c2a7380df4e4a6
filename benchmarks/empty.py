"""As little as a Streamlit page can show."""

import streamlit as st

st.text("Empty")
