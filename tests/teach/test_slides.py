"""What goes on a slide. tests/extra/test_decks_in_a_browser.py checks that it fits there."""

import re

import nbformat
import pytest
from bs4 import BeautifulSoup
from decks import deck_of, shown, slide
from nbformat.v4 import new_code_cell, new_markdown_cell

from publishing import ROOT, contents
from publishing.teach import slides

CHAPTERS = [path.stem for path in contents.read().chapters]


def parse(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def test_a_slide_stands_under_the_heading_of_its_own_section(tmp_path):
    deck = deck_of(
        tmp_path,
        slide(new_markdown_cell, "one\n\n## Sums\n\ntwo"),
        new_markdown_cell("not chosen\n\n## Means\n\n```python\n# a comment\n```"),
        slide(new_code_cell, "three"),
        slide(new_markdown_cell, "### Spread\n\nfour"),
        slide(new_code_cell, "drawing", shown("text/plain", "five"), tags=["hide-input"]),
        slide(new_code_cell, "layout", shown("text/plain", "six"), tags=["hide-input-on-slide"]),
        slide(new_code_cell, "nothing to show", tags=["hide-input"]),
    )
    found = [
        (section.header.text.strip(), section.select_one(".matter").text.strip())
        for section in parse(deck).select("section")
    ]
    assert found == [
        ("Title", "one"),
        ("Sums", "two"),
        ("Means", "three"),
        ("Spread", "four"),
        ("Spread", "five"),
        ("Spread", "six"),
    ]


def test_an_intro_opens_its_cells_first_slide(tmp_path):
    cells = [slide(new_markdown_cell, "one\n\n## Sums\n\ntwo"), slide(new_code_cell, "three")]
    for cell, intro in zip(cells, ["*First*", "Then"], strict=True):
        cell.metadata.slideshow["intro"] = intro
    deck = parse(deck_of(tmp_path, *cells))
    assert [each.text.split() for each in deck.select(".matter")] == [
        ["First", "one"],
        ["two"],
        ["Then", "three"],
    ]
    assert deck.select_one(".intro em").text == "First"


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_deck_has_every_marked_result_and_says_what_each_table_holds(name):
    for cell in nbformat.read(ROOT / "chapters" / f"{name}.ipynb", as_version=4).cells:
        if re.search(r"(?m)^> \*\*(Proved|Sketched|Assumed)", cell.source):
            assert slides.is_slide(cell), cell.source
        if slides.is_slide(cell) and "plots.table(" in cell.source:
            assert cell.metadata.slideshow.get("intro"), cell.source


def test_every_link_in_the_kit_leads_to_a_file_and_the_index_reaches_every_deck(teach):
    reached = set()
    for path in [teach / "index.html", *teach.glob("slides/*.html")]:
        for link in parse(path).select("a[href]:not([href^=http], [href^='#'])"):
            assert (path.parent / link["href"]).is_file(), f"{path.name}: {link}"
            reached.add(link["href"])
    assert reached >= {f"slides/{name}.html" for name in CHAPTERS}
