"""The derivations against each other, against brute force, and at the edges."""

import math
from fractions import Fraction

import numpy as np
import pytest
from races import close, enumerate_totals, random_races, win_chances

from dicebook import (
    Die,
    Race,
    combat,
    d,
    dragon,
    markov,
    mixture,
    normal,
    partitions,
    recursion,
    simulation,
)

EXACT_METHODS = [recursion, markov, mixture]
WIN_CHANCES = {
    "recursion": recursion.win_chance,
    "exact": lambda race: recursion.win_chance(race, exact=True),
    "log10": lambda race: 10 ** recursion.log10_win_chance(race),
    "markov": markov.win_chance,
    "mixture": mixture.win_chance,
    "normal": normal.win_chance,
    "simulation": lambda race: simulation.win_chance(race, 100, 0).value,
}
FINAL_TOTALS = {
    "recursion": recursion.final_total,
    "exact": lambda race: recursion.final_total(race, exact=True),
    "partitions": partitions.final_total,
    "simulation": lambda race: simulation.final_total(race, 100, 0),
}
FOREGONE = {
    "target of 0": (Race(d(6), 0, 0.5), {0: 1}),
    "target below 0": (Race(d(6), -7, 0.5), {0: 1}),
    "already reached, certain death": (Race(d(6), 0, 1), {0: 1}),
    "already reached, die of zeros": (Race(Die([0]), 0), {0: 1}),
    "die of zeros": (Race(Die([0]), 5), {}),
    "die of zeros, some death": (Race(Die([0]), 5, 0.1), {}),
    "certain death": (Race(d(6), 5, 1), {}),
    "only death faces": (Race.from_faces([None, None], 5), {}),
    "two-sided dragon": (dragon(sides=2), {}),
    "constant die": (Race(Die([3]), 10), {12: 1}),
    "constant die with a zero": (Race(Die([0, 3]), 10), {12: 1}),
}


@random_races(80)
def test_every_derivation_matches_brute_force(race):
    totals = enumerate_totals(race)
    chance = sum(totals.values())
    assert recursion.final_total(race, exact=True) == totals
    assert partitions.final_total(race) == totals
    assert recursion.final_total(race) == close(totals)
    assert recursion.win_chance(race, exact=True) == chance
    assert 10 ** recursion.log10_win_chance(race) == close(chance)
    assert markov.win_chance(race) == close(chance)
    assert recursion.win_chance(race) == close(chance)
    assert mixture.win_chance(race, tolerance=1e-14) == close(chance)


@random_races(30, largest=40, farthest=900)
def test_derivations_agree_beyond_brute_force(race):
    chance = win_chances(race)[-1]
    for method in EXACT_METHODS:
        assert method.win_chance(race) == close(chance, rel=2e-12)


@pytest.mark.parametrize("case", FOREGONE)
def test_foregone_races(case):
    race, totals = FOREGONE[case]
    for name, win_chance in WIN_CHANCES.items():
        assert win_chance(race) == sum(totals.values()), name
    for name, final_total in FINAL_TOTALS.items():
        assert final_total(race) == totals, name


@pytest.mark.parametrize("method", [*EXACT_METHODS, normal])
def test_constant_die_must_survive_a_fixed_number_of_rolls(method):
    assert method.win_chance(Race(Die([3]), 10, 0.1)) == close(0.9**4)


@pytest.mark.parametrize("method", [*EXACT_METHODS, normal])
def test_common_factor_changes_nothing(method):
    plain = method.win_chance(Race(d(6), 41, 0.05))
    for target in (40 * 10**12 + 1, 41 * 10**12):
        assert method.win_chance(Race(10**12 * d(6), target, 0.05)) == plain


@pytest.mark.parametrize("method", EXACT_METHODS)
def test_face_far_beyond_the_target(method):
    race = Race(Die([1, 10**18]), 3, 0.5)
    assert method.win_chance(race) == close(1 / 4 + 1 / 16 + 1 / 32)


@pytest.mark.parametrize("method", EXACT_METHODS)
@pytest.mark.parametrize(
    "race",
    [
        dragon(15_000),
        Race(d(6), 10_000, 1e-9),
        Race(Die({1: 19, 100: 1}), 5_000, 0.03),
        Race(Die({0: 0.3, 1: 0.123456789012345, 2: 1e-30}), 10_000, 0.001234567891),
    ],
    ids=["dragon", "rare death", "skewed", "long weights"],
)
def test_eleven_digits_in_a_long_race(method, race):
    assert method.win_chance(race) == close(win_chances(race)[-1], rel=1e-11)


