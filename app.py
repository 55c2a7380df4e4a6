"""The pages and the routes. Serve it with `hsviz`, or with `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from hsviz.stage.routes import SameOriginSockets, routes
from hsviz.ui.page import apologise, frame


def main() -> None:
    frame()
    pages = [
        st.Page("pages/lab.py", title="Lab", default=True),
        st.Page("pages/five_cases.py", title="Five cases", url_path="five-cases"),
        st.Page("pages/lifts.py", title="Lifts"),
        st.Page("pages/perceptron.py", title="Perceptron"),
        st.Page("pages/svm.py", title="SVM"),
        st.Page("pages/networks.py", title="Networks"),
    ]
    st.navigation(pages, position="top").run()


app = st.App(main, routes=routes(), middleware=[Middleware(SameOriginSockets)], on_script_error=apologise)

if __name__ == "__main__":  # as under Streamlit's AppTest
    main()
