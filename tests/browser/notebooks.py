"""A real JupyterLab and a real marimo, each with a folder of its own, for the tests and the benchmarks."""

import json
import os
import sys

import psutil

from tests.browser.harness import STAGE, Server, Tab


class Notebooks(Server):
    def stop(self):
        """The kernels go too."""
        children = psutil.Process(self.process.pid).children(recursive=True)
        super().stop()
        for child in psutil.wait_procs(children, timeout=0)[1]:
            child.kill()


def jupyter(folder):
    """It asks no other host for news or for extensions."""
    options = [
        "--ip=127.0.0.1",
        "--no-browser",
        "--allow-root",
        "--expose-app-in-browser",
        "--IdentityProvider.token=",
        "--LabApp.news_url=",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    settings = folder / ".CONFIG" / "lab" / "user-settings" / "@jupyterlab" / "apputils-extension"
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    homes = {f"JUPYTER_{name}_DIR": str(folder / f".{name}") for name in ("CONFIG", "DATA", "RUNTIME")}
    command = [sys.executable, "-m", "jupyterlab", *options, "--port"]
    return Notebooks(
        command, health="api", cwd=folder, env=os.environ | homes | {"IPYTHONDIR": str(folder / ".ipython")}
    )


def marimo(file):
    command = [
        sys.executable,
        "-m",
        "marimo",
        "run",
        file.name,
        "--headless",
        "--host",
        "127.0.0.1",
        "--port",
    ]
    homes = {f"XDG_{name}_HOME": str(file.parent) for name in ("CONFIG", "STATE", "CACHE")}
    return Notebooks(
        command,
        health="health",
        cwd=file.parent,
        env=os.environ | homes | {"MARIMO_SERVER_SKIP_UPDATE_CHECK": "1"},
    )


def write_notebook(path, *sources):
    cells = [
        {
            "cell_type": "code",
            "id": f"c{k}",
            "metadata": {},
            "source": source,
            "outputs": [],
            "execution_count": None,
        }
        for k, source in enumerate(sources)
    ]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    path.write_text(json.dumps({"cells": cells, "metadata": kernel, "nbformat": 4, "nbformat_minor": 5}))


def open_notebook(page, server, name):
    page.goto(f"{server.url}/lab/tree/{name}")
    ready = "jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus === 'idle'"
    page.wait_for_function(f"globalThis.{ready}", timeout=60_000)


def run_cell(page, index):
    page.evaluate(
        """(index) => {
          jupyterapp.shell.currentWidget.content.activeCellIndex = index;
          return jupyterapp.commands.execute("notebook:run-cell").then(() => {});
        }""",
        index,
    )
    return page.locator(".jp-Cell").nth(index).locator(".jp-OutputArea")


def stage_in(output):
    """A tab for the widget in a cell's output, once it answers. Its `page` is the widget's frame."""
    frame = output.locator("iframe[title=hsviz]").element_handle().content_frame()
    frame.wait_for_function(f"{STAGE}?.dataset.live", timeout=60_000)
    return Tab(frame, "")
