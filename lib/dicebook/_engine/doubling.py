"""The recursion for a distant target: exact, rounded to whole numbers, or by the chain's floats.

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

from ..race import Race
from . import limits
from .chain import Chain
from .moves import Moves, flush, log
from .sums import difference

_BITS = 1200  # floats end at 2^-1074, and the rest absorbs rounding


def win_chance(race: Race, exact: bool) -> float | Fraction:
    moves = Moves(race)
    if moves.foregone is not None:
        return Fraction(moves.foregone)
    if exact:
        overshoots, power = _exact(moves, moves.target, results=1)
        return _reduce(sum(overshoots.values()), moves.total**power, moves.total)
    if limits.rounded(moves, bits := _BITS + moves.total.bit_length()):
        return flush(math.exp(Chain(moves).log_win_chance(near=moves.most)))
    return flush(sum(_forward(moves, {0: 2**bits}, moves.target).values()) / 2**bits)


def final_total(race: Race, exact: bool) -> dict[int, float | Fraction]:
    moves = Moves(race, overshoot=True)
    unit, target = moves.unit, moves.target
    if exact or not moves.weights:
        overshoots, power = _exact(moves, target, results=moves.endings)
        bottom = moves.total**power
        return {unit * (target + j): _reduce(w, bottom, moves.total) for j, w in overshoots.items()}
    if limits.rounded(moves, bits := _BITS + moves.total.bit_length()):
        chain = Chain(moves)
        tilted = enumerate(chain.ends(near=moves.most).tolist())
        chances = {j: p * math.exp(-chain.rate * (target + j)) for j, p in tilted}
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
        if (logarithm := Chain(moves).log_win_chance(near=moves.most)) > -math.inf:
            return logarithm
        limits.rounded(moves, bits, floats=False)
    return log(sum(_forward(moves, {0: 2**bits}, moves.target).values()), 2**bits)


def _forward(moves: Moves, start: dict[int, int], target: int) -> dict[int, int]:
    """Pass on the weight of each total short of the target, and return that of each overshoot.

    Only the change from one total to the next is stored, so a fair die costs two terms a step.
    """
    changes, arriving, edges = difference(start), 0, list(moves.edges.items())
    for total in range(target):
        arriving += changes.pop(total, 0)
        if share := arriving // moves.total:
            for face, edge in edges:
                changes[total + face] = changes.get(total + face, 0) + share * edge
    overshoots: dict[int, int] = {}
    for total, following in pairwise(sorted({target, *changes})):
        if arriving := arriving + changes.get(total, 0):
            overshoots |= dict.fromkeys(range(total - target, following - target), arriving)
    return overshoots


def _exact(moves: Moves, target: int, results: int = 0) -> tuple[dict[int, int], int]:
    """Return the weight of each overshoot, and the power of the total weight that divides them."""
    # No race outlasts this many moves, so every division by the total comes out even.
    longest = -(-target // moves.least)
    if not limits.exact(moves, target, results):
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
