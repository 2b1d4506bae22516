"""The same work as in ``ours``, in the fastest idiom that we found for each peer.

For icepool, mixing dice with ``Die([...])`` beats ``map``, calling ``simplify`` at each step only
slows it, and a pool beats ``Die.highest``. Memos are filled in order, so that no stack overflows.
"""

import random
from fractions import Fraction
from typing import Any

import numpy as np
import sympy
from icepool import Die, d  # type: ignore[import-untyped]
from scipy.sparse import diags
from scipy.sparse.linalg import spsolve_triangular


def exact_dragon(hp: int) -> Fraction:
    # A 20 is rolled again, which leaves 19 faces.
    wins, death = [Die([True])], Die([False])
    for left in range(1, hp + 1):
        wins.append(Die([death, *(wins[max(left - roll, 0)] for roll in range(2, 20))]))
    return Fraction(wins[hp].probability(True))


def final_total(passed: int) -> dict[int, Fraction]:
    ends = {total: Die([total]) for total in range(passed + 1, passed + 7)}
    for total in range(passed, -1, -1):
        ends[total] = Die([ends[total + roll] for roll in range(1, 7)])
        del ends[total + 6]
    return {total: ends[0].probability(total) for total in ends[0]}


def sum_of_d6(count: int) -> Any:
    return sympy.Poly([1, 1, 1, 1, 1, 1], sympy.Symbol("x")) ** count


def keep_highest(count: int) -> Any:
    return d(20).pool(count).highest(10).sum()


def attacks_to_kill(hp: int) -> list[float]:
    miss, hit, critical = Die([0]), 2 @ d(6) + 5, 4 @ d(6) + 5
    attack = Die([miss, hit, critical], times=[8, 11, 1]).simplify()
    total, chances = Die([0]), list[float]()
    while not chances or chances[-1] < 1 - 1e-12:
        total = (total + attack).clip(max_outcome=hp)
        chances.append(total.quantity(hp) / total.denominator())
    return chances


def float_dragon(hp: int) -> float:
    # Row i holds the chance of winning with i + 1 hit points left.
    matrix = diags([1.0] + [-1 / 19] * 18, [0, *range(-2, -20, -1)], (hp, hp), format="csc")
    finishing = np.clip(19 - np.arange(hp), 0, 18) / 19
    chances = spsolve_triangular(matrix, finishing, unit_diagonal=True, overwrite_A=True)
    return float(chances[-1])


def simulated_fights(trials: int) -> float:
    random.seed(1)
    wins, randint = 0, random.randint
    for _ in range(trials):
        hp = 250
        while hp > 0:
            roll = randint(1, 20)
            if roll == 1:
                break
            if roll != 20:
                hp -= roll
        else:
            wins += 1
    return wins / trials
