"""The package reference: it lists every module, and what it shows works when it is copied."""

import doctest
import importlib
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest

import dicebook

PAGE = (Path(__file__).parents[2] / "chapters/package-reference.md").read_text(encoding="utf-8")
MODULES = [m.name for m in pkgutil.iter_modules(dicebook.__path__) if not m.name.startswith("_")]
DOCSTRINGS = [
    docstring
    for module in [dicebook, *(importlib.import_module(f"dicebook.{name}") for name in MODULES)]
    for docstring in doctest.DocTestFinder().find(module, globs={})
    if docstring.examples
]


def python(*arguments, cwd):
    run = subprocess.run([sys.executable, *arguments], cwd=cwd, capture_output=True, text=True)
    return run.stdout + run.stderr


@pytest.mark.parametrize("docstring", DOCSTRINGS, ids=lambda docstring: docstring.name)
def test_an_example_needs_no_name_that_it_does_not_import(docstring):
    report = []
    assert not doctest.DocTestRunner(verbose=False).run(docstring, out=report.append).failed, report


@pytest.mark.parametrize("name", MODULES)
def test_the_page_lists_everything_public(name):
    if f".. automodule:: dicebook.{name}\n" not in PAGE:
        listed = re.findall(r"\.\. auto(?:function|class):: (\w+)", PAGE)
        assert set(importlib.import_module(f"dicebook.{name}").__all__) <= set(listed)


def test_the_imports_at_the_top_of_the_page(tmp_path):
    [imports] = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    program = imports + "print(recursion.win_chance(dragon(hp=1), exact=True))"
    assert python("-c", program, cwd=tmp_path) == "18/19\n"


@pytest.mark.parametrize("name", MODULES)
def test_importing_the_package_is_enough_to_reach_a_module(name, tmp_path):
    program = (
        f"import sys, dicebook; print({name!r} in dir(dicebook), dicebook.{name}.__name__, "
        "{'scipy', 'matplotlib'} & set(sys.modules))"
    )
    assert python("-c", program, cwd=tmp_path) == f"True dicebook.{name} set()\n"


def test_a_misspelt_module_is_an_attribute_error():
    with pytest.raises(AttributeError, match="'dicebook' has no attribute 'kombat'"):
        _ = dicebook.kombat


def test_mypy_knows_every_module_and_no_other(tmp_path):
    program = "import dicebook\n" + "".join(f"dicebook.{name}\n" for name in [*MODULES, "kombat"])
    report = python("-m", "mypy", "--strict", "-c", program, cwd=tmp_path)
    [error] = re.findall("error: .*", report)
    assert 'Module has no attribute "kombat"' in error
