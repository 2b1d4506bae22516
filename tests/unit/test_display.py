"""Exact results with more digits than Python will print, and arithmetic on them."""

import copy
import pickle
import sys
from fractions import Fraction

import pytest
from races import win_chances

from dicebook import Die, d, dragon, recursion

WIN = recursion.win_chance(dragon(7_000), exact=True)
# A third of 1e-5000 short of a third: 0.333... with 5,000 threes.
THIRD = Die({0: 10**5_000 // 3, 1: 10**5_000 - 10**5_000 // 3}).p(0)

ARITHMETIC = [
    *(f"w {sign} {x}" for sign in "+-*/%" for x in ("2", "Fraction(2, 7)", "(w * w)")),
    *(f"{x} {sign} w" for sign in "+-*/%" for x in ("1", "Fraction(2, 7)")),
    *["-w", "+w", "abs(w - 1)", "w**2", "w**-1", "w.real", "divmod(w, 2)[1]", "divmod(1, w)[1]"],
    *["round(w, ndigits=5_000)", "sum([w, w])", "1 - (1 - w)**3", "w * 19**7_000"],
    *["copy.deepcopy(w)", "pickle.loads(pickle.dumps(w))"],
]


@pytest.mark.parametrize("formula", ARITHMETIC)
def test_arithmetic_on_a_long_result_is_exact_and_can_be_shown(formula):
    names = {"Fraction": Fraction, "copy": copy, "pickle": pickle}
    result, plain = (eval(formula, names | {"w": w}) for w in (WIN, Fraction(WIN)))
    assert result == plain and hash(result) == hash(plain)
    for shown in (repr(result), str(result), f"{result}", f"{result:>80}", repr({1: [result]})):
        assert "<Fraction of about" in shown


def test_the_summary_gives_the_value_and_the_length():
    assert f"about {float(win_chances(dragon(7_000))[-1]):.12g}," in repr(WIN)
    assert repr(1 - THIRD) == "<Fraction of about 0.666666666667, with a 5,001-digit denominator>"
    assert repr(THIRD * 3 * 10**5_000).endswith("e+5000, with a 5,000-digit numerator>")


def test_a_result_that_can_be_printed_is_printed_in_full_until_it_grows():
    chance = Die({0: 1, 1: 6**2_000 - 1}).p(0)
    assert repr(chance) == f"Fraction(1, {6**2_000})"
    assert str(chance) == f"{chance}" == f"1/{6**2_000}"
    assert "7,782-digit denominator" in repr(chance**5)  # 10,000 log10(6) is 7781.5


def test_short_results_and_floats_are_pythons_own():
    assert {type(x) for x in (d(6).mean, WIN - WIN, round(WIN, 20))} == {Fraction}
    assert (WIN * 0.5, Fraction(8) ** THIRD) == (float(WIN) / 2, pytest.approx(2))


@pytest.mark.parametrize(
    ("value", "spec", "shown"),
    [
        (THIRD, "f", "0.333333"),
        (1 - THIRD, ">8.1%", "   66.7%"),
        (THIRD * 10**7, ",.2f", "3,333,333.33"),
        (THIRD, ".5002f", "0." + "3" * 5_000 + "00"),
        (THIRD / 10**6_000, ".3e", "3.333e-6001"),
        (-2 * THIRD / 10**20, ".3g", "-6.67e-21"),
        (THIRD * 3 / 8, ".2f", "0.12"),  # just below 0.125
        (Fraction(1, 4) - THIRD * 3 / 8, ".2f", "0.13"),  # just above
    ],
    ids=range(8),
)
def test_a_long_result_takes_a_floats_formats(value, spec, shown):
    assert format(value, spec) == shown


def test_a_reader_who_lifts_pythons_limit_sees_every_digit():
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        assert str(1 - THIRD) == "6" * 4_999 + "7/1" + "0" * 5_000
    finally:
        sys.set_int_max_str_digits(limit)
