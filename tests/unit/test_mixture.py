"""The geometric mixture's tolerance, and its sum against the textbook form."""

from fractions import Fraction

import pytest
from races import close, random_races, win_chances

from dicebook import Die, Race, d, dragon, mixture


@pytest.mark.parametrize("tolerance", [0.5, 1e-2, 1e-6, 1e-10])
@pytest.mark.parametrize(
    "race",
    [dragon(), dragon(5_000), Race(Die({1: 19, 100: 1}), 250, 0.5), Race(d(6), 900, 1e-9)],
    ids=["dragon", "giant", "skewed", "rare death"],
)
def test_tolerance_bounds_the_relative_error(race, tolerance):
    assert mixture.win_chance(race, tolerance=tolerance) == close(win_chances(race)[-1], tolerance)


@random_races(40, largest=30, farthest=200)
def test_a_loose_tolerance_errs_on_the_low_side(race):
    truth = float(win_chances(race)[-1])
    assert truth * 0.99 <= mixture.win_chance(race, tolerance=0.01) <= truth * (1 + 1e-12)


def test_leaving_out_zeros_gives_the_sum_that_keeps_them():
    race, total, chance = dragon(12, sides=6), Die([0]), Fraction(0)
    for n in range(200):
        chance += total.at_least(12) * race.death * (1 - race.death) ** n
        total = (total + race.die).map(lambda x: min(x, 12))
    assert mixture.win_chance(race) == close(chance)


def test_widely_spaced_faces():
    race = Race(Die({1: 5, 7: 2, 300: 1}), 910, 0.05)
    assert mixture.win_chance(race) == close(win_chances(race)[-1], rel=2e-12)


def test_the_sum_ends_when_the_answer_is_zero():
    assert mixture.win_chance(Race(d(6), 10**5, 0.5)) == 0
    assert mixture.win_chance(Race(d(6), 3_000, 0.99), tolerance=1e-300) == 0