@pytest.mark.parametrize("method", [*EXACT_METHODS, normal])
def test_underflow_gives_zero_and_no_noise(method):
    # The true chance crosses the smallest full-precision float, 2.2e-308, within this range.
    targets = range(1_650, 2_050, 50)
    chances = [method.win_chance(Race(d(2), target, 0.45)) for target in targets]
    assert chances == sorted(chances, reverse=True)
    assert chances[0] > 0
    assert chances[-1] == 0 and math.copysign(1, chances[-1]) == 1
    assert all(chance == 0 or chance > 2.2e-308 for chance in chances)


@pytest.mark.parametrize(
    "halvings",
    [
        *(lambda n, m=m: m.win_chance(Race(Die([1]), n, 0.5)) for m in [*EXACT_METHODS, normal]),
        lambda n: sum(recursion.final_total(Race(Die([1]), n, 0.5)).values()),
        lambda n: markov.rolls(Race(Die([0, 1]), 1)).p(n),
        lambda n: markov.rolls(Race(Die([0, 1]), 1)).at_least(n + 1),
        lambda n: markov.rolls(Race(Die([0, 1]), n)).at_most(n),
    ],
    ids="recursion markov mixture normal final_total p at_least at_most".split(),
)
def test_n_heads_in_a_row_underflow_to_zero(halvings):
    # Floats keep all their digits down to 2^-1022, and a few down to 2^-1074.
    assert halvings(1_021) == close(2.0**-1_021)
    assert halvings(1_023) == halvings(1_070) == 0


def test_a_duel_underflows_to_zero():
    def one_blow(chance):
        hero = combat.Fighter(hp=1, attack=Die({0: 1 - chance, 1: chance}))
        return combat.duel(hero, combat.Fighter(hp=1, attack=d(1)))

    assert one_blow(Fraction(1, 2**1_021)) == close(2.0**-1_021)
    assert one_blow(Fraction(1, 2**1_070)) == 0


@pytest.mark.parametrize("method", [*EXACT_METHODS, normal])
@pytest.mark.parametrize("death", [1e-9, 1e-17, Fraction(1, 10**400)], ids=str.split("9 17 400"))
def test_rare_death_ends_and_never_passes_one(method, death):
    chance = method.win_chance(Race(d(6), 350, death))
    assert chance == pytest.approx(1 - 100.476 * float(death), abs=1e-10)
    assert chance <= 1


@pytest.mark.parametrize("method", EXACT_METHODS)
def test_rare_damage_ends(method):
    race = Race(Die({0: 10**12 - 1, 1: 1}), 3, Fraction(1, 10**12 + 1))
    assert method.win_chance(race) == close(1 / 8)


@pytest.mark.parametrize("name", WIN_CHANCES)
def test_numpy_integers_do_not_overflow(name):
    small = Race(Die(np.array([0, 2, 100], dtype=np.int8)), np.int8(120), 0.1)
    assert WIN_CHANCES[name](small) == WIN_CHANCES[name](Race(Die([0, 2, 100]), 120, 0.1))


@pytest.mark.parametrize(
    "function", [*WIN_CHANCES.values(), *FINAL_TOTALS.values(), markov.rolls, markov.expected_rolls]
)
def test_a_die_is_not_a_race(function):
    with pytest.raises(TypeError, match=r"Expected a Race.*not d\(6\)"):
        function(d(6))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Race(d(6) - 2, 10), "negative faces.*-1"),
        (lambda: Race(d(6), 10, 1.5), "death.*between 0 and 1.*1.5"),
        (lambda: Race(d(6), 10, -0.1), "death.*between 0 and 1.*-0.1"),
        (lambda: Race(d(6), 10, math.nan), "death.*finite"),
        (lambda: dragon(sides=1), "at least 2 sides"),
    ],
)
def test_impossible_races_name_the_cause(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


@pytest.mark.parametrize("method", [mixture, normal])
@pytest.mark.parametrize("tolerance", [0, 1, -1e-6, math.inf])
def test_impossible_tolerance(method, tolerance):
    with pytest.raises(ValueError, match="tolerance must be"):
        method.win_chance(dragon(), tolerance=tolerance)
