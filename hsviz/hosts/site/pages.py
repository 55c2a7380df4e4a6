"""The HTML of a site's pages. Each holds the prose of all, so that a change of page needs no request."""

from html import escape
from pathlib import Path
from string import Template
from urllib.parse import quote

from hsviz.catalogue import TITLES, path_of, prose_of
from hsviz.lessons.prose import markdown

HERE = Path(__file__).parent
PATHS = {page: path_of(page) and f"{path_of(page)}/" for page in TITLES}


def _image(name: str) -> str:
    return "data:image/svg+xml," + quote((HERE.parent / name).read_text("utf-8"))


def page_html(page: str, folder: str, first: str, fonts: str) -> bytes:
    """`folder` holds the site's other files. `first` is the page's first picture, and `fonts` is CSS."""
    root = "../" if PATHS[page] else "./"
    links = (
        f'<a href="{root}{PATHS[name]}" data-page="{name}">{escape(title)}</a>'
        for name, title in TITLES.items()
    )
    articles = (
        f'<article data-page="{name}"{"" if name == page else " hidden"}>'
        f"{markdown().render(prose_of(name)).replace('h4>', 'h2>')}</article>"
        for name in TITLES
    )
    parts = {
        "page": page,
        "title": escape(TITLES[page]),
        "folder": root + folder,
        "version": folder,
        "first": first,
        "style": fonts.replace("url(./", f"url({root}{folder}/") + (HERE / "page.css").read_text("utf-8"),
        "icon": _image("icon.svg"),
        "logo": _image("logo.svg"),
        "links": "".join(links),
        "articles": "\n".join(articles),
    }
    return Template((HERE / "page.html").read_text("utf-8")).substitute(parts).encode()
