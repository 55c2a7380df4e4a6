"""The stage's own unit tests, in tests/web."""

import shutil
import subprocess
from pathlib import Path

from tests.support import require


def test_the_unit_tests_of_the_stage_pass():
    line = [require(shutil.which("node"), "Node.js"), "--import", "./setup.js", "--test", "*.test.js"]
    done = subprocess.run(
        line, cwd=Path(__file__).parent / "web", capture_output=True, text=True, timeout=120
    )
    assert done.returncode == 0 and "pass 0\n" not in done.stdout, done.stdout + done.stderr
