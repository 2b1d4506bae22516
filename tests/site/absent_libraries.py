"""A pytest plugin for Pyodide, which has no SciPy or Matplotlib here.

Either can be imported, and a test runs until it takes something from one. There it is skipped.
"""

import json
import sys
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType

import pytest

ABSENT = ("matplotlib", "scipy")

outcomes: dict[str, str] = {}  # for each test: passed, failed, or why it was skipped


class StandIn(ModuleType):
    def __getattr__(self, name: str) -> object:
        if name.startswith("_"):  # pytest and Hypothesis look every module over
            raise AttributeError(name)
        library = self.__name__.partition(".")[0]
        pytest.skip(f"uses {library}", allow_module_level=True)


class Importer:
    def find_spec(self, name: str, *where: object) -> ModuleSpec | None:
        absent = name.partition(".")[0] in ABSENT
        return ModuleSpec(name, self, is_package=True) if absent else None

    def create_module(self, spec: ModuleSpec) -> StandIn:
        return StandIn(spec.name)

    def exec_module(self, module: StandIn) -> None:
        pass


def pytest_configure() -> None:
    sys.meta_path.insert(0, Importer())


def pytest_runtest_logreport(report: pytest.TestReport) -> None:
    if report.skipped:
        outcomes[report.nodeid] = report.longrepr[2].removeprefix("Skipped: ")
    elif report.failed or report.when == "call":
        outcomes[report.nodeid] = report.outcome


def pytest_sessionfinish() -> None:
    Path("outcomes.json").write_text(json.dumps(outcomes), encoding="utf-8")
