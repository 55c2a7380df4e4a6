"""The pages and the routes. Serve it with `hsviz`, or with `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware
from threadpoolctl import threadpool_limits

from hsviz.catalogue import TITLES, path_of
from hsviz.hosts.streamlit.page import apologise, frame
from hsviz.hosts.streamlit.routes import OwnSiteOnly, routes


def main() -> None:
    frame()
    pages = [
        st.Page(f"pages/{page}.py", title=title, url_path=path_of(page) or None, default=page == "lab")
        for page, title in TITLES.items()
    ]
    st.navigation(pages, position="top").run()


threadpool_limits(1)  # the matrices are thin, and idle BLAS threads would spin on the other cores
app = st.App(main, routes=routes(), middleware=[Middleware(OwnSiteOnly)], on_script_error=apologise)

if __name__ == "__main__":  # as under Streamlit's AppTest
    main()
