"""The recursion against the same steps in plain fractions, and its digits at great distances."""

import math
import sys
from fractions import Fraction
from functools import cache

import pytest
from races import close, random_races, win_chances

from dicebook import Die, Race, d, dragon, recursion


def plain_totals(race):
    """The renewal recursion, in fractions."""
    steps = {face: (1 - race.death) * p for face, p in race.die.items()}
    idle, chances = steps.pop(0, 0), {0: Fraction(1)}
    for total in range(race.target):
        if here := chances.pop(total, 0) / (1 - idle):
            for face, p in steps.items():
                chances[total + face] = chances.get(total + face, 0) + here * p
    return {total: chance for total, chance in chances.items() if chance}


def test_the_dragon_matches_the_chapters_routine():
    chance = [Fraction(1)]
    for left in range(1, 251):
        chance.append(sum(chance[max(left - w, 0)] for w in range(2, 20)) / 19)
        assert recursion.win_chance(dragon(left), exact=True) == chance[left]
        assert recursion.win_chance(dragon(left)) == float(chance[left])


@random_races(40, largest=9, farthest=250)
def test_exact_answers_match_the_plain_recursion(race):
    totals = plain_totals(race)
    assert list(recursion.final_total(race, exact=True).items()) == sorted(totals.items())
    assert recursion.win_chance(race, exact=True) == sum(totals.values())


@pytest.mark.parametrize(
    "die",
    [
        d(6),
        d(5) + 6,
        Die({**dict.fromkeys(range(1, 5), 3), **dict.fromkeys(range(7, 12), 2)}),
        Die({2: 3, 7: 1}),
        Die([5, 6]),
        Die([1]),
    ],
    ids=["fair", "shifted", "two runs", "sparse", "narrow", "constant"],
)
def test_every_target_on_either_side_of_each_doubling(die):
    for target in range(1, 70):
        race = Race(die, target, 0.1)
        totals = plain_totals(race)
        assert recursion.final_total(race, exact=True) == totals
        assert recursion.final_total(race) == close(totals, rel=1e-15)


@pytest.mark.parametrize("death", [0, 1e-40, 0.3, 1 - Fraction(1, 10**40)], ids=range(4))
@pytest.mark.parametrize(
    "weights",
    [{1: 10**40, 9: 1}, {1: 1, 9: 10**40}, {1: 1, 4: 10**20, 9: 1}, {0: 10**40, 2: 1, 3: 1}],
    ids=range(4),
)
def test_floats_keep_every_digit_on_a_lopsided_die(weights, death):
    for target in (5, 27, 28, 62):
        race = Race(Die(weights), target, death)
        totals = plain_totals(race)
        large_enough = {total: p for total, p in totals.items() if p > sys.float_info.min}
        assert recursion.final_total(race) == close(large_enough, rel=1e-15)
        chance = sum(totals.values())
        if chance > 0.5:
            expected = math.log1p(chance - 1) / math.log(10)
        else:
            expected = math.log10(chance.numerator) - math.log10(chance.denominator)
        assert recursion.log10_win_chance(race) == close(expected)


@pytest.mark.parametrize("sides", [3, 6, 20])
def test_twelve_digits_all_the_way_to_25_000(sides):
    farthest = {3: 2_000, 6: 10_000}.get(sides, 25_000)  # about as far as a float can hold
    chances = win_chances(dragon(farthest, sides))
    for hp in [1, 2, 19, 20, 250, *range(farthest, 0, -farthest // 23)]:
        assert recursion.win_chance(dragon(hp, sides)) == close(chances[hp])


@cache
def asymptote(die, death):
    """The log10 of C and of r in C r^-T, which the renewal theorem makes exact for a distant T."""
    mpmath = pytest.importorskip("mpmath")
    with mpmath.workdps(80):
        chances = {face: (1 - death) * p for face, p in die.items()}
        a = {face: mpmath.mpf(p.numerator) / p.denominator for face, p in chances.items()}
        low, high = mpmath.mpf(1), mpmath.mpf(10**7)
        for _ in range(190):
            r = (low + high) / 2
            low, high = (r, high) if sum(p * r**w for w, p in a.items()) < 1 else (low, r)
        slope = sum(w * p * r**w for w, p in a.items())
        constant = sum(p * r * (r**w - 1) / (r - 1) for w, p in a.items()) / slope
        return float(mpmath.log10(constant)), float(mpmath.log10(r))


@pytest.mark.parametrize("target", [10**9, 10**15])
@pytest.mark.parametrize(
    ("die", "death"),
    [
        (dragon().die, 0.05),
        (dragon(sides=100).die, 0.01),
        (d(6), 1e-9),
        (d(6), 1e-25),
        (d(6), 0.999999),
        (Die({1: 19, 100: 1}), 0.5),
        (Die([99, 100]), 0.01),
    ],
    ids=["dragon", "d100", "rare death", "rarer death", "likely death", "skewed", "narrow"],
)
def test_log10_has_fourteen_digits_at_a_billion_and_beyond(die, death, target):
    race = Race(die, target, death)
    constant, r = asymptote(race.die, race.death)
    assert recursion.log10_win_chance(race) == close(constant - target * r, rel=1e-14)


@pytest.mark.parametrize("target", [1, 3, 50])
def test_log10_when_one_roll_already_underflows(target):
    race = Race(d(4), target, 1 - Fraction(1, 10**400))
    chance = sum(plain_totals(race).values())
    expected = math.log10(chance.numerator) - math.log10(chance.denominator)
    assert recursion.log10_win_chance(race) == close(expected)
    assert recursion.win_chance(race) == 0


@pytest.mark.parametrize("target", [1, 2, 40, 41, 333])
@pytest.mark.parametrize("die", [d(6), d(2), Die({1: 4, 2: 2}), Die({1: 2, 3: 3, 4: 7})], ids=repr)
def test_exact_answers_are_in_lowest_terms(die, target):
    race = Race(die, target, Fraction(1, 4))
    totals = recursion.final_total(race, exact=True)
    for chance in (recursion.win_chance(race, exact=True), *totals.values()):
        assert type(chance) is Fraction and math.gcd(*chance.as_integer_ratio()) == 1


def test_the_dragon_needs_no_scipy(monkeypatch):
    for name in ["scipy", *(name for name in sys.modules if name.startswith("scipy."))]:
        monkeypatch.setitem(sys.modules, name, None)
    for exact in (True, False):
        assert recursion.win_chance(dragon(), exact=exact) == close(0.269880432506494665)


def test_log10_of_a_certainty_and_of_an_impossibility():
    assert recursion.log10_win_chance(Race(d(6), 10**15)) == 0
    assert recursion.log10_win_chance(Race(Die([0]), 1)) == -math.inf


def test_distant_overshoot_has_its_limiting_shape():
    limit = {10**15 + j: Fraction(6 - j, 21) for j in range(6)}
    assert recursion.final_total(Race(d(6), 10**15)) == close(limit)


def test_totals_too_unlikely_for_a_float_are_left_out():
    assert recursion.final_total(dragon(10**6)) == {}
    assert recursion.win_chance(dragon(10**9)) == 0


def test_a_fraction_too_long_to_print_still_displays():
    chance = recursion.win_chance(dragon(25_000), exact=True)
    assert chance == close(2.7759142573582e-56)
    assert "2.77591425736e-56" in repr(chance)
