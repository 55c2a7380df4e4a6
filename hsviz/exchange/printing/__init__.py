"""Figures for print. One painter writes SVG, and libraries turn that into PDF, PNG and GIF."""
