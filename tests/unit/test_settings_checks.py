"""The checks that a chapter makes on its settings cell."""

import math

import numpy as np
import pytest

from dicebook import Die, d, settings

pytestmark = pytest.mark.filterwarnings("error")


def refusal(check, *arguments):
    with pytest.raises(ValueError) as error:
        check("X", *arguments)
    assert error.value._render_traceback_() == [str(error.value)]
    return str(error.value)


@pytest.mark.parametrize("kind", [int, np.int64, np.uint8])
def test_whole_numbers_are_accepted_up_to_each_end_and_no_further(kind):
    for value in (1, 100):
        settings.number("X", kind(value), kind(1), kind(100))
    for value in (0, 101):
        message = refusal(settings.number, kind(value), kind(1), kind(100))
        assert message == f"X must be a whole number from 1 to 100, not {value}."


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (True, "True"),
        (np.True_, "True"),
        (50.0, "50.0"),
        (np.float64(2.5), "2.5"),
        (math.nan, "nan"),
        ("50", "'50'"),
        ((2, 500), "(2, 500)"),
        (None, "None"),
    ],
)
def test_what_is_not_a_whole_number(value, shown):
    assert refusal(settings.number, value, 1, 100) == (
        f"X must be a whole number from 1 to 100, not {shown}. Write it in plain digits, like 100."
    )


@pytest.mark.parametrize("kind", [int, float, np.int64, np.float32])
def test_any_plain_number_can_be_a_decimal(kind):
    settings.number("X", kind(1), 0.5, 1.5)
    message = refusal(settings.number, kind(2), 0.5, 1.5)
    assert message == f"X must be a decimal from 0.5 to 1.5, not {kind(2)}."


@pytest.mark.parametrize(
    "value", [math.nan, math.inf, True, "1", 10**5_000], ids=lambda value: type(value).__name__
)
def test_what_is_not_a_decimal_in_range(value):
    assert refusal(settings.number, value, 0.5, 1.5).startswith("X must be a decimal from 0.5 to")


def test_a_die():
    settings.die("X", 2 @ d(6), 2, 12)
    for low, high in [(1, 12), (2, 13)]:
        message = refusal(settings.die, Die([low, high]), 2, 12)
        assert message == f"X must roll from 2 to 12, but it can roll from {low} to {high}."
    assert refusal(settings.die, "2d6", 2, 12).startswith("X must be a die, written like d(8)")


def test_text_is_judged_by_what_it_rolls():
    settings.text("X", "2d6+3", 5, 15)
    assert refusal(settings.text, "2d6+4", 5, 15).endswith("it can roll from 6 to 16.")


@pytest.mark.parametrize("text", ["2d6+", "", "d6r1", "999999d999999", "d6//(d3-2)", 7, d(6)])
def test_text_that_cannot_be_read(text):
    assert refusal(settings.text, text, 1, 100).startswith("X cannot be read. ")
