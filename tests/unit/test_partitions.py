"""Weighted partitions against ordered rolls, the recursion and closed forms."""

from collections import Counter
from fractions import Fraction
from itertools import accumulate, product

import pytest
from races import random_races

from dicebook import Die, Race, d, partitions, recursion


def test_every_sequence_of_rolls():
    ends = Counter(
        next(total for total in accumulate(rolls) if total >= 6)
        for rolls in product([1, 2, 3, 4], repeat=6)
    )
    expected = {total: Fraction(count, 4**6) for total, count in ends.items()}
    assert partitions.final_total(Race(d(4), 6)) == expected


@random_races(40, largest=15, farthest=60)
def test_partitions_match_the_recursion_beyond_brute_force(race):
    totals = partitions.final_total(race)
    assert list(totals.items()) == list(recursion.final_total(race, exact=True).items())


@pytest.mark.parametrize("target", [1, 2, 9, 20])
def test_a_near_total_is_hit_with_a_geometric_chance(target):
    # While n is at most the number of sides s, u(n) = (1 + 1/s)^(n - 1) / s.
    assert (
        partitions.final_total(Race(d(20), target))[target] == Fraction(21, 20) ** (target - 1) / 20
    )


def test_a_coin_of_ones_and_twos():
    assert partitions.final_total(Race(d(2), 301))[301] == (2 + Fraction(-1, 2) ** 301) / 3


def test_huge_faces():
    assert partitions.final_total(Race(Die([1, 10**18]), 2)) == {
        2: Fraction(1, 4),
        10**18: Fraction(1, 2),
        10**18 + 1: Fraction(1, 4),
    }
