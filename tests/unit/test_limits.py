"""Work that is too large is refused, and the method that the message names can do it."""

import math
import re
from fractions import Fraction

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
    with pytest.raises(ValueError, match="at most 200,000.*Leave out exact=True.*log10_win_chance"):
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
    race = Race(d(6), 10**15, 1e-15)
    with pytest.raises(ValueError, match="terms .* Use recursion.win_chance"):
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
    with pytest.raises(ValueError, match="over 2,000,000.*recursion.final_total"):
        partitions.final_total(race)
    assert recursion.final_total(race, exact=True)[5_000] == close(2 / 7)


def test_partitions_of_a_billion():
    race = Race(d(6), 10**9)
    with pytest.raises(ValueError, match="at most 5,000.*recursion.final_total"):
        partitions.final_total(race)
    assert recursion.final_total(race)[10**9] == close(2 / 7)


def test_a_length_too_long_to_follow_still_has_a_mean():
    race = Race(d(5_000), 10_000)
    with pytest.raises(ValueError, match="largest face.*Use markov.expected_rolls"):
        markov.rolls(race)
    # Uniform numbers from 0 to 1 take e² - e draws, on average, to add up to more than 2.
    assert markov.expected_rolls(race) == close(math.e**2 - math.e, rel=1e-3)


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


LONG_WEIGHTS = Die({1: 10**1_000, 2: 10**1_000 + 1})


@pytest.mark.parametrize(
    ("job", "cap"),
    [
        (lambda: recursion.win_chance(Race(d(1_001), 1_001, 0.1)), "face can be at most 1,000,"),
        (lambda: recursion.win_chance(Race(LONG_WEIGHTS, 9, 0.1)), "roll can be at most 1,000,"),
        (lambda: recursion.final_total(Race(d(10_001), 2)), "at most 50,000,"),
        (lambda: recursion.final_total(Race(d(1_000), 700), exact=True), "at most 2,000,000,"),
        (lambda: markov.win_chance(dragon(200_001)), "at most 200,000,"),
        (lambda: markov.win_chance(Race(d(10_000), 100_001, 0.1)), "states × the faces"),
        (lambda: markov.rolls(dragon(100_001)), "at most 100,000,"),
        (lambda: mixture.win_chance(dragon(10_000, sides=4_000)), "target² × the largest face"),
        (lambda: partitions.final_total(Race(LONG_WEIGHTS, 9)), "digits .* at most 5,000,"),
        (lambda: partitions.final_total(Race(d(10_001), 2)), "totals can be at most 10,000,"),
        (lambda: simulation.win_chance(dragon(), 10**9, 0), "rolls in all the trials"),
        (lambda: simulation.final_total(Race(Die([1, 10**9]), 10**9), 10**8, 0), "final totals"),
    ],
)
def test_each_cap_is_named_with_a_remedy(job, cap):
    with pytest.raises(ValueError, match=f"{cap}.*(Use|Leave out) "):
        job()


def test_the_chain_takes_faces_and_weights_that_the_recursion_refuses():
    # A d(n) first reaches n on roll k + 1 if k rolls add up to less, in C(n - 1, k) ways.
    n, safe = 1_001, 0.9
    expected = 1 - 0.1 * (1 + safe / n) ** (n - 1)
    assert markov.win_chance(Race(d(n), n, 0.1)) == close(expected)
    assert markov.win_chance(Race(LONG_WEIGHTS, 2, 0.1)) == close((safe + safe**2) / 2)


def test_too_many_trials_to_simulate():
    with pytest.raises(ValueError, match="trials must be at most 1,000,000,000,"):
        simulation.win_chance(dragon(), 10**9 + 1, 0)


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
@pytest.mark.parametrize("n", [10**9 + 1, 10**5_000], ids=["just over", "vast"])
def test_huge_n(call, n):
    with pytest.raises(ValueError, match="n must be at most 1,000,000,000,.*normal curve"):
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
