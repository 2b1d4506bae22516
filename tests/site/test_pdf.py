"""The whole book as a PDF."""

import json
import re
from io import BytesIO

import pytest
from pypdf import PdfReader

from publishing import ROOT, contents, pdf

pytestmark = pytest.mark.browser

PAGES = dict(list(contents.read().pages.items())[1:])  # after the preface, each with its part

CUT_OFF = """() => [...document.querySelectorAll("pre, table, mjx-math, img, dt, div.math")]
    .filter(box => box.checkVisibility())
    .filter(box => box.getBoundingClientRect().right > document.body.clientWidth + 1
        || box.matches("pre") && box.scrollWidth > box.clientWidth + 1)
    .map(box => box.outerHTML.slice(0, 150))"""


def title_of(source):
    return re.search(r'# ([^"\\\n]+)', source.read_text(encoding="utf-8"))[1]


def letters(text):
    """Text without its spaces, which a PDF does not keep faithfully."""
    return "".join(text.split())


@pytest.fixture(scope="module")
def page(browser, site):
    with pdf.lay_out(browser, site) as page:
        yield page


@pytest.fixture(scope="module")
def book(page):
    return PdfReader(BytesIO(pdf.print_book(page)))


@pytest.fixture(scope="module")
def starts(book):
    """The index of the page to which each main bookmark leads."""
    marks = [mark for mark in book.outline if not isinstance(mark, list)]
    return {mark.title: book.get_destination_page_number(mark) for mark in marks}


def pages_of(title, book, starts):
    end = min((start for start in starts.values() if start > starts[title]), default=None)
    return book.pages[starts[title] : end]


def test_there_is_a_title_page_and_a_bookmark_for_every_chapter(book, starts):
    assert book.metadata.title == "Probability with Dice"
    assert letters(book.pages[0].extract_text()).startswith("ProbabilitywithDice")
    assert list(starts) == ["Contents", "Preface", *map(title_of, PAGES)]


def test_each_chapter_heads_a_numbered_page_that_the_contents_give(book, starts):
    listed = letters(book.pages[starts["Contents"]].extract_text())
    for source, part in PAGES.items():
        title = title_of(source)
        number = starts[title] + 1
        margins = f"Probability with Dice {title} {number}"
        opening = letters(margins + part.upper() + title)
        assert letters(book.pages[number - 1].extract_text()).startswith(opening)
        assert letters(f"{title} {number}") in listed


@pytest.mark.chapter("04-recursion")
def test_a_chapter_is_printed_with_its_code_hints_and_solutions(book, starts):
    pages = pages_of("4. Recursion", book, starts)
    text = letters("".join(page.extract_text() for page in pages))
    cells = json.loads((ROOT / "chapters/04-recursion.ipynb").read_bytes())["cells"]
    for cell in cells:
        tags = cell["metadata"].get("tags", [])
        if cell["cell_type"] == "code" and not {"hide-input", "answer"}.intersection(tags):
            assert [line for line in cell["source"] if letters(line) not in text] == []
    assert text.count("Hint") == "".join(map(str, cells)).count("<summary>Hint")
    assert "Showthecode" not in text


@pytest.mark.chapter("table-reference")
def test_the_table_reference_fills_one_page(book, starts):
    assert len(pages_of("Odds for the table", book, starts)) == 1


def test_nothing_is_cut_off_or_left_as_tex(page):
    assert page.evaluate(CUT_OFF) == []
    assert page.locator(".math:not(:has(mjx-math))").count() == 0


def test_solutions_are_open_and_each_slider_is_one_still(page):
    assert page.locator(".solution > details:not([open])").count() == 0
    assert page.locator("input:visible, button:visible").count() == 0
    stills = page.locator(".dicebook-slider img:visible")
    assert stills.count() == page.locator(".dicebook-slider").count() > 0


def test_links_lead_to_places_in_the_book(page):
    dead = page.locator("a:not([href^='http'])").evaluate_all(
        "all => all.map(a => a.hash).filter(hash => !document.getElementById(hash.slice(1)))"
    )
    assert dead == []
