"""The notebooks' answer checker."""

import json
import re
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from dicebook.exercises import check, folded

# An exercise, what is typed, and part of the reply. The site's answer boxes get the same list.
TYPED = json.loads(Path(__file__).with_name("typed_answers.json").read_bytes())


@pytest.mark.parametrize(("number", "text", "reply"), TYPED)
def test_a_typed_answer_gets_its_verdict(number, text, reply):
    verdict = check(number, text)
    assert reply in verdict.message
    assert verdict.correct == bool(verdict) == (reply == "Right.")


# Exercise 1.1 asks for the chance that 2d6 exceeds 7: fifteen pairs of the 36.
@pytest.mark.parametrize(
    "given", [Fraction(15, 36), 15 / 36, 0.417, np.float32(0.417), Decimal("0.4167")]
)
def test_an_answer_may_be_any_kind_of_number(given):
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
