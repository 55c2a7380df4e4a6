"""A short run in Firefox, and in WebKit, which is the engine of every iPhone."""

import pytest

from hsviz.state.link import read_link, write_link
from hsviz.state.view import View
from tests.browser.engines import firefox, retried, webkit
from tests.browser.harness import STAGE
from tests.support import T, scene

PRESSABLE = "document.querySelectorAll('button, header a')"


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_draw_refit_share_and_change_page(engine, server, tmp_path):
    with engine(tmp_path) as browser:

        def until(code):
            return retried(lambda: browser.evaluate(code))

        def click(element, across=0.5):
            box = until(f"{element}?.getBoundingClientRect().toJSON()")
            place = {"x": int(box["x"] + across * box["width"]), "y": int(box["y"] + box["height"] / 2)}
            presses = [{"type": name, "button": 0} for name in ("pointerDown", "pointerUp")]
            browser.mouse([{"type": "pointerMove", **place}, *presses])

        def called(name):
            return f"[...{PRESSABLE}].find((e) => e.innerText.trim() === '{name}')"

        start = scene(T, lift="none")
        browser.visit(f"{server.url}/#{write_link(start, View(start.frame))}")
        until(f"{STAGE}?.dataset.live && {STAGE}.closest('main, #root') && {STAGE}.dataset.points === '3'")
        assert browser.evaluate(f"{STAGE}.dataset.region") == "half-space"
        click("document.querySelector('[data-testid=hsviz-plane]')", 0.9)
        retried(
            lambda: (link := browser.evaluate("location.hash.slice(1)")) and len(read_link(link)[0].rows) == 4
        )
        click(called("Kernel SVM"))
        until(f"{STAGE}.dataset.region === 'curved'")
        until("!!document.querySelector('[data-drawings]') || document.body.innerText.includes('no WebGL')")
        click(called("Share"))
        assert "#scene=1." in until("document.querySelector('.hs-address code')?.textContent")
        click(called("Five cases"))
        until(f"location.pathname.includes('five-cases') && {STAGE}.dataset.region === 'ball'")
