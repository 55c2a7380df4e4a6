"""The stage as a Streamlit component. It also carries questions and answers while the live socket is shut."""

import streamlit as st

from hsviz.hosts.streamlit.routes import page_path, script_path
from hsviz.hosts.streamlit.socket import FITS
from hsviz.protocol.connection import Connection

KEY = "stage"

# At an unknown path Streamlit serves its own page, without the stage's script. Firefox would ignore an
# import map that is added so late, so the page is loaded again at its proper path.
_LOADER = """
export default async function (component) {
  const { script: src, path } = component.data;
  if (!globalThis.hsviz) {
    const opened = new URL(performance.getEntriesByType("navigation")[0].name);
    if (![path, `${path}/`].includes(opened.pathname)) {
      history.replaceState(null, "", path + opened.search + (location.hash || opened.hash));
      return location.reload();
    }
    await (globalThis.hsvizLoading ??= new Promise((onload) =>
      document.head.append(Object.assign(document.createElement("script"), { src, onload })),
    ));
  }
  (await globalThis.hsviz.host).mount(component);
}
"""


def _answer() -> bool:
    """Answer the stage's question, if it has a new one. Returns whether it had."""
    question, answer = (st.session_state.get(KEY) or {}).get("question"), st.session_state.get("answer")
    if not question or (answer and answer[0] == question["id"]):
        return False
    connection = st.session_state.setdefault("connection", Connection(FITS))
    st.session_state["answer"] = question["id"], connection.answer(question["text"])
    return True


def _on_go() -> None:
    st.session_state["go"] = st.session_state[KEY].get("go")


def stage(page: str) -> str | None:
    """Show the stage with the pictures of a page in `hsviz.catalogue`. Returns any page that it asks for."""
    _answer()
    component = st.components.v2.component("hsviz_stage", js=_LOADER, isolate_styles=False)
    component(
        key=KEY,
        data={
            "page": page,
            "path": page_path(page),
            "script": script_path(),
            "answer": st.session_state.get("answer"),
        },
        on_question_change=lambda: None,
        on_go_change=_on_go,
    )
    # A restarted server learns the component's state only by showing the component.
    if _answer():
        st.rerun()
    return st.session_state.pop("go", None)
