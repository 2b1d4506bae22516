"""The engine against the plain routines that it stands in for, and its bounds against the truth."""

import operator
from contextlib import contextmanager

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from races import close, random_races

from dicebook import Die, Race, combat, d, dragon, markov, partitions, recursion, simulation
from dicebook._engine import limits
from dicebook._engine.moves import is_small


@contextmanager
def engine_only():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "SMALL", dict.fromkeys(limits.SMALL, 0))
        yield


def both_ways(method, race, job):
    """Return a job's result from the plain routine, and from the engine."""
    assume(is_small(race, method))
    plain = job()
    with engine_only():
        assert not is_small(race, method)
        return plain, job()


def test_the_chapters_own_examples_run_their_plain_routines():
    assert is_small(Race(d(6), 13), "simulation") and is_small(Race(d(6), 13), "partitions")
    assert is_small(dragon(100), "recursion") and is_small(dragon(), "markov")


@random_races(30, largest=12, farthest=60)
def test_simulation_plays_the_same_games(race):
    plain, fast = both_ways("simulation", race, lambda: simulation.final_total(race, 500, seed=7))
    assert list(plain.items()) == list(fast.items())


@random_races(30, largest=8, farthest=10)
def test_partitions(race):
    plain, fast = both_ways("partitions", race, lambda: partitions.final_total(race))
    assert list(plain.items()) == list(fast.items())


@pytest.mark.parametrize("exact", [True, False])
@pytest.mark.parametrize("function", [recursion.win_chance, recursion.final_total])
@random_races(20, largest=12, farthest=50)
def test_recursion(function, exact, race):
    plain, fast = both_ways("recursion", race, lambda: function(race, exact=exact))
    assert repr(plain) == repr(fast)


@random_races(30, largest=20, farthest=150)
def test_markov(race):
    def results():
        found = [markov.win_chance(race)]
        for ending in [None, "win", "death"][: 3 if race.death else 2]:
            rolls = markov.rolls(race, given=ending)
            found += [markov.expected_rolls(race, given=ending), rolls.mean]
            found += [f(n) for f in (rolls.p, rolls.at_most, rolls.at_least) for n in (1, 5, 40)]
        return found

    plain, fast = both_ways("markov", race, results)
    assert fast == close(plain)


@settings(max_examples=20)
@given(st.integers(1, 80), st.integers(1, 80), st.integers(5, 15))
def test_duel(my_hp, their_hp, ac):
    blow = combat.attack(bonus=5, ac=ac, damage="d8+1")
    me, them = combat.Fighter(hp=my_hp, attack=blow), combat.Fighter(hp=their_hp, attack=d(6) - 1)
    plain, fast = both_ways("markov", Race(blow, their_hp), lambda: combat.duel(me, them))
    assert fast == close(plain)


dice = st.builds(
    lambda faces, step, shift: Die(faces) * step + shift,
    st.lists(st.integers(-5, 5), min_size=1, max_size=4),
    st.integers(-6, 6),
    st.integers(-20, 20),
)


@given(dice, st.sampled_from([operator.add, operator.sub, operator.mul, operator.floordiv]), dice)
def test_a_size_bounds_the_die_that_it_foretells(a, operation, b):
    assume(operation is not operator.floordiv or 0 not in b.weights)
    size = limits.paired(limits.size_of(a.weights), operation, limits.size_of(b.weights))
    outcomes = operation(a, b).outcomes
    assert size.low <= outcomes[0] and outcomes[-1] <= size.high and len(outcomes) <= size.outcomes
    assert set(outcomes) <= set(range(size.low, size.high + 1, size.step or 1))
