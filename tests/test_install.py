import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

from tests.browser.harness import HSVIZ, Server

ROOT = Path(__file__).parents[1]


def test_a_wheel_serves_the_app_from_any_folder(tmp_path, new_tab):
    site = tmp_path / "site"
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "-o", tmp_path, ROOT], check=True, capture_output=True
    )
    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--target", site, *tmp_path.glob("*.whl")]
    subprocess.run(install, check=True, capture_output=True)
    # The mark shows that it is the installed copy, with its own configuration, that is served.
    with (site / "hsviz/_app/pages/lab.py").open("a") as page:
        page.write("\nimport streamlit as st\n")
        page.write("st.write(f\"statistics: {st.get_option('browser.gatherUsageStats')}\")\n")
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}
    with Server([str(site / "bin/hsviz"), "--no-browser", "--port"], **options) as server:
        tab = new_tab(server.url).open()
        tab.page.get_by_text("statistics: False").wait_for()
        assert tab.data("region") == "ball"


def test_a_port_in_use_is_one_line(server):
    done = subprocess.run([*HSVIZ, str(server.port)], capture_output=True, text=True)
    assert done.returncode == 2 and done.stderr.count("\n") == 1 and f"port {server.port}" in done.stderr


def test_a_bare_clone_imports_and_exports(tmp_path, new_tab):
    """Its Python has the libraries but not hsviz, and Finder has left a file among the styles."""
    clone, python = tmp_path / "clone", tmp_path / "env/bin/python"
    for folder in "hsviz", "pages", ".streamlit":
        shutil.copytree(ROOT / folder, clone / folder)
    shutil.copy(ROOT / "app.py", clone)
    (next(clone.rglob("styles")) / ".DS_Store").write_bytes(b"\0\0\0\1Bud1\xff\xfe")
    venv.create(tmp_path / "env")
    (next((tmp_path / "env").rglob("site-packages")) / "libraries.pth").write_text(
        sysconfig.get_path("purelib")
    )
    assert subprocess.run([python, "-c", "import hsviz.limits"], cwd=tmp_path, capture_output=True).returncode
    assert (
        subprocess.run([python, "-m", "hsviz", "--version"], cwd=clone, capture_output=True).returncode == 0
    )
    line = [python, "-P", "-m", "streamlit", "run", "app.py", "--server.port"]
    with Server(line, cwd=clone) as server:
        tab = new_tab(server.url).open()
        tab.upload("t.csv", "x,y,t\n1,1,-1\n2,1,-1\n3,3,1\n")
        tab.wait(points=3)
        tab.press("Kernel SVM")
        tab.wait(region="curved")
        assert tab.download("Points, CSV").read_text().count("\n") == 4


def test_make_names_the_python_that_it_lacks(tmp_path):
    for name in "Makefile", "requirements.txt", "pyproject.toml":
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / ".python-version").write_text("3.99\n")
    (tools := tmp_path / "bin").mkdir()
    for name in "cat", "grep":
        (tools / name).symlink_to(shutil.which(name))
    done = subprocess.run(
        [shutil.which("make"), "run"], cwd=tmp_path, env={"PATH": str(tools)}, capture_output=True, text=True
    )
    assert done.returncode and done.stderr.startswith("hsviz needs Python 3.99: install it")
