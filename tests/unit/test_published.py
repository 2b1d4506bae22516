"""The figures that the book's sources print, and those worked out independently of this code.

The sources are listed in chapters/published-figures.ipynb.
"""

from fractions import Fraction
from math import log10

import pytest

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
)


@pytest.fixture
def scipy():
    pytest.importorskip("scipy")


def to_its_digits(text):
    """Match any number that rounds to `text`."""
    digits, _, exponent = text.partition("e")
    last_place = int(exponent or 0) - len(digits.partition(".")[2])
    return pytest.approx(float(text), rel=0, abs=0.5 * 10.0**last_place)


def test_the_dragon_exactly():
    assert recursion.win_chance(dragon(hp=1), exact=True) == Fraction(18, 19)
    assert recursion.win_chance(dragon(hp=2), exact=True) == Fraction(18, 19)
    exact = recursion.win_chance(dragon(hp=250), exact=True)
    assert round(exact, 18) == Fraction("0.269880432506494665")


@pytest.mark.parametrize(
    ("hp", "sides", "chance"),
    [
        (100, 20, "0.581340435023"),
        (129, 20, "0.501187788"),
        (130, 20, "0.498630397"),
        (250, 20, "0.269880432506"),
        (2500, 20, "2.70572490023e-6"),
        (5000, 20, "7.5503e-12"),
        (25_000, 20, "2.77591425736e-56"),
        (250, 6, "1.30659e-7"),
        (250, 12, "0.0251876"),
        (250, 100, "0.944847"),
    ],
)
def test_dragons_of_other_sizes_and_dice(scipy, hp, sides, chance):
    assert recursion.win_chance(dragon(hp=hp, sides=sides)) == to_its_digits(chance)


@pytest.mark.parametrize(
    ("given", "mean"), [(None, "14.602391"), ("win", "25.334717"), ("death", "10.635309")]
)
def test_the_length_of_the_fight(scipy, given, mean):
    assert markov.expected_rolls(dragon(), given=given) == to_its_digits(mean)


def test_a_victory_most_likely_takes_25_rolls(scipy):
    assert max(range(100), key=markov.rolls(dragon(), given="win").p) == 25


def test_the_truncated_die():
    assert (dragon().die.mean, dragon().die.variance) == (Fraction(189, 19), Fraction(11190, 361))


def test_the_mixture_and_the_bell(scipy):
    assert mixture.win_chance(dragon()) == to_its_digits("0.269880432506")
    assert 0.269879 <= normal.win_chance(dragon()) < 0.269880
    assert normal.win_chance(dragon(hp=5000)) / 7.5503e-12 - 1 == to_its_digits("0.00011")


def test_the_bell_fails_on_a_skewed_die(scipy):
    gamble = Race(Die({1: 19, 100: 1}), target=250, death=0.5)
    assert normal.win_chance(gamble) == to_its_digits("9.08e-6")
    assert recursion.win_chance(gamble) == to_its_digits("1.080e-4")


def test_giant_dragons(scipy):
    assert recursion.log10_win_chance(dragon(hp=10**6)) == to_its_digits("-2221.74128956")
    by_formula = log10(0.969624031609) - 10**4 * log10(1.00512882515196)
    assert recursion.log10_win_chance(dragon(hp=10**4)) == pytest.approx(by_formula, abs=1e-9)


def test_the_running_total():
    tops = [3647371105, 3095329537, 2511747217, 1901445049, 1271727037, 633074071]
    published = {end: Fraction(top, 13060694016) for end, top in enumerate(tops, start=13)}
    race = Race(d(6), target=13)
    assert partitions.final_total(race) == published
    assert recursion.final_total(race, exact=True) == published


def test_the_running_total_far_from_the_start(scipy):
    assert markov.expected_rolls(Race(d(6), target=13)) == to_its_digits("4.197206")
    ends = recursion.final_total(Race(d(6), target=1000))
    assert ends == pytest.approx({1000 + over: (6 - over) / 21 for over in range(6)})


def test_noticing_a_bonus(scipy):
    assert binomial.power(41, 0.75) == to_its_digits("0.88")
    assert binomial.power(385, 0.55) == to_its_digits("0.470")
    enough = {n: binomial.power(n, 0.55) >= 0.8 for n in range(700, 900)}
    assert min(n for n in enough if enough[n]) == 786
    assert max(n for n in enough if not enough[n]) == 819


def test_the_exact_test_doubles_the_smaller_tail(scipy):
    assert binomial.p_value(7, 60, null=0.05) == to_its_digits("0.059")
    assert binomial.p_value(1, 8) == to_its_digits("0.070")


@pytest.mark.parametrize(
    ("alpha", "lengths"), [(0.05, [9, 12, 15, 17, 20]), (0.01, [12, 15, 18, 21, 24])]
)
def test_when_few_hits_become_surprising(scipy, alpha, lengths):
    for hits, length in enumerate(lengths, start=1):
        assert binomial.p_value(hits, length) <= alpha < binomial.p_value(hits, length - 1)


@pytest.mark.parametrize(
    ("confidence", "n", "end", "limit"),
    [
        (0.95, 8, 0, "0.1570"),
        (0.95, 18, 1, "0.7398"),
        (0.99, 34, 1, "0.7218"),
        (0.99, 36, 1, "0.7159"),
        (0.99, 30, 0, "0.264847"),
        (0.99, 30, 1, "0.735153"),
    ],
)
def test_the_misprinted_limits(scipy, confidence, n, end, limit):
    assert binomial.interval(n // 2, n, confidence=confidence)[end] == to_its_digits(limit)
