"""Making races: what the faces, the weights and the chance of death come to."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicebook import Die, Race, d, dragon, recursion

faces = st.lists(st.tuples(st.none() | st.integers(0, 6), st.integers(1, 5)), min_size=1)


@settings(derandomize=True, deadline=None, database=None)
@given(faces)
def test_death_and_the_truncated_die_give_back_the_faces(pairs):
    race = Race.from_faces([x for x, _ in pairs], target=9, weights=[w for _, w in pairs])
    listed = [face for face, weight in pairs for _ in range(weight)]
    assert race == Race.from_faces(listed, target=9)
    assert race.death == Fraction(listed.count(None), len(listed))
    for face in range(7):
        assert (1 - race.death) * race.die.p(face) == Fraction(listed.count(face), len(listed))


@pytest.mark.parametrize("sides", [2, 3, 6, 20])
def test_the_dragon_is_its_faces(sides):
    assert dragon(30, sides) == Race.from_faces([None, *range(2, sides), 0], target=30)


def test_the_dragons_truncated_die():
    race = dragon()
    assert (race.target, race.death) == (250, Fraction(1, 20))
    assert (race.die.mean, race.die.variance) == (Fraction(189, 19), Fraction(11190, 361))


def test_a_turn_of_pig():
    # Todd Neller's figure for holding at 20.
    turn = Race.from_faces([None, 2, 3, 4, 5, 6], target=20)
    assert 1 - recursion.win_chance(turn, exact=True) == Fraction(9440899, 15116544)


def test_a_race_is_an_immutable_value():
    race = Race(d(6), np.int32(13), death=0.05)
    assert {race} == {Race(d(6), 13, Fraction(1, 20)), eval(repr(race))}
    assert type(race.target) is int
    with pytest.raises(AttributeError):
        race.target = 14


def test_a_chance_of_death_too_long_to_read_is_summarised():
    assert "about 1.00000e-500" in repr(Race(d(6), 13, Fraction(1, 10**500)))


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: Race(Die([-1, 2]), 5), ValueError, "negative faces.*-1"),
        (lambda: Race(d(6), 5, death=1.5), ValueError, "between 0 and 1, not 1.5"),
        (lambda: Race(d(6), 5, death=-0.1), ValueError, "between 0 and 1"),
        (lambda: Race(d(6), 5, death=float("nan")), ValueError, "finite"),
        (lambda: Race(d(6), 12.5), TypeError, "target must be a whole number"),
        (lambda: Race(d(6), 10**15 + 1), ValueError, "target must be at most"),
        (lambda: Race(d(6), 5, Fraction(1, 10**1000)), ValueError, r"1,000.*float\(death\)"),
        (lambda: Race("2d6", 5), TypeError, "must be a Die"),
        (lambda: Race.from_faces([], 5), ValueError, "at least one face"),
        (lambda: Race.from_faces([None, -2], 5), ValueError, "negative faces"),
        (lambda: Race.from_faces([1, 2], 5, weights=[1]), ValueError, "2 faces but 1 weight"),
        (lambda: Race.from_faces([1, 2], 5, weights=[1, -1]), ValueError, "negative"),
        (lambda: Race.from_faces({1: 3, 2: 1}, 5), TypeError, "list"),
        (lambda: Race.from_faces([1, 2], 5, weights={1: 3, 2: 1}), TypeError, "list"),
        (lambda: Race.from_faces({1, 2}, 5, weights=[3, 1]), TypeError, "list"),
        (lambda: Race.from_faces(range(10**9), 5), ValueError, "1,000,000"),
        (lambda: dragon(sides=1), ValueError, "at least 2 sides"),
        (lambda: dragon(sides=10**9), ValueError, "at most 1,000,000"),
        (lambda: dragon(hp=2.5), TypeError, "hp must be a whole number"),
    ],
)
def test_mistakes_are_named(make, error, message):
    with pytest.raises(error, match=message):
        make()
