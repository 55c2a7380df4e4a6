import streamlit as st

from hsviz.hosts.streamlit.page import show_stage

show_stage("lab")

st.markdown(
    """
#### What you are looking at

A linear classifier can only draw a straight line. Give each point a third coordinate, its height
z = x² + y², and the points climb onto a bowl. The classifier now draws a *plane*. The plane cuts the bowl
in an ellipse, and the shadow of that ellipse on the floor is always a circle. So an ordinary perceptron
or SVM, with one more input, learns circles, and finds their centres by itself.

The **score** of a point is f = w₁x + w₂y + w₃(x² + y²) + b. It is called blue (t = +1) where f ≥ 0 and
orange (t = −1) elsewhere. The **perceptron** corrects one mistake at a time and stops at the first plane
that makes none. The **SVM** takes the plane with the widest **margin**, the empty slab between f = −1 and
f = +1. Only its **support vectors** hold it in place.

#### Things to try

- Drag a ringed point, then one with no ring.
- Slide **Raise** to 0 and back, with the camera **Edge-on**.
- Put an orange point among the blue ones. The marked points prove that no circle will do.
- Choose **Perceptron** and press **Play**.

The address of this page holds everything on it. Bookmark it, or send it to someone.
"""
)
