"""Ways to open the built site as a reader would."""

from contextlib import ExitStack, contextmanager

import pytest


@pytest.fixture(scope="module")
def open_page(browser, site_url):
    """A context manager that opens one address of the site, and waits for its mathematics.

    The page gets a list, `problems`, of its script errors and failed or outside requests.
    """
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)  # A busy computer must not fail a test.

    @contextmanager
    def opened(path, *, phone=False):
        size = {"width": 375, "height": 700} if phone else {"width": 1400, "height": 900}
        with browser.new_context(viewport=size, has_touch=phone) as context:
            page = context.new_page()
            page.problems = problems = []

            def refuse(route):
                problems.append(f"outside request: {route.request.url}")
                route.abort()

            context.route(lambda url: not url.startswith(site_url), refuse)
            page.on("pageerror", lambda error: problems.append(f"script error: {error}"))
            page.on("console", lambda line: line.type == "error" and problems.append(line.text))
            page.on("response", lambda r: r.status >= 400 and problems.append(f"missing: {r.url}"))
            page.goto(site_url + path)
            if path:
                page.evaluate("window.MathJax?.startup.promise.then(() => document.fonts.ready)")
            yield page

    return opened


@pytest.fixture
def visit(open_page):
    """Open pages for one test, which fails if any of them meets a problem."""
    pages = []
    with ExitStack() as stack:

        def go(path, **options):
            pages.append(stack.enter_context(open_page(path, **options)))
            return pages[-1]

        yield go
    assert [problem for page in pages for problem in page.problems] == []
