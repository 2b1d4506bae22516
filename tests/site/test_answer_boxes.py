"""The website's answer boxes, which must agree with the notebooks' `check`."""

import json
from fractions import Fraction
from random import Random

import pytest
from bs4 import BeautifulSoup, SoupStrainer
from calculations import calculations

from dicebook.exercises import Verdict, check
from publishing import ROOT, contents
from publishing.answers import answer_boxes, answer_key

pytestmark = pytest.mark.browser

CHAPTERS = contents.read().chapters
KEY = answer_key.read()
TYPED = json.loads((ROOT / "tests/unit/typed_answers.json").read_bytes())

SUBMIT = """(input, texts) => texts.map((text) => {
    input.value = text;
    input.form.requestSubmit();
    return input.form.querySelector("output").value;
})"""


def replies(page, number, texts):
    return page.get_by_label(f"Your answer to {number}").evaluate(SUBMIT, texts)


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda path: path.stem)
def test_each_numeric_exercise_has_a_box_with_its_own_key(site, chapter):
    html = (site / "chapters" / f"{chapter.stem}.html").read_bytes()
    boxes = BeautifulSoup(html, "html.parser", parse_only=SoupStrainer("form")).select(
        ".answer-box"
    )
    text = chapter.read_text(encoding="utf-8")
    expected = [(n, KEY[n]) for n in KEY if f'check(\\"{n}\\", ...)' in text]
    found = [(box["data-exercise"], json.loads(box["data-key"])) for box in boxes]
    assert sorted(found) == sorted(expected) != []


@pytest.fixture(scope="module")
def reply_to(browser):
    """The page's verdicts and replies to a list of (exercise, text)."""
    with browser.new_page() as page:
        page.add_script_tag(content=answer_boxes.book_script())
        for script in ("grammar.js", "text.js", "reply.js"):
            page.add_script_tag(path=ROOT / "publishing/answers/static" / script)
        program = """(json) => {
            const [key, rows] = JSON.parse(json);
            return JSON.stringify(rows.map(([n, text]) => answerReply.toText(text, key[n])));
        }"""
        yield lambda rows: json.loads(page.evaluate(program, json.dumps([KEY, rows])))


def disagreements(reply_to, rows):
    in_page = [Verdict(reply["correct"], reply["message"]) for reply in reply_to(rows)]
    both = zip(rows, in_page, (check(*row) for row in rows), strict=True)
    return [(row, page, notebook) for row, page, notebook in both if page != notebook]


def test_every_answer_and_likely_mistake_gets_the_notebooks_reply(reply_to):
    rows = [(n, f"{value:.{KEY[n]['places']}f}") for n in KEY for value, _ in KEY[n]["replies"]]
    assert disagreements(reply_to, rows) == []


def test_each_typed_answer_gets_the_reply_that_it_gets_in_a_notebook(reply_to):
    assert disagreements(reply_to, [(number, text) for number, text, _ in TYPED]) == []


def test_so_do_those_answers_when_cut_and_joined(reply_to):
    rng, rows = Random(1), []
    for _ in range(3000):
        (number, first, _), (_, second, _) = rng.sample(TYPED, 2)
        start, end = first[: rng.randint(0, 12)], second[-rng.randint(1, 8) :]
        rows.append((number, start + rng.choice(["", "", " ", "/", ","]) + end))
    assert disagreements(reply_to, rows) == []


def test_so_do_random_calculations(reply_to):
    assert disagreements(reply_to, [("1.1", text) for text, _ in calculations(2000)]) == []


def test_so_do_numbers_near_each_answer_and_a_hundredfold_from_it(reply_to):
    rows = [
        (number, text)
        for number, key in KEY.items()
        for step in (-3, -2, -0.5, 0, 0.04, 0.3, 1)
        for value in [key["replies"][0][0] + step / 10 ** key["places"]]
        for near in [Fraction(value).limit_denominator(150)]
        for text in (f"{value}", f"{value:.1f}", f"{value}%", f"{100 * value:.3f}", f"{near}")
    ]
    assert disagreements(reply_to, rows) == []


@pytest.mark.chapter("01-distributions")
def test_a_reader_types_an_answer_and_presses_enter(visit):
    page = visit("chapters/01-distributions.html", phone=True)
    field, reply = page.get_by_label("Your answer to 1.1"), page.locator(".answer-box output").first
    field.fill("5/12")
    field.press("Enter")
    assert reply.inner_text() == "Right. I read that as 0.41666667."
    assert reply.get_attribute("class") == "right"
    field.press("Backspace")
    assert reply.inner_text() == ""


@pytest.mark.chapter("01-distributions")
def test_the_boxes_work_in_a_page_opened_from_a_file(browser, site):
    with browser.new_page() as page:
        page.goto((site / "chapters/01-distributions.html").as_uri())
        assert replies(page, "1.1", ["0.417"]) == ["Right."]


@pytest.mark.chapter("01-distributions")
def test_the_import_of_check_is_off_the_page_but_in_the_published_notebooks(visit, site):
    line = "from dicebook.exercises import check"
    shown = visit("chapters/01-distributions.html").locator("#main-content").inner_text()
    assert "from dicebook import" in shown and line not in shown
    copies = [path.read_text(encoding="utf-8") for path in site.rglob("01-distributions.ipynb")]
    assert len(copies) >= 2 and all(line in copy for copy in copies)
