"""The stage: one Streamlit component, the routes that serve it, and the browser code in web/."""
