"""A pytest plugin for Pyodide, which has no SciPy or Matplotlib here.

`pytest.importorskip` of either no longer skips a test. It gives leave to skip, and the test runs
until it really uses that library, if it ever does. Without that leave the import fails as usual.
"""

import json
import sys
from collections.abc import Generator
from pathlib import Path
from typing import Any, NoReturn

import pytest

ABSENT = ("matplotlib", "scipy")

declared: set[str] = set()  # the libraries that the running test has asked for
by_fixture: dict[tuple[str, str], set[str]] = {}  # and each fixture, which may outlive a test
outcomes: dict[str, str] = {}
importorskip = pytest.importorskip


def skip_for(library: str) -> NoReturn:
    pytest.skip(f"uses {library}")


class StandIn:
    """What `importorskip` returns for an absent library."""

    def __init__(self, library: str) -> None:
        self.library = library

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):  # pytest and Hypothesis look fixtures over
            raise AttributeError(name)
        skip_for(self.library)


class Finder:
    @staticmethod
    def find_spec(name: str, *where: object) -> None:
        if name in declared:
            skip_for(name)


def declare(name: str, *args: Any, **options: Any) -> Any:
    library = name.partition(".")[0]
    if library not in ABSENT:
        return importorskip(name, *args, **options)
    declared.add(library)
    return StandIn(library)


def pytest_configure() -> None:
    pytest.importorskip = declare
    sys.meta_path.insert(0, Finder)


@pytest.hookimpl(wrapper=True)
def pytest_fixture_setup(fixturedef: pytest.FixtureDef[object]) -> Generator[None, object, object]:
    before = set(declared)
    try:
        return (yield)
    finally:
        if asked := declared - before:
            by_fixture[fixturedef.baseid, fixturedef.argname] = asked


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item: pytest.Function) -> Generator[None, object, object]:
    declared.clear()
    for (place, name), libraries in by_fixture.items():
        if item.nodeid.startswith(place) and name in item.fixturenames:
            declared.update(libraries)
    return (yield)


def pytest_runtest_logreport(report: pytest.TestReport) -> None:
    if hasattr(report, "wasxfail"):
        outcomes[report.nodeid] = "expected to fail"
    elif report.skipped:
        outcomes[report.nodeid] = report.longrepr[2].removeprefix("Skipped: ")
    elif report.failed or report.when == "call":
        outcomes[report.nodeid] = report.outcome


def pytest_sessionfinish() -> None:
    Path("outcomes.json").write_text(json.dumps(outcomes), encoding="utf-8")
