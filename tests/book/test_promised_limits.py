"""A job at a limit that messages and docs promise. It takes seconds, so it is not a unit test."""

import math

import pytest

from dicebook import Race, d, recursion


def test_the_recursion_takes_faces_of_10_000_to_any_target():
    # The mean number of rolls is 10^18 / 5000.5, and they hardly vary.
    race = Race(d(10_000), 10**18, 1e-14)
    assert recursion.win_chance(race) == pytest.approx(math.exp(-1e4 / 5000.5), rel=1e-9)
