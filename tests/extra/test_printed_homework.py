"""Where the pages break when Chromium prints the homework and its key."""

import io
import re

import pytest
from pypdf import PdfReader

from publishing.teach import homework, papers

pytestmark = pytest.mark.browser


def test_each_homework_sheet_starts_a_page_and_no_problem_is_cut_in_two(tmp_path, visit):
    made = homework.assign(students=3, seed=1, lessons=homework.LESSONS)
    for name, content in {"key": papers.key(made), "sheets": papers.sheets(made)}.items():
        (tmp_path / f"{name}.html").write_bytes(content)
        page = visit(tmp_path / f"{name}.html")
    for paper in ("A4", "Letter"):
        printed = [
            each.extract_text() for each in PdfReader(io.BytesIO(page.pdf(format=paper))).pages
        ]
        owners = [set(re.findall(r"sheet\s+(\d+)", text)) for text in printed]
        assert all(len(owner) == 1 for owner in owners)
        assert set.union(*owners) == {"1", "2", "3"}
        # A problem's heading names its sheet, and its last part asks for a sentence or two.
        begun = [len(re.findall(r"·\s+sheet\s+\d", text)) for text in printed]
        assert begun == [text.count("or two)") for text in printed]
        assert sum(begun) == 3 * len(homework.LESSONS)


@pytest.mark.parametrize("paper", ["Letter", "A4"])
def test_every_printed_page_of_the_key_names_its_problem(browser, paper):
    with browser.new_page() as page:
        page.set_content(papers.key(homework.assign(students=70, seed=1, lessons=[2, 4])).decode())
        pages = PdfReader(io.BytesIO(page.pdf(format=paper))).pages
    named = [set(re.findall(r"^(\d)\.\s+[A-Z]", each.extract_text(), re.M)) for each in pages]
    assert len(named) >= 4 and all(each in ({"2"}, {"4"}) for each in named)
