"""The manual's examples work, its links lead somewhere, and it lists every limit."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from hsviz import limits
from hsviz.exchange.scene_file import read_scene
from hsviz.lessons.reading import read_lesson
from hsviz.state.settings import DataSettings

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
EVERY_PAGE = pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(DOCS.glob("*.md"))], ids=lambda page: page.name
)


def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text("utf-8"))


def fences(page, language):
    return [token for token in tokens(page) if token.type == "fence" and token.info == language]


def targets(page):
    """Of its links and its images."""
    inline = [child for token in tokens(page) for child in token.children or []]
    return [url for child in inline if (url := child.attrs.get("href") or child.attrs.get("src"))]


def anchors(page):
    """As GitHub makes them from the headings."""
    found = tokens(page)
    titles = [found[i + 1].content for i, token in enumerate(found) if token.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@EVERY_PAGE
def test_the_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    namespace = {}
    for block in fences(page, "python"):
        # The blank lines make a traceback give the line of the page.
        exec(compile("\n" * (block.map[0] + 1) + block.content, str(page), "exec"), namespace)


@EVERY_PAGE
def test_relative_links_resolve(page):
    def resolves(url):
        path = page.parent / unquote(url.path) if url.path else page
        return path.exists() and (not url.fragment or unquote(url.fragment) in anchors(path))

    relative = [url for url in map(urlsplit, targets(page)) if not url.scheme]
    assert [url.geturl() for url in relative if not resolves(url)] == []


def test_the_example_lesson_is_read():
    (example,) = fences(DOCS / "teaching.md", "markdown")
    first, second, third = read_lesson("first-circle", example.content).steps
    assert first.address == "first-circle/no-line-will-do"
    assert (first.scene[DataSettings].lift, second.scene[DataSettings].lift) == ("none", "sphere")
    assert first.scene.fingerprint == second.scene.fingerprint
    assert third.exercise


def test_the_example_scene_file_opens():
    (example,) = fences(DOCS / "formats.md", "json")
    page, scene, _ = read_scene(example.content.encode())
    assert (page, len(scene.rows)) == ("svm", 3)


def test_every_limit_is_listed():
    text = (DOCS / "formats.md").read_text("utf-8")
    assert [name for name in vars(limits) if name.isupper() and f"`{name}`" not in text] == []
