"""Some of the package's own tests, run by the browser's Python, with Node as its host.

That Python differs in three ways that could break the package. NumPy's integers and the sizes of
lists have 32 bits, the stack is small, and the libraries are other versions. So the tests chosen
are those of the modules that count with NumPy, recurse, or lean on a library.
"""

import json
import shutil
import subprocess
from importlib.metadata import version
from pathlib import Path

import local_pyodide
import pytest

from publishing import ROOT
from publishing.wheels import pack_dicebook, pack_installed

pytestmark = pytest.mark.browser

CHOSEN = [
    f"tests/unit/test_{module}.py"
    for module in "die race simulation markov recursion binomial fairness notation logs".split()
]
ALLOWED = {"passed", "uses scipy", "uses matplotlib"}
TEST_TOOLS = (
    "hypothesis icepool iniconfig packaging pluggy pygments pytest sortedcontainers".split()
)
HERE = Path(__file__).parent


def gather_wheels(node_modules, folder):
    lock = local_pyodide.read_lock(node_modules)
    libraries = local_pyodide.versions(lock, ["charset-normalizer", "mpmath", "numpy"])
    tools = {name: version(name) for name in TEST_TOOLS}
    folder.mkdir()
    for wheel in local_pyodide.fetch(lock, libraries | tools).values():
        shutil.copy(wheel, folder)
    pack_dicebook(folder)
    pack_installed("lark", folder)


def test_the_package_passes_its_tests_inside_pyodide(node_modules, tmp_path):
    if not shutil.which("node"):
        pytest.skip("Node is needed to run Pyodide, and is not on PATH.")
    gather_wheels(node_modules, tmp_path / "wheels")
    compiled = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "tests", tmp_path / "tests", ignore=compiled)
    shutil.copy(HERE / "absent_libraries.py", tmp_path)
    (tmp_path / "pytest.ini").write_text("[pytest]\npythonpath = . tests\n")

    run = subprocess.run(
        ["node", HERE / "pytest_in_pyodide.mjs", node_modules / "pyodide", tmp_path]
        + CHOSEN
        + ["-q", "--tb=short", "--capture=sys", "-p", "no:faulthandler", "-p", "absent_libraries"]
        + ["--disable-plugin-autoload"],
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, (run.stdout + run.stderr)[-8000:]
    outcomes = json.loads((tmp_path / "outcomes.json").read_bytes())
    assert {test: how for test, how in outcomes.items() if how not in ALLOWED} == {}
    passed = [test.partition("::")[0] for test, how in outcomes.items() if how == "passed"]
    assert set(passed) == set(CHOSEN)
