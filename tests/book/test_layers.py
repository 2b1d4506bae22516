"""Imports in the package point one way, and only a die reads its own private weights."""

import ast
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import dicebook

ROOT = Path(dicebook.__file__).parent
MODULES = {
    ".".join(path.relative_to(ROOT.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in ROOT.rglob("*.py")
}


def imports(module):
    """The package's modules that this one imports as it loads."""
    path = MODULES[module]
    package = module if path.stem == "__init__" else module.rpartition(".")[0]
    for node in ast.parse(path.read_text(encoding="utf-8")).body:
        if isinstance(node, ast.ImportFrom) and node.level:
            source = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                yield name if (name := f"{source}.{alias.name}") in MODULES else source


def test_no_module_imports_itself_by_way_of_others():
    order = list(TopologicalSorter({name: set(imports(name)) for name in MODULES}).static_order())
    assert order.index("dicebook._engine.sums") < order.index("dicebook.die")


def test_the_engine_knows_nothing_but_a_race():
    used = {name for module in MODULES if "._engine" in module for name in imports(module)}
    assert {name for name in used if "._engine" not in name} == {"dicebook.race"}


def test_only_a_die_reads_its_private_weights():
    readers = [
        name
        for name, path in MODULES.items()
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Attribute) and node.attr in ("_weights", "_total")
    ]
    assert set(readers) == {"dicebook.die"}
