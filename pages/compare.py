from hsviz.hosts.streamlit.page import show_page

show_page("compare")
