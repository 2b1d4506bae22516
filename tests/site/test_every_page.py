"""What must hold on every page. Each is loaded once, on a phone 360 pixels wide."""

import pytest
from page_layout import SETTLE, small_controls, unfold

from publishing import ROOT, contents

pytestmark = pytest.mark.browser

FILES = [page.relative_to(ROOT).with_suffix("").as_posix() for page in contents.read().pages]
PATHS = [f"{file}.html" for file in FILES] + ["search.html?q=dragon"]

# The theme hides some overflow, so look for what is cut off as well as for a page that scrolls.
TOO_WIDE = """() => {
    const edge = document.documentElement.clientWidth + 1;
    const wide = [...document.querySelectorAll("main *:not([tabindex='0'] *, mjx-container *)")]
        .filter(box => box.getBoundingClientRect().right > edge)
        .filter(box => box.checkVisibility({visibilityProperty: true}))
        .map(box => box.outerHTML.slice(0, 150));
    return document.documentElement.scrollWidth > edge ? ["the page", ...wide] : wide;
}"""
SCROLLING = """() => [...document.querySelectorAll(".cell_output, .cell_output *")]
    .filter(box => getComputedStyle(box).overflowX === "auto" && box.scrollWidth > box.clientWidth)
    .map(box => box.innerText.slice(0, 100))"""
# A sentence may wrap, but not inside a number. Text that is padded into columns may not wrap.
BADLY_WRAPPED = r"""() => [...document.querySelectorAll(".cell_output :is(pre, p, td)")]
    .flatMap(box => {
        const whole = box.matches("pre") && box.textContent.includes("  ") ? /.+/g : /\d\S*\d/g;
        const texts = document.createTreeWalker(box, NodeFilter.SHOW_TEXT), broken = [];
        while (texts.nextNode()) {
            for (const {0: piece, index} of texts.currentNode.data.matchAll(whole)) {
                const range = new Range();
                range.setStart(texts.currentNode, index);
                range.setEnd(texts.currentNode, index + piece.length);
                const lines = new Set([...range.getClientRects()].map(part => part.top));
                if (lines.size > 1) broken.push(piece);
            }
        }
        return broken;
    })"""
OUT_OF_REACH = """() => [...document.querySelectorAll("article :is(div, pre, span.math, table)")]
    .filter(box => box.scrollWidth > box.clientWidth + 1 && box.tabIndex < 0)
    .filter(box => ["auto", "scroll"].includes(getComputedStyle(box).overflowX))
    .map(box => box.outerHTML.slice(0, 150))"""


@pytest.fixture(scope="module", params=PATHS)
def page(request, open_page):
    """The page with all its folds open. `too_wide_when_folded` was measured before that."""
    with open_page(request.param, phone=True, typeset=True) as page:
        if "search" in request.param:
            page.locator("#search-results li").first.wait_for()
        page.evaluate(SETTLE)
        page.too_wide_when_folded = page.evaluate(TOO_WIDE)
        unfold(page)
        yield page


def test_the_mathematics_is_typeset(page):
    assert page.locator(".math:not(:has(mjx-math))").all_text_contents() == []
    assert page.locator("mjx-merror").all_text_contents() == []
    # MathJax reports no error for a command that it does not know, but prints it in red.
    assert page.locator("mjx-assistive-mml [mathcolor=red]").all_text_contents() == []
    assert page.locator("mjx-container:not(:has(math))").count() == 0, "nothing for a screen reader"
    assert page.locator("article p", has_text="$$").all_text_contents() == []


def test_nothing_sticks_out(page):
    assert page.too_wide_when_folded == []
    assert page.evaluate(TOO_WIDE) == []


def test_results_fit_with_no_number_or_column_broken(page):
    assert page.evaluate(SCROLLING) == []
    assert page.evaluate(BADLY_WRAPPED) == []


def test_whatever_scrolls_can_be_reached_by_keyboard(page):
    assert page.evaluate(OUT_OF_REACH) == []


def test_controls_are_44_pixels_each_way(page):
    assert small_controls(page.locator("body")) == []


def test_no_script_or_request_fails_and_none_leaves_the_site(page):
    assert page.problems == []
