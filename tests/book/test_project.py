"""The promises that the README makes about checking the book and installing the package."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)


@pytest.mark.chapter("04-recursion")
def test_a_changed_digit_in_a_stored_result_fails_the_tests(tmp_path):
    notebook = json.loads((ROOT / "chapters/04-recursion.ipynb").read_text(encoding="utf-8"))
    [(place, lines)] = [
        (place, output["text"])
        for place, cell in enumerate(notebook["cells"])
        for output in cell.get("outputs", [])
        if "0.26988\n" in output.get("text", [])
    ]
    lines[lines.index("0.26988\n")] = "0.26987\n"
    del notebook["cells"][place + 1 :]
    code_cells = sum(cell["cell_type"] == "code" for cell in notebook["cells"])
    changed = tmp_path / "changed.ipynb"
    changed.write_text(json.dumps(notebook), encoding="utf-8")

    settings = ["-c", "pyproject.toml", "-p", "no:cacheprovider"]
    result = run(sys.executable, "-m", "pytest", *settings, changed, cwd=ROOT)
    assert re.findall(r"(?m)^FAILED .*::Cell (\d+)", result.stdout) == [str(code_cells - 1)]
    assert "0.26987" in result.stdout


def test_the_package_installs_and_works_outside_the_checkout(tmp_path):
    source, target = tmp_path / "source", tmp_path / "installed"
    shutil.copytree(ROOT / "lib", source / "lib", ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copytree(ROOT / "exercises", source / "exercises")
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)

    pip = [sys.executable, "-m", "pip", "--quiet"]
    offline = ["--no-deps", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, "wheel", *offline, "-w", tmp_path, source], check=True)
    [wheel] = tmp_path.glob("dicebook-*-py3-none-any.whl")
    subprocess.run([*pip, "install", *offline, "--target", target, wheel], check=True)

    program = (
        "import dicebook; from dicebook.exercises import check; print(dicebook.__file__);"
        "print(dicebook.dice('2d6').p(7), check('4.1', '340/361').correct)"
    )
    where, answers = run(sys.executable, "-c", program, cwd=target).stdout.splitlines()
    assert Path(where).resolve().is_relative_to(target.resolve())
    assert answers == "1/6 True"
    assert (target / "dicebook/py.typed").is_file()
    assert [path.name for path in target.iterdir() if path.suffix != ".dist-info"] == ["dicebook"]


def test_conda_installs_the_versions_that_make_does():
    *from_conda, from_pip = yaml.safe_load((ROOT / "environment.yml").read_bytes())["dependencies"]
    assert [each.partition(">")[0] for each in from_conda] == ["python", "pip"]
    assert from_pip["pip"] == ["--requirement requirements.txt", "--editable ."]
