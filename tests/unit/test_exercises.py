"""The answer checker, the answer key, and the exercises as the chapters pose them."""

import json
import re
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from dicebook._answers import ANSWERS
from dicebook.exercises import check, folded

CHAPTERS = sorted((Path(__file__).parents[2] / "chapters").glob("[0-9]*.ipynb"))
PLACES = ["one decimal place", *(f"{n} decimal places" for n in ("two", "three", "four", "five"))]


def exercises(path):
    """Each exercise of a chapter: its number, and its cells from the question to the solution."""
    found = {}
    for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]:
        tags, cell["source"] = cell["metadata"].get("tags", []), "".join(cell["source"])
        if "exercise" in tags:
            cells = found[re.match(r"\*\*Exercise (\d+\.\d+)", cell["source"])[1]] = []
        if {"exercise", "answer", "solution"} & set(tags):
            cells.append(cell)
    return found


POSED = {number: cells for path in CHAPTERS for number, cells in exercises(path).items()}


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_a_chapter_has_five_exercises_and_one_from_outside_games(path):
    questions = [cells[0]["source"] for cells in exercises(path).values()]
    assert len(questions) >= 5
    assert any("(beyond games)" in question for question in questions)


@pytest.mark.parametrize("number", POSED)
def test_hint_and_solution_start_folded(number):
    question, *rest = POSED[number]
    assert "<details>\n<summary>Hint</summary>" in question["source"]
    prose, *code = (cell for cell in rest if "solution" in cell["metadata"]["tags"])
    assert prose["source"].startswith("<details>") and prose["source"].endswith("</details>")
    for cell in code:
        assert "hide-cell" in cell["metadata"]["tags"]
        assert cell["metadata"]["jupyter"] == {"source_hidden": True}
        # Running a cell reopens its output, so all that it shows must have a fold of its own.
        [output] = cell["outputs"]
        assert re.fullmatch("(?s)<details>.*</details>", "".join(output["data"]["text/html"]))


def test_the_key_covers_just_the_exercises_that_offer_a_check():
    offered = {n for n, cells in POSED.items() if cells[1]["source"] == f'check("{n}", ...)'}
    assert offered == set(ANSWERS)


@pytest.mark.parametrize("number", ANSWERS)
def test_the_solution_passes_its_check(number):
    # nbval shows that the stored output is what the solution computes.
    solution = POSED[number][-1]
    assert f'check("{number}", ' in solution["source"]
    assert "".join(solution["outputs"][-1]["data"]["text/plain"]).splitlines()[-1] == "Right."


@pytest.mark.parametrize("number", [n for n in ANSWERS if ANSWERS[n].places])
def test_the_exercise_states_the_precision_that_is_checked(number):
    assert PLACES[ANSWERS[number].places - 1] in POSED[number][0]["source"]


@pytest.mark.parametrize("number", ANSWERS)
def test_rounded_answers_pass_and_each_mistake_gets_its_own_message(number):
    pytest.importorskip("scipy")
    places, value, mistakes = ANSWERS[number]
    right = float(value())
    assert check(number, f"{right:.{places}f}").correct
    assert not check(number, right + 10**-places).correct
    assert mistakes
    for message, mistake in mistakes.items():
        verdict = check(number, f"{float(mistake()):.{places}f}")
        assert (verdict.correct, verdict.message) == (False, f"Not quite. {message}")


# Exercise 1.1 asks for the chance that 2d6 exceeds 7: fifteen pairs of the 36.
@pytest.mark.parametrize(
    "given",
    [Fraction(15, 36), 15 / 36, 0.417, np.float32(0.417), Decimal("0.4167")]
    + [
        "15/36",
        "2.5/6",
        " 5 / 12 ",
        "5⁄12",
        ".417",
        "0,417",
        "41.7%",
        "41,67 %",
        "41.7\u00a0％",
        "4.17e-1",
    ],
)
def test_an_answer_may_be_written_in_any_usual_way(given):
    assert check("1.1", given)


@pytest.mark.parametrize("given", [0.42, 0.416, 41.7, "0.417%", "−0.417", 0])
def test_a_wrong_answer_is_not_told_the_right_one(given):
    verdict = check("1.1", given)
    assert not verdict
    assert verdict.message.startswith("Not right yet")
    assert not re.search(r"41[67]|41\.[67]|5/12", verdict.message)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("2,500", "could be 2500 or 2.500"),
        ("1,250/3", "could be 1250/3 or 1.250/3"),
        ("1½", "cannot read"),
        ("50²", "cannot read"),
        ("2 500", "cannot read"),
        ("1/0", "cannot read"),
        ("", "cannot read"),
        ("1e999999999", "cannot read"),
        ("9" * 201, "up to 200 characters"),
        (float("nan"), "not a finite number"),
        (10**400, "not a finite number"),
        (True, "not a number"),
        ((2, 500), "not a number"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_an_unreadable_answer_is_told_why(given, cause):
    verdict = check("2.4", given)
    assert not verdict
    assert cause in verdict.message


def test_an_unanswered_exercise_raises_nothing():
    assert check("4.1", ...).message.startswith("Not answered yet")


def test_an_unknown_exercise_is_an_error():
    with pytest.raises(ValueError, match="no numeric exercise '99.1'"):
        check("99.1", 0.5)


def test_an_answer_stays_text_in_html():
    assert "<b>" not in check("1.1", "<b>half</b>")._repr_html_()
    assert "<b>" not in folded("<b>half</b>", check("1.1", "<b>half</b>"))._repr_html_()
