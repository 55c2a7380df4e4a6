import streamlit as st

from hsviz.hosts.streamlit.page import show_stage

show_stage("networks")

st.markdown(
    """
#### From one circle to any shape

A **multilayer perceptron** (MLP) feeds the point to several **hidden units** and adds up their outputs. A
plain unit is on along one side of a line. An **augmented** unit also sees x² + y², so it is a plane through
the bowl and can be any of the five cases. Each purple curve is one unit of the first layer. In the diagram,
blue lines are positive weights and orange ones negative.

An **RBF network** sums Gaussian bumps. An **RCE network** keeps a set of balls, each committed to a class.
An **epoch** is one step of descent on all the training points. Hollow points are **test points**, which
training never sees. The **Bayes error** is the least that any classifier can have on a distribution.

#### Things to try

- Choose **Two islands**, and go from one unit to two. Press **Play** to watch them learn.
- Point at a unit in the diagram, or at its curve.
- Race the plain MLP against the augmented one on **Spirals**.
- On **Moons**, look at the **False alarms**, and then bound the units.
"""
)
