"""Work that is too large is refused, and the method that the message names can do it."""

import math
import re
from fractions import Fraction

import numpy as np
import pytest
from races import close

from dicebook import (
    Die,
    Race,
    binomial,
    d,
    dragon,
    markov,
    mixture,
    normal,
    partitions,
    recursion,
    simulation,
)

# A billion points at 3.5 a roll, each roll survived with chance 1 - 1e-9.
MARATHON, MARATHON_WIN = Race(d(6), 10**9, 1e-9), math.exp(-1 / 3.5)
# Exactly ten rolls are needed, whatever they show.
HUGE_FACES, HUGE_FACES_WIN = Race(Die([10**9, 10**9 + 1]), 10**10 - 10**8, 0.1), 0.9**10


@pytest.mark.parametrize("function", [recursion.win_chance, recursion.final_total])
def test_an_exact_billion_point_dragon(function):
    with pytest.raises(ValueError, match="1,000,000,000 .*Leave out exact=True.*log10_win_chance"):
        function(dragon(10**9), exact=True)
    assert not function(dragon(10**9))
    halvings = 10**9 / 135.49
    assert recursion.log10_win_chance(dragon(10**9)) == close(-halvings * math.log10(2), rel=1e-4)


@pytest.mark.parametrize(
    "function",
    [markov.win_chance, mixture.win_chance, lambda race: simulation.win_chance(race, 1, 0)],
    ids=["markov", "mixture", "simulation"],
)
def test_a_race_of_many_rolls_is_left_to_the_recursion(function):
    with pytest.raises(ValueError, match="Use recursion.win_chance"):
        function(MARATHON)
    assert recursion.win_chance(MARATHON) == close(MARATHON_WIN, rel=1e-8)


def test_a_normal_sum_of_too_many_terms():
    race = Race(d(6), 10**18, 1e-18)
    with pytest.raises(ValueError, match="terms would take too long. Use recursion.win_chance"):
        normal.win_chance(race)
    assert recursion.win_chance(race) == close(MARATHON_WIN)


@pytest.mark.parametrize(
    "function",
    [recursion.win_chance, recursion.log10_win_chance, recursion.final_total, markov.win_chance],
)
def test_huge_faces_are_left_to_estimates(function):
    with pytest.raises(ValueError, match="normal.win_chance"):
        function(HUGE_FACES)
    assert normal.win_chance(HUGE_FACES) == close(HUGE_FACES_WIN)
    assert simulation.win_chance(HUGE_FACES, 10_000, 0).value == close(HUGE_FACES_WIN, rel=0.05)


def test_partitions_of_5_000():
    race = Race(d(6), 5_000)
    with pytest.raises(ValueError, match=r"over 5,000,000.*final_total\(race, exact=True\)"):
        partitions.final_total(race)
    assert recursion.final_total(race, exact=True)[5_000] == close(2 / 7)


def test_partitions_of_a_billion():
    race = Race(d(6), 10**9)
    with pytest.raises(ValueError, match="limit is a target of 5,000.*leave out exact=True"):
        partitions.final_total(race)
    assert recursion.final_total(race)[10**9] == close(2 / 7)


def test_a_length_too_long_to_follow_still_has_a_mean():
    race = Race(d(20), 150_000)
    with pytest.raises(ValueError, match="roll by roll.*Use markov.expected_rolls"):
        markov.rolls(race)
    assert markov.expected_rolls(race) == close(race.target / 10.5, rel=1e-3)


@pytest.mark.parametrize("function", [markov.rolls, markov.expected_rolls])
@pytest.mark.parametrize(
    ("given", "advice"),
    [(None, r"\(1 - recursion.win_chance"), ("win", "scale up"), ("death", "1 / race.death")],
)
def test_a_chain_too_large_says_how_to_find_the_mean(function, given, advice):
    with pytest.raises(ValueError, match=advice):
        function(dragon(10**9), given=given)


