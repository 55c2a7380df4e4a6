import os
import subprocess
import sys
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
        page.write("\nst.write(f\"statistics: {st.get_option('browser.gatherUsageStats')}\")\n")
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}
    with Server([str(site / "bin/hsviz"), "--no-browser", "--port"], **options) as server:
        tab = new_tab(server.url).open()
        tab.page.get_by_text("statistics: False").wait_for()
        assert tab.data("region") == "ball"


def test_a_port_in_use_is_one_line(server):
    done = subprocess.run([*HSVIZ, str(server.port)], capture_output=True, text=True)
    assert done.returncode == 2 and done.stderr.count("\n") == 1 and f"port {server.port}" in done.stderr
