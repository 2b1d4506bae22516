"""The notebooks' answer checker."""

import json
import re
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest
from calculations import calculations
from hypothesis import given as given_any
from hypothesis import strategies as st

from dicebook.exercises import check, folded

# An exercise, what is typed, and part of the reply. The site's answer boxes get the same list.
TYPED = json.loads(Path(__file__).with_name("typed_answers.json").read_bytes())


@pytest.mark.parametrize(("number", "text", "reply"), TYPED)
def test_a_typed_answer_gets_its_verdict(number, text, reply):
    verdict = check(number, text)
    assert reply in verdict.message
    assert verdict.correct == bool(verdict) == reply.startswith("Right.")


def test_a_calculation_is_read_as_its_tree_is_worked_out():
    for text, value in calculations(2000):
        reply = check("1.1", f"({text})").message
        shown = re.search(r"I read that as (\S+)\.$", reply)
        assert shown and float(shown[1]) == pytest.approx(value, rel=1e-7, abs=1e-9), (text, reply)


@pytest.mark.parametrize(
    ("number", "given"), [("1.1", "0.417"), ("5.4", "about 40 months"), ("22.4", 233.6)]
)
def test_a_plain_number_is_not_read_back(number, given):
    assert check(number, given).message == "Right."


def test_a_number_outside_quotes_may_be_given_in_full_too():
    assert check("22.4", 233_600).message == "Right. I read that as 233.6 thousand."


@given_any(st.text("0123456789.,()+-*/^!%=eckpx√π²½… ") | st.text())
def test_any_text_gets_one_of_the_replies(text):
    assert re.match(
        "Right|Not |I |That |Give |An answer|The br|In n!|People", str(check("15.2", text))
    )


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
    advice = verdict.message.partition("I read that as")[0]  # the rest is the reader's own number
    assert not re.search(r"41[67]|41\.[67]|5/12", advice)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("9" * 201, "up to 200 characters"),
        (float("nan"), "not a finite number"),
        (10**400, "not a finite number"),
        (True, "not a number"),
        ([2500], "not a number"),
        ((2, 500), "Put it in quotes"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_an_unreadable_answer_is_told_why(given, cause):
    verdict = check("2.4", given)
    assert not verdict
    assert cause in verdict.message


@pytest.mark.parametrize(
    ("number", "parts"), [("2.4", (2, 500)), ("14.1", (3, 475)), ("10.2", (6, 000))]
)
def test_a_comma_outside_quotes_is_explained_and_neither_half_is_judged(number, parts):
    verdict = check(number, *parts)
    assert not verdict
    assert "comma" in verdict.message and "in quotes" in verdict.message


def test_a_fraction_object_is_held_to_the_rule_for_typed_fractions():
    # Exercise 10.4 asks for 9/13 to two places. 11/16 is 0.6875.
    assert not check("10.4", Fraction(11, 16))
    assert check("10.4", Fraction(9, 13)) and check("10.4", Fraction(69, 100))
    assert not check("2.1", 1 / 130)


def test_a_percentage_given_as_a_number_is_told_about_quotes_too():
    assert "quotes" in check("1.1", 41.7).message
    assert "quotes" not in check("1.1", "41.7").message


@given_any(st.integers(0, 10**9), st.sampled_from([",", ".", " ", "'", "\u202f"]))
def test_a_whole_number_is_never_told_that_it_is_not_whole(number, mark):
    text = f"{number:,}".replace(",", mark)
    if mark != ".":  # 2.501 may as well be a decimal
        assert "whole number" not in check("2.4", text).message
    assert check("2.4", text).correct == (number == 2500)


@pytest.mark.parametrize("word", ["not", "under", "half", "twice", "minus", "million", "six"])
def test_a_word_that_changes_the_right_answer_spoils_it(word):
    for number, text, _ in (row for row in TYPED if row[2].startswith("Right.")):
        assert not check(number, f"{text} {word}"), text
        if word == "not" or not re.match("[=≈~]|at least", text):  # or the word would be a label
            assert not check(number, f"{word} {text}"), text


def test_an_unanswered_exercise_raises_nothing():
    assert check("4.1", ...).message.startswith("Not answered yet")


def test_an_unknown_exercise_is_an_error():
    with pytest.raises(ValueError, match="no numeric exercise '99.1'"):
        check("99.1", 0.5)


def test_an_answer_stays_text_in_html():
    assert "<b>" not in check("1.1", "<b>half</b>")._repr_html_()
    shown = []
    with patch("builtins.display", shown.append, create=True):
        folded("<b>half</b>", check("1.1", "<b>half</b>"))
    assert "<b>" not in shown[0]._repr_html_()
