"""The recursion for a distant target, in whole numbers or in floats.

A race to T is two races of about half the length, one after the other, and a few rolls more.
Doubling like this takes about log2(T) steps in place of T.
"""

import math
import numbers
from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, pairwise
from typing import cast

import numpy as np

from ..race import Race
from . import limits
from .moves import NEGLIGIBLE, Floats, Moves, convolve, flush, log

_BITS = 1200  # floats end at 2^-1074, and the rest absorbs rounding


def win_chance(race: Race, exact: bool) -> float | Fraction:
    moves = Moves(race)
    if moves.foregone is not None:
        return Fraction(moves.foregone) if exact else float(moves.foregone)
    if exact:
        limits.exact(moves, results=1)
        overshoots, power = _exact(moves, moves.target)
        return _reduce(sum(overshoots.values()), moves.total**power, moves.total)
    if limits.rounded(moves, bits := _BITS + moves.total.bit_length()):
        return flush(math.exp(_log_win_chance(moves)))
    return flush(sum(_forward(moves, {0: 2**bits}, moves.target).values()) / 2**bits)


def final_total(race: Race, exact: bool) -> dict[int, float | Fraction]:
    moves = Moves(race, overshoot=True)
    unit, target = moves.unit, moves.target
    if target == 0 or not moves.weights:
        return {} if target else {0: Fraction(1) if exact else 1.0}
    if exact:
        limits.exact(moves, results=moves.endings)
        overshoots, power = _exact(moves, target)
        bottom = moves.total**power
        return {unit * (target + j): _reduce(w, bottom, moves.total) for j, w in overshoots.items()}
    if limits.rounded(moves, bits := _BITS + moves.total.bit_length()):
        rate, tilted = _tilted(moves)
        chances = {j: p * math.exp(-rate * (target + j)) for j, p in enumerate(tilted.tolist())}
    else:
        one = 2**bits
        chances = {j: weight / one for j, weight in _forward(moves, {0: one}, target).items()}
    return {unit * (target + j): chance for j, chance in chances.items() if flush(chance)}


def natural_log_win_chance(race: Race) -> float:
    moves = Moves(race)
    if moves.foregone is not None:
        return 0.0 if moves.foregone else -math.inf
    # Rolling nothing but the largest face wins, so the chance has at most this many leading 0s.
    zeros = -(-moves.target // moves.most) * (moves.total // moves.weights[moves.most]).bit_length()
    if limits.rounded(moves, bits := _BITS + moves.total.bit_length() + zeros):
        if (logarithm := _log_win_chance(moves)) > -math.inf:
            return logarithm
        limits.rounded(moves, bits, floats=False)
    return log(sum(_forward(moves, {0: 2**bits}, moves.target).values()), 2**bits)


def _forward(moves: Moves, start: dict[int, int], target: int) -> dict[int, int]:
    """Pass on the weight of each total short of the target, and return that of each overshoot.

    Only the change from one total to the next is stored, so a fair die costs two terms a step.
    """
    changes, arriving, divisor, edges = defaultdict[int, int](int), 0, moves.total, moves.edges
    for total, weight in start.items():
        changes[total] += weight
        changes[total + 1] -= weight
    for total in range(target):
        arriving += changes.pop(total, 0)
        if share := arriving // divisor:
            for face, edge in edges:
                changes[total + face] += share * edge
    overshoots = {}
    for total, following in pairwise(sorted({target, *changes})):
        if arriving := arriving + changes[total]:
            for j in range(total - target, following - target):
                overshoots[j] = arriving
    return overshoots


def _exact(moves: Moves, target: int) -> tuple[dict[int, int], int]:
    """Return the weight of each overshoot, and the power of the total weight that divides them."""
    # No race outlasts this many moves, so every division by the total comes out even.
    longest = -(-target // moves.least)
    stepping, doubling = limits.exact_ways(moves, target)
    if stepping <= doubling:
        return _forward(moves, {0: moves.total**longest}, target), longest
    # The first half may overshoot by most - 1, and even so the second must not run too far.
    half = (target - moves.most + 1) // 2
    first, power = _exact(moves, half)
    both = defaultdict(int, {2 * x: weight * weight for x, weight in first.items()})
    for (x, weight), (y, other) in combinations(first.items(), 2):
        both[x + y] += weight * other * 2
    extra = max(longest - 2 * power, 0)
    start = {total: weight * moves.total**extra for total, weight in both.items()}
    return _forward(moves, start, target - 2 * half), 2 * power + extra


@numbers.Rational.register
@dataclass
class _LowestTerms:
    """A Fraction made from a Rational takes its word that there is no common factor."""

    numerator: int
    denominator: int


def _reduce(top: int, bottom: int, base: int) -> Fraction:
    """Return top / bottom, where bottom is a power of base, without a gcd of two huge numbers."""
    common = 1
    while (more := math.gcd(top, min(base, bottom))) > common:
        common, base = more, base * base
    return Fraction(cast(Fraction, _LowestTerms(top // common, bottom // common)))


def _tilted(moves: Moves) -> tuple[float, Floats]:
    """Return the rate of the tilted race, and the chance of each overshoot in it.

    Only positive numbers are added, so no digits cancel. And since the chances must add up
    to 1, scaling them back at each doubling keeps rounding errors from doubling too.
    """
    most, step = moves.most, np.zeros(moves.most + 1)
    rate, step[moves.faces] = moves.tilted()
    visits, backward = np.ones(min(most, moves.target)), step[::-1].copy()
    for n in range(1, len(visits)):
        visits[n] = np.add.reduce(visits[:n] * backward[most - n : most])

    def solve(target: int) -> Floats:
        half = (target - most + 1) // 2 if target > most else 0
        start = convolve(first := solve(half), first) if half else np.ones(1)
        rest = target - 2 * half
        if rest == 0:
            return start
        ends = convolve(convolve(start[:rest], visits)[:rest], step)[rest:]
        ends[: len(start[rest:])] += start[rest:]
        return np.asarray(ends / ends.sum())

    return rate, solve(moves.target)


def _log_win_chance(moves: Moves) -> float:
    rate, chances = _tilted(moves)
    discounts = -rate * np.arange(len(chances))
    kept = float(chances @ np.exp(discounts))
    if kept > 0.5:  # this form keeps its digits when death is rare
        return math.log1p(chances @ np.expm1(discounts)) - rate * moves.target
    return math.log(kept) - rate * moves.target if kept > NEGLIGIBLE else -math.inf
