import streamlit as st

from hsviz.hosts.streamlit.page import show_stage

show_stage("perceptron")

st.markdown(
    """
#### The rule

A point x with label t = ±1 has the **score** f = w·x + b. The perceptron visits the points in turn. Where
t·f ≤ 0 it has made a **mistake**, and it adds t·x to w and t to b, which raises that point's t·f. A pass
through all the points is an **epoch**. It stops when it has been round them all without a mistake.

With a lift, x stands for the lifted point, and nothing else changes. The **rate** η multiplies each
update. From a zero start it only rescales the weights, so the mistakes are the same at every rate.

#### Things to try

- Press **Three points and a line**, go to the start, and predict each update before you step.
- Under **Why it stops**, switch on **Snap** and drag the blue point towards the orange ones.
- Put a blue point between two orange ones. Is it slow now, or impossible?
"""
)
