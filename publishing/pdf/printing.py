"""Lay the built site out for paper in Chromium, and print it."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

from playwright.sync_api import Browser, Page
from pypdf import PdfReader

from publishing import chromium
from publishing.pdf import one_page, page_breaks

# Code wraps, but a table or a formula that is wider than the paper has to be made smaller.
SHRINK_TO_FIT = """async () => {
    await MathJax.startup.promise;
    await document.fonts.ready;
    for (const box of document.querySelectorAll("div:has(> table), div.math")) {
        const scale = box.clientWidth / box.scrollWidth;
        if (scale < 1) box.firstElementChild.style.zoom = 0.97 * scale;
    }
}"""
NUMBER_CONTENTS = """numbers => document.querySelectorAll("nav a").forEach(link => {
    link.querySelector(".number").textContent = numbers[link.hash.slice(1)];
})"""


@contextmanager
def lay_out(browser: Browser, site: Path) -> Iterator[Page]:
    """Open the book that is built in `site` as one page, typeset for paper."""
    html = one_page.join(site)
    with chromium.serve(site) as url, browser.new_page() as page:
        address = f"{url}chapters/whole-book.html"
        page.route(address, lambda route: route.fulfill(body=html, content_type="text/html"))
        page.emulate_media(media="print")
        page.goto(address, timeout=300_000)
        page.evaluate(SHRINK_TO_FIT)
        yield page


def print_book(page: Page) -> bytes:
    """Print twice, since only a first printing can tell where each chapter starts and ends."""
    marks = page_breaks.mark(page)
    draft = PdfReader(BytesIO(page.pdf(prefer_css_page_size=True)))
    numbers = {
        name.removeprefix("/"): index + 1
        for name, place in draft.named_destinations.items()
        if (index := draft.get_destination_page_number(place)) is not None
    }
    page.evaluate(NUMBER_CONTENTS, numbers)
    page_breaks.rejoin(page, marks, numbers, len(draft.pages))
    return page.pdf(prefer_css_page_size=True, outline=True, tagged=True)
