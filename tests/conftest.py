"""Fixtures and options for all the tests.

The package's tests also run inside Pyodide, so the publishing tools are imported only by the
fixtures that need them.
"""

from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")


class NoSkips:
    """A plugin that fails whatever would have been skipped, be it a test or a whole module."""

    @staticmethod
    def refuse(report):
        if report.skipped and not hasattr(report, "wasxfail"):
            _, _, reason = report.longrepr
            report.outcome, report.longrepr = "failed", f"{reason} (refused by --no-skips)"
        return report

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self):
        return self.refuse((yield))

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_make_collect_report(self):
        return self.refuse((yield))


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="treat a skipped test as a failure")
    parser.addoption("--figures", metavar="FOLDER", help="keep the figures of tests/book there")


def pytest_configure(config):
    if config.getoption("--no-skips"):
        config.pluginmanager.register(NoSkips())


@pytest.fixture(scope="session")
def browser():
    """Playwright's handle on the Chromium found on PATH."""
    from publishing import chromium

    executable = chromium.find()
    if executable is None:
        pytest.skip(chromium.MISSING)
    with chromium.launch(executable) as running:
        yield running


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder of a freshly built site."""
    from publishing import book

    return book.build(tmp_path_factory.mktemp("site"))


@pytest.fixture(scope="session")
def site_url(site):
    """The address of that site, which is under a sub-path and ends in a slash."""
    from publishing import chromium

    with chromium.serve(site) as url:
        yield url


@pytest.fixture(scope="session")
def node_modules():
    """The folder of the npm packages listed in package.json."""
    folder = Path(__file__).parents[1] / "node_modules"
    if not folder.is_dir():
        pytest.skip("The npm packages are missing: run `npm ci`.")
    return folder
