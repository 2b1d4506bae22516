"""Imports in the package point one way, and only a die reads its own private weights."""

import ast
from functools import cache
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import dicebook

ROOT = Path(dicebook.__file__).parent
MODULES = {
    ".".join(path.relative_to(ROOT.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in ROOT.rglob("*.py")
}


def imports(source, package):
    """The package's modules that some source imports, even in a function or only for typing."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name in MODULES)
        elif isinstance(node, ast.ImportFrom):
            origin = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                name = f"{origin}.{alias.name}"
                if name in MODULES or origin in MODULES:
                    yield name if name in MODULES else origin


@cache
def graph():
    """What each module imports."""
    found = {}
    for name, path in MODULES.items():
        package = name if path.stem == "__init__" else name.rpartition(".")[0]
        found[name] = set(imports(path.read_text(encoding="utf-8"), package))
    return found


def test_no_module_imports_itself_by_way_of_others():
    order = list(TopologicalSorter(graph()).static_order())
    assert order.index("dicebook._sums") < order.index("dicebook.die") < order.index("dicebook")


@pytest.mark.parametrize(
    "source",
    [
        "from .die import Die",
        "if TYPE_CHECKING:\n    from .race import Race",
        "def later():\n    from . import markov",
        "def later():\n    import dicebook.die",
        "from dicebook import Die",
    ],
)
def test_a_circle_is_found_wherever_its_import_is_written(source):
    with pytest.raises(CycleError):
        TopologicalSorter(graph() | {"dicebook._tables": imports(source, "dicebook")}).prepare()


def test_only_a_die_reads_its_private_weights():
    readers = [
        name
        for name, path in MODULES.items()
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Attribute) and node.attr in ("_weights", "_total")
    ]
    assert set(readers) == {"dicebook.die"}
