import streamlit as st

from hsviz.hosts.streamlit.page import show_stage

show_stage("svm")

st.markdown(
    """
#### From a line to a programme

A **support vector machine** chooses, among all the boundaries that separate the points, the one with the
widest **margin**. The topics above derive it in order, in the numbers of the points that you have drawn.
With a lift, x stands for the lifted point.

A **programme** is something to minimise, with **constraints** on the unknowns. A constraint is **active**
when it holds with equality. The **dual** gives each constraint a price α, and a point with α > 0 is a
**support vector**. Some texts use that name for every point on the margin; those with α = 0 get a lighter
ring here. The **KKT conditions**, after Karush, Kuhn and Tucker, hold at the optimum and nowhere else.

#### Things to try

- Press **Three points and a line**, and go through the topics with pencil and paper.
- Under **Dual**, drag a point with α = 0, and then one with α > 0.
- Choose **Overlapping blobs**, and find the C with the best held-out accuracy.
"""
)
