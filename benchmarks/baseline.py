"""The baseline: a plain Streamlit page that refits `SVC` and redraws two Plotly charts at each click."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from sklearn.svm import SVC

from hsviz.data.presets import preset
from hsviz.geometry.frame import Frame
from hsviz.geometry.lifts import LIFTS

if st.button("Add a point"):
    st.session_state["added"] = st.session_state.get("added", 0) + 1
rows = preset("ring", 200 + st.session_state.get("added", 0), 0.02, 1)
lifted, grid = LIFTS["sphere"](rows[:, :2]), Frame().grid(40)
model = SVC(kernel="linear", C=100).fit(lifted, rows[:, 2])
scores = model.decision_function(LIFTS["sphere"](grid.reshape(-1, 2))).reshape(40, 40)
(w1, w2, w3), x, y = model.coef_[0], grid[..., 0], grid[..., 1]

flat = [
    go.Scatter(x=rows[:, 0], y=rows[:, 1], mode="markers", marker_color=rows[:, 2]),
    go.Contour(x=x[0], y=y[:, 0], z=scores, contours={"start": -1, "end": 1, "size": 1}),
]
solid = [
    go.Scatter3d(x=lifted[:, 0], y=lifted[:, 1], z=lifted[:, 2], mode="markers", marker_color=rows[:, 2]),
    go.Surface(x=x, y=y, z=x**2 + y**2, opacity=0.4),
    go.Surface(x=x, y=y, z=np.clip(-(w1 * x + w2 * y + model.intercept_[0]) / w3, -1, 3), opacity=0.4),
]
for column, traces in zip(st.columns(2), (flat, solid), strict=True):
    column.plotly_chart(go.Figure(traces), config={"showSendToCloud": False})
