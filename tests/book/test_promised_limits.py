"""Jobs near the limits that the docs promise. They take seconds, so they are not unit tests."""

import math
from fractions import Fraction

import pytest

from dicebook import Race, d, recursion


def test_the_recursion_takes_faces_of_1_000_to_any_target():
    # The mean number of rolls is 10^15 / 500.5, and they hardly vary.
    race = Race(d(1_000), 10**15, 1e-12)
    assert recursion.win_chance(race) == pytest.approx(math.exp(-1e3 / 500.5), rel=1e-9)


def test_ten_thousand_dice():
    total = 10_000 @ d(6)
    assert (total.mean, total.p(10_001)) == (35_000, Fraction(10_000, 6**10_000))


def test_an_exact_race_to_100_000():
    # From far away, a d6 overshoots by j with a chance that is all but (6 - j) / 21.
    totals = recursion.final_total(Race(d(6), 100_000), exact=True)
    assert [float(chance) for chance in totals.values()] == [(6 - j) / 21 for j in range(6)]
