"""The other tests trust `open_page` to notice problems, and to forget the test before."""

import pytest

pytestmark = pytest.mark.browser

PAGE = "search.html"
STATE = """[localStorage.note, sessionStorage.note, window.note, innerWidth,
    matchMedia("print").matches, matchMedia("(prefers-color-scheme: dark)").matches]"""


def test_errors_and_missing_or_outside_requests_are_problems(open_page, site_url):
    outside = site_url.replace("/dice/", "/elsewhere")
    with open_page(PAGE) as page:
        for address in (f"{site_url}lost", outside):
            with page.expect_response(address):
                page.evaluate("address => fetch(address)", address)
        with page.expect_event("pageerror"):
            page.add_script_tag(content="console.error('logged'); throw Error('thrown')")
        assert set(page.problems) >= {
            f"missing: {site_url}lost",
            f"outside request: {outside}",
            "script error: thrown",
            "logged",
        }


def test_a_tab_that_is_used_again_starts_afresh(open_page):
    with open_page(PAGE) as first:
        fresh = first.evaluate(STATE)
        first.evaluate("localStorage.note = sessionStorage.note = window.note = 'left'")
        first.evaluate("console.error('left')")
        first.set_viewport_size({"width": 500, "height": 500})
        first.emulate_media(media="print", color_scheme="dark")
    with open_page(PAGE) as second:
        assert second is first
        assert second.evaluate(STATE) == fresh == [None, None, None, 1400, False, False]
        assert second.problems == []
