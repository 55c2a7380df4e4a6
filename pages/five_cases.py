import streamlit as st

from hsviz.hosts.streamlit.page import show_stage

show_stage("five_cases")

st.markdown(
    """
#### You are the perceptron

The unit calls a point positive when a₁x + a₂y + a₃(x² + y²) ≥ θ. In three dimensions that is one side of
a plane, and the region is the shadow of the part of the bowl on that side. Stein's theorem says that the
shadow can take only five forms. In the symbols of the training pages, w = (a₁, a₂, a₃) and b = −θ.

On the map, the curve is where the plane just touches the bowl. Four of the cases fill areas. The
half-plane has only the line a₃ = 0, so a learner almost never lands on it: it is a circle of infinite
radius, passed on the way from a disc to the outside of one.

#### Things to try

- Slide **a₃** through zero, or press **Play** for a tour of all five cases.
- From a disc, slide **θ** up to its second notch. The plane touches the bowl, and one point is left.
- Drag the circle's centre and its rim. Every circle has a plane: that is the converse of the lemma.
- Switch on **The lab's points**, and bring the errors to zero by hand.
"""
)
