"""A real server and a real Chromium, for the browser tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import hsviz.catalogue  # noqa: F401 (the pages declare the settings that a link may hold)
from hsviz.geometry.frame import Frame
from hsviz.state.link import read_link, write_link
from hsviz.state.view import View

STAGE = "document.querySelector('[data-testid=hsviz-stage]')"
HSVIZ = [sys.executable, "-m", "hsviz", "--no-browser", "--port"]
BROWSERS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"]


def find_chromium(playwright):
    """The path in $CHROMIUM, a Chromium on PATH, or Playwright's own. None if there is none."""
    paths = [os.environ.get("CHROMIUM"), *map(shutil.which, BROWSERS), playwright.chromium.executable_path]
    return next((path for path in paths if path and Path(path).exists()), None)


def launch(playwright, *flags):
    path = find_chromium(playwright)
    if path is None:
        raise RuntimeError("No Chromium found. Run `make browser`, or set CHROMIUM to its path.")
    return playwright.chromium.launch(executable_path=path, args=["--enable-unsafe-swiftshader", *flags])


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(process, url, health="_stcore/health"):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(1200):
        try:
            return direct.open(f"{url}/{health}", timeout=2).close()
        except OSError:
            if process.poll() is not None:
                break
            time.sleep(0.05)
    process.kill()
    raise RuntimeError(f"{process.args} did not start.")


class Server:
    """`command` ends with the option that takes the port."""

    def __init__(self, command=HSVIZ, base="", health="_stcore/health", **options):
        self.port, self.base, self.health = free_port(), base, health
        self.command, self.options = [*command, str(self.port)], options
        self.url = f"http://127.0.0.1:{self.port}{base}"

    def start(self):
        self.process = subprocess.Popen(self.command, stdout=subprocess.DEVNULL, **self.options)
        wait_for(self.process, self.url, self.health)
        return self

    def stop(self):
        self.process.kill()
        self.process.wait()

    __enter__ = start

    def __exit__(self, *error):
        self.stop()


class Tab:
    """One browser tab, driven as a person would drive it."""

    def __init__(self, page, url):
        """`page` may be a frame, and `window` is then the page that it is in."""
        self.page, self.url, self.window = page, url, getattr(page, "page", page)
        self.stage = page.get_by_test_id("hsviz-stage")
        self.sentence = page.locator(".hs-sentence")

    def open(self, scene=None, path="", frame=None):
        frame = frame or (scene and Frame.around(scene.points))
        self.page.goto(f"{self.url}/{path}" + (f"#{write_link(scene, View(frame))}" if scene else ""))
        return self.ready()

    def ready(self):
        settled = f"{STAGE}?.dataset.live && location.hash && {STAGE}.closest('main, #root')"
        self.page.wait_for_function(settled, timeout=60_000)
        self.frame = None
        return self

    def data(self, name):
        return self.stage.get_attribute(f"data-{name}")

    def wait(self, **wanted):
        for name, value in wanted.items():
            self.page.wait_for_function(f"{STAGE}?.dataset.{name} === '{value}'")

    def wait_for_space(self):
        self.page.wait_for_selector("[data-testid=hsviz-space][data-drawings]", timeout=60_000)

    def saved(self, until=lambda scene, view: True):
        """The scene and the view in the address, once they satisfy `until`."""
        for _ in range(300):
            link = self.page.evaluate("location.hash.slice(1)")
            if link.startswith("scene=") and until(*(found := read_link(link))):
                return found
            self.page.wait_for_timeout(50)
        raise AssertionError(f"The address never caught up: {link[:80]}")

    def pixel(self, x, y):
        """Where a place is on screen, given the frame in the address when first asked."""
        frame = self.frame = self.frame or self.saved()[1].frame
        box = self.page.get_by_test_id("hsviz-plane").bounding_box()
        scale = min(box["width"], box["height"]) / (2 * frame.half)
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        return middle[0] + (x - frame.x) * scale, middle[1] - (y - frame.y) * scale

    def click(self, x, y, **options):
        self.window.mouse.click(*self.pixel(x, y), **options)

    def drag(self, start, end, release=True):
        self.window.mouse.move(*self.pixel(*start))
        self.window.mouse.down()
        self.window.mouse.move(*self.pixel(*end), steps=6)
        if release:
            self.window.mouse.up()

    def button(self, name):
        return self.stage.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            if name in ("Spray", "Relabel", "Pan", "Snap") and self.button("More tools").count():
                self.button("More tools").click()
            self.find(self.page.get_by_role("button", name=name, exact=True, include_hidden=True)).click()

    def find(self, control):
        """A control of the stage, after opening whatever it is folded under."""
        found = self.stage.locator(control).first
        found.wait_for(state="attached")
        if (shown := self.stage.locator(control).filter(visible=True)).count():
            return shown
        for fold in self.stage.locator("details:not([open])").filter(has=control).all():
            fold.locator("summary").first.click()
        return shown

    def chosen_topic(self):
        return self.stage.get_by_role("group", name="Topic").locator("[aria-pressed=true]")

    def choose(self, label, option):
        menu = self.page.get_by_role("combobox", name=label, exact=True, include_hidden=True)
        self.find(menu).select_option(label=option)

    def type(self, label, value):
        box = self.find(self.page.get_by_label(f"{label}, typed", exact=True))
        box.fill(str(value))
        box.press("Enter")

    def cell(self, name):
        """A cell of the table of points, such as "x of point 3"."""
        return self.stage.get_by_role("textbox", name=name, exact=True)

    def switch(self, label):
        self.find(self.page.get_by_role("switch", name=label, include_hidden=True)).click()

    def link(self, title):
        return self.page.locator("header").get_by_role("link", name=title, exact=True)

    def go(self, title):
        """Open another page from the navigation bar."""
        revision = int(self.data("revision"))
        self.link(title).click()
        self.page.wait_for_function(f"{STAGE}?.dataset.revision > {revision}")
        return self.ready()

    def upload(self, name, content):
        if not self.stage.get_by_role("dialog", name="Import").count():
            self.press("Import")
        data = content.encode() if isinstance(content, str) else content
        self.stage.get_by_label("Choose a file", exact=True).set_input_files(
            {"name": name, "mimeType": "text/plain", "buffer": data}
        )

    def download(self, label):
        if not self.stage.get_by_role("dialog", name="Share").count():
            self.press("Share")
        with self.page.expect_download(timeout=60_000) as download:
            self.press(label)
        return Path(download.value.path())

    def readout(self, label):
        return self.stage.locator(f"dt:text-is('{label}') + dd")
