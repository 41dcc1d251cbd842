"""The core on the very Python, and the trimmed library, that the site ships."""

import re
import subprocess
from pathlib import Path

from rollbook.site import wasm

ROOT = Path(__file__).parents[2]

# Exact answers and frozen links. Their helpers import two native tools, but do not use them.
CORE = ["tests/dice/test_examples.py", "tests/games/test_examples.py", "tests/links/test_frozen.py"]


def run(command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


def test_every_module_imports_and_late_imports_are_there(monkeypatch):
    monkeypatch.chdir(ROOT)
    assert run(wasm.command(ROOT / "tests/site/in_pyodide.py", tools=False)) == "all well\n"


def test_the_cores_own_tests_pass_there(monkeypatch, tmp_path):
    monkeypatch.chdir(ROOT)
    script = tmp_path / "run_tests.py"
    script.write_text(
        "import os, sys, pytest, unittest.mock\n"
        "for native in ('hypothesis', 'playwright', 'playwright.sync_api'):\n"
        "    sys.modules[native] = unittest.mock.MagicMock()\n"
        "os.environ['PYTEST_DISABLE_PLUGIN_AUTOLOAD'] = '1'\n"
        "sys.exit(pytest.main(sys.argv[1:]))\n"
    )
    options = ["-q", "--noconftest", "--capture=sys", "--assert=plain", "-p", "no:cacheprovider"]
    said = run(wasm.command(script, [*options, "-p", "no:faulthandler", *CORE]))
    assert int(re.search(r"(\d+) passed", said)[1]) > 150
