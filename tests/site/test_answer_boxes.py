"""The website's answer boxes, which must agree with the notebooks' `check`."""

import json

import pytest

from dicebook.exercises import check
from publishing import ROOT, answer_boxes, answer_key, contents

pytestmark = pytest.mark.browser

CHAPTERS = contents.read().chapters
KEY = answer_key.read()

SUBMIT = """(input, texts) => texts.map((text) => {
    input.value = text;
    input.form.requestSubmit();
    return input.form.querySelector("output").value;
})"""


def replies(page, number, texts):
    return page.get_by_label(f"Your answer to {number}").evaluate(SUBMIT, texts)


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda path: path.stem)
def test_every_answer_and_mistake_gets_the_notebooks_reply(visit, chapter):
    page = visit(f"chapters/{chapter.stem}.html")
    numbers = [n for n in KEY if f'check(\\"{n}\\", ...)' in chapter.read_text(encoding="utf-8")]
    assert page.locator(".answer-box").count() == len(numbers) > 0
    for number in numbers:
        texts = [f"{value:.{KEY[number]['places']}f}" for value, _ in KEY[number]["replies"]]
        assert replies(page, number, texts) == [check(number, text).message for text in texts]


def test_each_typed_answer_gets_the_verdict_that_it_gets_in_a_notebook(browser):
    typed = json.loads((ROOT / "tests/unit/typed_answers.json").read_bytes())
    with browser.new_page() as page:
        page.set_content("".join(map(answer_boxes.box, {number for number, _, _ in typed})))
        page.add_script_tag(path=ROOT / "publishing/static/answers.js")
        found = [(text, reply, *replies(page, number, [text])) for number, text, reply in typed]
    assert [(text, given) for text, reply, given in found if reply not in given] == []


@pytest.mark.chapter("01-distributions")
def test_a_reader_types_an_answer_and_presses_enter(visit):
    page = visit("chapters/01-distributions.html", phone=True)
    field, reply = page.get_by_label("Your answer to 1.1"), page.locator(".answer-box output").first
    field.fill("5/12")
    field.press("Enter")
    assert reply.inner_text() == "Right."
    field.press("Backspace")
    assert reply.inner_text() == ""
