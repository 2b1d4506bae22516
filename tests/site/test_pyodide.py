"""The package's own tests, run by the browser's 32-bit Python, with Node as its host.

Every test in tests/unit must pass there, with two exceptions. A test that calls
`pytest.importorskip` for SciPy or Matplotlib stops when it really uses that library, and the
modules in LEFT_OUT are not run.
"""

import ast
import json
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import local_pyodide
import pytest

from publishing import ROOT
from publishing.wheels import pack_dicebook, pack_installed

UNIT = "tests/unit"
# Each module that cannot be imported there, and the library that it imports at its top.
LEFT_OUT = {"test_sliders.py": "matplotlib"}
ALLOWED = {"passed", "uses scipy", "uses matplotlib"}

TEST_TOOLS = (
    "hypothesis icepool iniconfig packaging pluggy pygments pytest sortedcontainers".split()
)
SELECTION = [UNIT, *(f"--ignore={UNIT}/{module}" for module in LEFT_OUT)]
HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def wheels(node_modules, tmp_path_factory):
    if not shutil.which("node"):
        pytest.skip("Node is needed to run Pyodide, and is not on PATH.")
    lock = local_pyodide.read_lock(node_modules)
    libraries = local_pyodide.versions(lock, ["charset-normalizer", "mpmath", "numpy"])
    folder = tmp_path_factory.mktemp("wheels")
    for wheel in local_pyodide.fetch(
        lock, libraries | {n: version(n) for n in TEST_TOOLS}
    ).values():
        shutil.copy(wheel, folder)
    pack_dicebook(folder)
    pack_installed("lark", folder)
    return folder


def run_in_pyodide(node_modules, wheels, folder, *selection):
    """Run pytest in `folder`, and return the process and what became of each test."""
    shutil.copytree(wheels, folder / "wheels")
    shutil.copy(HERE / "only_needed_skips.py", folder)
    (folder / "pytest.ini").write_text("[pytest]\npythonpath = .\n")
    run = subprocess.run(
        ["node", HERE / "pytest_in_pyodide.mjs", node_modules / "pyodide", folder, *selection]
        + ["-q", "--tb=short", "--capture=sys", "-p", "no:faulthandler", "-p", "only_needed_skips"]
        + ["--disable-plugin-autoload"],
        capture_output=True,
        text=True,
    )
    report = folder / "outcomes.json"
    assert report.is_file(), (run.stdout + run.stderr)[-8000:]
    return run, json.loads(report.read_text(encoding="utf-8"))


def collected_here():
    command = [sys.executable, "-m", "pytest", "--collect-only", "-q", "-p", "no:cacheprovider"]
    run = subprocess.run(command + SELECTION, cwd=ROOT, capture_output=True, text=True, check=True)
    return {line for line in run.stdout.splitlines() if line.startswith(UNIT) and "::" in line}


@pytest.mark.browser
def test_the_package_passes_its_tests_inside_pyodide(node_modules, wheels, tmp_path):
    shutil.copytree(ROOT / UNIT, tmp_path / UNIT, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "tests/conftest.py", tmp_path / "tests")

    run, outcomes = run_in_pyodide(node_modules, wheels, tmp_path, *SELECTION)
    assert run.returncode == 0, (run.stdout + run.stderr)[-8000:]
    assert {test: outcome for test, outcome in outcomes.items() if outcome not in ALLOWED} == {}
    assert set(outcomes) == collected_here()

    modules = {path.name for path in (ROOT / UNIT).rglob("test_*.py")}
    passed = [test for test, outcome in outcomes.items() if outcome == "passed"]
    assert modules - {Path(test.partition("::")[0]).name for test in passed} == set(LEFT_OUT)


@pytest.mark.parametrize(("module", "library"), LEFT_OUT.items())
def test_a_module_is_left_out_only_for_a_library_that_it_imports(module, library):
    statements = ast.parse((ROOT / UNIT / module).read_text(encoding="utf-8")).body
    assert library in local_pyodide.libraries_imported(statements) & set(local_pyodide.EMPTY)


SAMPLE = """
import pytest

def test_needless():
    pytest.importorskip("scipy")

@pytest.fixture(scope="module")
def scipy():
    pytest.importorskip("scipy")

def test_imported(scipy):
    import scipy.stats

def test_imported_again(scipy):
    import scipy.stats

def test_undeclared():
    import scipy.stats

def test_used():
    pytest.importorskip("matplotlib").use("agg")

def test_wrong_before_it_is_used():
    stats = pytest.importorskip("scipy.stats")
    assert 1 == 2
    stats.norm

def test_excused():
    pytest.skip("no scipy")
"""


@pytest.mark.browser
def test_a_skip_is_allowed_only_if_it_is_declared_and_needed(node_modules, wheels, tmp_path):
    (tmp_path / "test_sample.py").write_text(SAMPLE)
    _, outcomes = run_in_pyodide(node_modules, wheels, tmp_path, "test_sample.py")
    assert {test.partition("::test_")[2]: outcome for test, outcome in outcomes.items()} == {
        "needless": "passed",
        "imported": "uses scipy",
        "imported_again": "uses scipy",
        "undeclared": "failed",
        "used": "uses matplotlib",
        "wrong_before_it_is_used": "failed",
        "excused": "no scipy",
    }
