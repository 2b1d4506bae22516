"""The normal approximation against its own sum taken in full, and against the truth."""

import math
from fractions import Fraction

import pytest
from races import close, random_races, win_chances

from dicebook import Die, Race, d, dragon, normal


def full_sum(race, terms):
    """Add every term from the first, for a die whose faces have no common factor."""
    mean, spread, death = float(race.die.mean), math.sqrt(race.die.variance), float(race.death)
    tails = (
        math.erfc((race.target - 0.5 - n * mean) / (spread * math.sqrt(2 * n))) / 2
        for n in range(1, terms)
    )
    return math.fsum(tail * death * (1 - death) ** n for n, tail in enumerate(tails, 1))


@pytest.mark.parametrize("tolerance", [0.5, 1e-3, 1e-6, 1e-11])
@pytest.mark.parametrize(
    "race",
    [
        dragon(1),
        dragon(),
        dragon(5_000),
        dragon(100_000),
        Race(Die({1: 19, 100: 1}), 250, 0.5),
        Race(Die({0: 99, 1: 1}), 3, 0.01),
        Race(d(6), 200, 0.999),
    ],
    ids=["whelp", "dragon", "giant", "colossus", "skewed", "rare damage", "likely death"],
)
def test_tolerance_bounds_the_relative_error_of_cutting_the_sum(race, tolerance):
    assert normal.win_chance(race, tolerance=tolerance) == close(full_sum(race, 15_000), tolerance)


@random_races(40, largest=30, farthest=200)
def test_random_races_match_the_full_sum(race):
    unit = math.gcd(*race.die.outcomes)
    if race.die.variance == 0 or race.death in (0, 1):
        expected = win_chances(race)[-1]
    else:
        expected = full_sum(Race(race.die // unit, -(-race.target // unit), race.death), 5_000)
    assert normal.win_chance(race) == close(expected, rel=1e-11)


@pytest.mark.parametrize(("hp", "error"), [(250, 4e-6), (5_000, 1.2e-4)])
def test_the_bell_curve_is_close_for_the_dragon(hp, error):
    assert normal.win_chance(dragon(hp)) == close(win_chances(dragon(hp))[-1], rel=error)


def test_rare_death_over_a_billion_points():
    assert normal.win_chance(Race(d(6), 10**9, 1e-9)) == close(math.exp(-1 / 3.5), rel=1e-8)


def test_the_sum_ends_when_the_answer_is_zero():
    assert normal.win_chance(dragon(10**15)) == 0


def test_a_die_too_lopsided_for_floats():
    with pytest.raises(ValueError, match="lopsided.*recursion.win_chance"):
        normal.win_chance(Race(Die({0: 1, 1: Fraction(1, 10**400)}), 5, 0.1))
