"""The package's own tests, run by the browser's 32-bit Python, with Node as its host."""

import ast
import re
import shutil
import subprocess
from importlib.metadata import version
from pathlib import Path
from xml.etree import ElementTree

import local_pyodide
import pytest

from publishing import ROOT, lite

TEST_TOOLS = (
    "hypothesis icepool iniconfig packaging pluggy pygments pytest sortedcontainers".split()
)


def can_be_imported(module):
    statements = ast.parse(module.read_text(encoding="utf-8")).body
    return not local_pyodide.libraries_imported(statements) & {"matplotlib", "publishing", "scipy"}


@pytest.mark.browser
def test_the_package_passes_its_tests_inside_pyodide(node_modules, tmp_path):
    if not shutil.which("node"):
        pytest.skip("Node is needed to run Pyodide, and is not on PATH.")
    lock = local_pyodide.read_lock(node_modules)
    libraries = local_pyodide.versions(lock, ["charset-normalizer", "mpmath", "numpy"])
    wheels = tmp_path / "wheels"
    wheels.mkdir()
    for wheel in local_pyodide.fetch(
        lock, libraries | {n: version(n) for n in TEST_TOOLS}
    ).values():
        shutil.copy(wheel, wheels)
    lite.pack_dicebook(wheels)
    lite.pack_installed("lark", wheels)

    (tmp_path / "tests/unit").mkdir(parents=True)
    shutil.copy(ROOT / "tests/conftest.py", tmp_path / "tests")
    shutil.copy(ROOT / "tests/unit/typed_answers.json", tmp_path / "tests/unit")
    for module in filter(can_be_imported, (ROOT / "tests/unit").glob("*.py")):
        shutil.copy(module, tmp_path / "tests/unit")
    shutil.copytree(ROOT / "chapters", tmp_path / "chapters")

    script = Path(__file__).with_name("pytest_in_pyodide.mjs")
    run = subprocess.run(
        ["node", script, node_modules / "pyodide", tmp_path, "tests", "-q", "--tb=short"]
        + ["--capture=sys", "-p", "no:faulthandler", "--junitxml=report.xml"],
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, (run.stdout + run.stderr)[-8000:]

    cases = list(ElementTree.parse(tmp_path / "report.xml").iter("testcase"))
    skips = [skip for case in cases for skip in case.iter("skipped")]
    others = {s.text for s in skips if not re.search("scipy|matplotlib|subprocess", s.text)}
    assert others == set()
    assert len(skips) < len(cases) / 2
