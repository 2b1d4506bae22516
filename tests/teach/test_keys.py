"""The key as a spreadsheet and on paper, and what it accepts."""

import csv
import io
import re
from fractions import Fraction

from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from exercises import Part
from publishing.teach import homework, marking, papers, spreadsheets
from publishing.teach.people import Student


def passes(part, reply):
    """As a spreadsheet would decide it, in floating point."""
    return abs(reply - float(marking.answer(part))) <= float(marking.tolerance(part))


@given(st.floats(1, 10**6), st.integers(1, 6), st.sampled_from([1, -1]))
def test_the_rounded_answer_and_finer_ones_pass_but_not_its_neighbours(units, places, sign):
    exact = sign * units / 10**places
    part, rounded = Part("", exact, places, ""), round(exact, places)
    assert all(passes(part, round(exact, places + more)) for more in range(8))
    assert not any(passes(part, x) for x in (0, rounded + 0.1**places, rounded - 0.1**places))


def test_a_whole_number_is_exact_unless_it_was_rounded():
    assert not passes(Part("", Fraction(35), 0, ""), 35.01)
    assert [passes(Part("", 35.4, 0, ""), x) for x in (35, 35.4, 36)] == [True, True, False]


def test_slack_admits_a_fair_method_but_never_zero():
    table = Part("", 0.18449, 3, "", slack=0.0021)
    assert [passes(table, x) for x in (0.182, 0.18659, 0.187, 0.188)] == [True, True, True, False]
    small = Part("", 0.002, 3, "", slack=0.004)
    assert [passes(small, x) for x in (0, 0.001, 0.003)] == [False, True, True]


def test_the_spreadsheet_answers_each_sheet_and_its_marks_are_the_sheets(crates):
    made = homework.assign(students=3, seed=4, lessons=[1])
    data, sheets = spreadsheets.key(made), BeautifulSoup(papers.sheets(made), "html.parser")
    assert data.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert len(rows) == 18
    for number, sheet in enumerate(sheets.select("article"), start=1):
        n = int(re.search(r"Take (\d+)", sheet.text)[1])
        own = [list(row.values())[-4:] for row in rows if row["student"] == f"sheet {number}"]
        assert own == [
            ["a", f"{n / 7:.3f}", "0.0006", "3"],
            ["b", f"{n / 3:.1f}", "0.06", "0"],
            ["c", ["yes", "no"][n % 2], "", "1"],
            ["d", f"-{2 * n}", "0", "2"],
            ["e", f"{1 / n:.5f}", "0.000006", "2"],
            ["f", "in words", "", "2"],
        ]
        assert re.findall(r"\[(\w+) marks?\]", sheet.text) == ["3", "no", "1", "2", "2", "2"]
        assert "10 marks" in sheet.select_one("p.aside").text
    key = BeautifulSoup(papers.key(made), "html.parser")
    assert [point.text for point in key.select("ul li")] == ["POINT one", "POINT two"]


def test_the_key_tells_namesakes_apart(crates):
    students = [Student("Bo Sample", [number], named=True) for number in ("71", "94")]
    key = papers.key(homework.assign(students=students, seed=4, lessons=[1]))
    rows = BeautifulSoup(key, "html.parser").select("tbody th")
    assert [row.text for row in rows] == ["Bo Sample 71", "Bo Sample 94"]


def test_names_stay_text(crates):
    names = ["=1+A1", "+Al", "-Bo", "@Cy", '<img src=x> "Di", & Co']
    students = [Student(name, [f"={n}"], named=True) for n, name in enumerate(names)]
    made = homework.assign(students=students, seed=4, lessons=[1])
    rows = list(csv.DictReader(io.StringIO(spreadsheets.key(made).decode("utf-8-sig"))))[::6]
    assert [row["student"] for row in rows] == ["'=1+A1", "'+Al", "'-Bo", "'@Cy", names[-1]]
    assert rows[0]["id"] == "'=0"
    assert '"\'=1+A1","\'=0"' in spreadsheets.files(made).decode()
    keys = [papers.key(made), papers.key(made._replace(exam="final"))]
    for page in (papers.sheets(made), papers.solutions(made, 4), *keys):
        parsed = BeautifulSoup(page, "html.parser")
        assert names[-1] in parsed.text and not parsed.img
