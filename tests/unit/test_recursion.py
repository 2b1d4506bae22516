"""The recursion's fast paths against its plain one, and its digits at great distances."""

import math
import sys
from fractions import Fraction

import numpy as np
import pytest
from races import close, random_races, win_chances

from dicebook import Die, Race, d, dragon, recursion
from dicebook._engine import chain, doubling, limits


def plain_totals(race):
    """The renewal recursion, in fractions."""
    steps = {face: (1 - race.death) * p for face, p in race.die.items()}
    idle, chances = steps.pop(0, 0), {0: Fraction(1)}
    for total in range(race.target):
        if here := chances.pop(total, 0) / (1 - idle):
            for face, p in steps.items():
                chances[total + face] = chances.get(total + face, 0) + here * p
    return {total: chance for total, chance in chances.items() if chance}


@random_races(40, largest=9, farthest=250)
def test_exact_doubling_matches_the_plain_recursion(race):
    race = Race(race.die, race.target + 2 * race.die.outcomes[-1], race.death % 1)
    totals, doubled = plain_totals(race), []

    def double_if_possible(race_moves, target, results):
        doubled.append(target > 2 * race_moves.most)
        return doubled[-1]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "exact", double_if_possible)
        found = doubling.final_total(race, exact=True)
        assert doubling.win_chance(race, exact=True) == sum(totals.values())
    assert any(doubled)
    assert list(found.items()) == sorted(totals.items())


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
def test_every_target_in_both_float_paths(die, monkeypatch):
    for target in range(1, 70):
        race = Race(die, target, 0.1)
        totals = plain_totals(race)
        assert doubling.final_total(race, exact=True) == totals
        for floats in (True, False):
            monkeypatch.setattr(limits, "rounded", lambda *_, floats=floats: floats)
            assert doubling.final_total(race, exact=False) == close(totals)


@random_races(40, largest=30, farthest=250)
def test_float_doubling_matches_the_plain_recursion(race):
    totals = plain_totals(race)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "rounded", lambda *_: True)
        assert doubling.final_total(race, exact=False) == close(totals)
        assert doubling.win_chance(race, exact=False) == close(sum(totals.values()))


@pytest.mark.parametrize("sides", [3, 6, 20, 100])
def test_twelve_digits_all_the_way_to_25_000(sides):
    farthest = {3: 2_000, 6: 10_000}.get(sides, 25_000)  # about as far as a float can hold
    chances = win_chances(dragon(farthest, sides))
    for hp in [1, 2, 19, 20, 250, *range(farthest, 0, -farthest // 23)]:
        assert recursion.win_chance(dragon(hp, sides)) == close(chances[hp])


def asymptotic_log10(race):
    """log10 of C r^-T, which the renewal theorem makes exact for a distant target."""
    mpmath = pytest.importorskip("mpmath")
    with mpmath.workdps(80):
        chances = {face: (1 - race.death) * p for face, p in race.die.items()}
        a = {face: mpmath.mpf(p.numerator) / p.denominator for face, p in chances.items()}
        low, high = mpmath.mpf(1), mpmath.mpf(10**7)
        for _ in range(250):
            r = (low + high) / 2
            low, high = (r, high) if sum(p * r**w for w, p in a.items()) < 1 else (low, r)
        slope = sum(w * p * r**w for w, p in a.items())
        constant = sum(p * r * (r**w - 1) / (r - 1) for w, p in a.items()) / slope
        return mpmath.log10(constant) - race.target * mpmath.log10(r)


@pytest.mark.parametrize("target", [10**9, 10**18])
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
def test_log10_has_eleven_digits_at_a_billion_and_beyond(die, death, target):
    race = Race(die, target, death)
    assert recursion.log10_win_chance(race) == close(asymptotic_log10(race), rel=1e-11)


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


def test_log10_of_a_tiny_chance_with_large_faces():
    race = Race(Die([50_000, 50_001]), 200_000, 1 - Fraction(1, 10**100))
    assert recursion.log10_win_chance(race) == close(-400)


@pytest.mark.parametrize("b", [np.arange(9_000.0) % 7, np.arange(9_000.0) % 100 // 98])
def test_convolving_in_pieces_or_by_entries(b):
    a = np.arange(5_000.0)
    assert np.array_equal(chain.convolve(a, b), np.convolve(a, b))


def test_log10_of_a_certainty_and_of_an_impossibility():
    assert recursion.log10_win_chance(Race(d(6), 10**18)) == 0
    assert recursion.log10_win_chance(Race(Die([0]), 1)) == -math.inf


def test_distant_overshoot_has_its_limiting_shape():
    limit = {10**18 + j: Fraction(6 - j, 21) for j in range(6)}
    assert recursion.final_total(Race(d(6), 10**18)) == close(limit)


def test_totals_too_unlikely_for_a_float_are_left_out():
    assert recursion.final_total(dragon(10**6)) == {}
    assert recursion.win_chance(dragon(10**9)) == 0


def test_a_fraction_too_long_to_print_still_displays():
    chance = recursion.win_chance(dragon(25_000), exact=True)
    assert chance == close(2.7759142573582e-56)
    assert "2.77591425736e-56" in repr(chance)
