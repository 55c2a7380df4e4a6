"""The stage as a widget, for Jupyter and marimo."""
