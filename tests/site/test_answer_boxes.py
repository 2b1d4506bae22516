"""The website's answer boxes, which must agree with the notebooks' `check`."""

from pathlib import Path

import pytest

from dicebook._answers import ANSWERS
from dicebook.exercises import check

pytestmark = pytest.mark.browser

CHAPTERS = sorted(
    path.stem for path in (Path(__file__).parents[2] / "chapters").glob("[0-9]*.ipynb")
)

SUBMIT = """(input, texts) => texts.map((text) => {
    input.value = text;
    input.form.requestSubmit();
    return input.form.querySelector("output").value;
})"""


def replies(page, number, texts):
    return page.get_by_label(f"Your answer to {number}").evaluate(SUBMIT, texts)


def kind(message):
    return next(k for k in ("Right", "Not right", "could be", "cannot read") if k in message)


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_every_answer_and_mistake_gets_the_notebooks_reply(visit, chapter):
    page = visit(f"chapters/{chapter}.html")
    numbers = [number for number in ANSWERS if number.startswith(f"{int(chapter[:2])}.")]
    assert page.locator(".answer-box").count() == len(numbers) > 0
    for number in numbers:
        places, value, mistakes = ANSWERS[number]
        texts = [f"{float(find()):.{places}f}" for find in [value, *mistakes.values()]]
        assert replies(page, number, texts) == [check(number, text).message for text in texts]


def test_text_is_read_as_in_the_notebooks(visit):
    texts = ["15/36", " 5 / 12 ", "5⁄12", "2.5/6", ".417", "0,417", "41.7%", "41,67 %", "4.17e-1"]
    texts += ["０.４１７", "0.42", "41.7", "−0.417", "2,500", "1,250/3", "1½", "5²", "2 500", "1/0"]
    texts += ["0x1", "0.417 or so", "<b>half</b>", "5/12/1"]
    found = replies(visit(f"chapters/{CHAPTERS[0]}.html"), "1.1", texts)
    assert list(map(kind, found)) == [kind(check("1.1", text).message) for text in texts]


def test_a_reader_types_an_answer_and_presses_enter(visit):
    page = visit(f"chapters/{CHAPTERS[0]}.html", phone=True)
    field, reply = page.get_by_label("Your answer to 1.1"), page.locator(".answer-box output").first
    field.fill("5/12")
    field.press("Enter")
    assert reply.inner_text() == "Right."
    field.press("Backspace")
    assert reply.inner_text() == ""