def test_the_advice_on_means_is_sound():
    near, far = (markov.expected_rolls(dragon(hp), given="win") for hp in (1_000, 5_000))
    assert far == close(5 * near, rel=0.01)
    assert markov.expected_rolls(dragon(5_000), given="death") == close(20, rel=1e-6)
    assert markov.expected_rolls(Race(d(6), 3_500)) == close(1_000, rel=0.01)
    assert markov.expected_rolls(Race(d(6), 3_500, 1e-9), given="death") == close(500, rel=0.01)


def test_huge_weights_are_left_to_floats():
    race = Race(Die({1: 10**5_000, 2: 10**5_000 + 1}), 5_000)
    with pytest.raises(ValueError, match="Leave out exact=True"):
        recursion.final_total(race, exact=True)
    assert recursion.final_total(race) == close({5_000: 2 / 3, 5_001: 1 / 3})


def test_a_chance_of_death_with_too_many_digits():
    with pytest.raises(ValueError, match="too much memory. Round the chance of death"):
        recursion.win_chance(Race(d(50_000), 1, Fraction(1, 10**30_000)))


def test_a_logarithm_that_neither_floats_nor_fractions_can_find():
    with pytest.raises(ValueError, match="below 1e-300. Round it up"):
        recursion.log10_win_chance(Race(d(4), 10**9 + 1, 1 - Fraction(1, 10**900)))
    rounded = recursion.log10_win_chance(Race(d(4), 10**9 + 1, 1 - Fraction(1, 10**200)))
    assert rounded == close(10**9 / 4 * math.log10(1e-200 / 4), rel=1e-8)


def test_too_many_trials_or_totals_to_simulate():
    with pytest.raises(ValueError, match="trials must be at most 1,000,000,000,000"):
        simulation.win_chance(dragon(), 10**13, 0)
    with pytest.raises(ValueError, match="too much memory. Use simulation.win_chance"):
        simulation.final_total(HUGE_FACES, 10**8, 0)


@pytest.mark.parametrize(
    "call",
    [
        lambda n: binomial.interval(1, n),
        lambda n: binomial.interval([1, 2], [5, n]),
        lambda n: binomial.p_value(1, n),
        lambda n: binomial.power(n, 0.6),
        lambda n: binomial.coverage(n, 0.6),
    ],
)
@pytest.mark.parametrize("n", [10**12 + 1, 10**5_000], ids=["just over", "vast"])
def test_huge_n(call, n):
    with pytest.raises(ValueError, match="n must be at most 1,000,000,000,000.*normal curve"):
        call(n)


def test_a_number_of_millions_of_digits_is_quoted_in_brief():
    # 30,000,000 log10(2) = 9,030,899.869919436, and 10 ** 0.869919436 = 7.41173.
    with pytest.raises(ValueError, match=r"at most 1,000,000, not about 7\.41173e\+9030899$"):
        d(1 << 30_000_000)


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (-(10**400), "-1.00000e+400"),
        (10**400 - 1, "1.00000e+400"),
        (Fraction(-2, 3 * 10**5_000), "-6.66667e-5001"),
    ],
    ids=["negative", "carried", "tiny"],
)
def test_a_number_beyond_floats_is_rounded_for_a_message(value, shown):
    with pytest.raises(ValueError, match=f"not about {re.escape(shown)}$"):
        Race(d(6), 10, value)


def test_a_long_fraction_with_a_limited_denominator_can_be_shown():
    third = Die({0: 10**5_000 // 3, 1: 10**5_000 - 10**5_000 // 3}).p(0)
    assert repr(third.limit_denominator()) == "Fraction(1, 3)"
    assert repr(third.limit_denominator(10**5_000)) == (
        "<Fraction of about 0.333333333333, with a 5,001-digit denominator>"
    )


def test_too_many_intervals():
    for k, n in [(range(10**9), 10**9), (np.zeros((1_000, 1), int), range(1, 1_000))]:
        with pytest.raises(ValueError, match="200,000 intervals.*several calls"):
            binomial.interval(k, n)
    with pytest.raises(ValueError, match='1,000 Clopper-Pearson.*method="wilson"'):
        binomial.interval(range(1_000), 10**12)
    assert len(binomial.interval(range(1_000), 10**12, method="wilson")[0]) == 1_000
