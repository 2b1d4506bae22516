"""The recursion: after one roll, a race is the same race with a nearer target.

Let a(w) be the chance that the next roll other than a 0 is survived and adds w. The chance of
winning with T still to go is W(T) = sum of a(w) W(T - w), and W(T) = 1 for T <= 0. Run forward,
the same rule gives the chance u(n) that the total ever equals n: u(n) = sum of a(w) u(n - w).

Filling in u takes T steps. A distant target is reached sooner by doubling: a race to T is two
races of about half the length, one after the other, and a few rolls more. That takes about
log2(T) steps.
"""

import math
import numbers
from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from typing import Literal, cast, overload

import numpy as np

from ._checks import afford, fraction_cost, product_cost
from ._display import displayable
from ._moves import NEGLIGIBLE, Floats, Moves, convolve, flush, log
from .race import Race

__all__ = ["final_total", "log10_win_chance", "win_chance"]

_USE_FLOATS = (
    "Leave out exact=True to get floats, or use recursion.log10_win_chance for a chance too "
    "small for a float. If faces exceed 10,000, use the simulation module."
)
_USE_ESTIMATES = "With faces this large, use normal.win_chance or the simulation module."


@overload
def win_chance(race: Race, *, exact: Literal[False] = False) -> float: ...
@overload
def win_chance(race: Race, *, exact: Literal[True]) -> Fraction: ...
@overload
def win_chance(race: Race, *, exact: bool) -> float | Fraction: ...
def win_chance(race: Race, *, exact: bool = False) -> float | Fraction:
    """Return the chance of reaching the target alive: a float, or a Fraction if ``exact``.

    >>> from dicebook import dragon, recursion
    >>> recursion.win_chance(dragon(hp=1), exact=True)
    Fraction(18, 19)
    >>> round(recursion.win_chance(dragon()), 12)
    0.269880432506
    """
    moves = Moves.of(race).clipped()
    if moves.foregone is not None:
        return Fraction(moves.foregone) if exact else float(moves.foregone)
    if exact:
        overshoots, denominator = _exact(moves, results=1)
        return _reduce(sum(overshoots.values()), denominator, moves.total)
    if _suits_fixed_point(moves):
        overshoots, denominator = _fixed_point(moves)
        return flush(sum(overshoots.values()) / denominator)
    return flush(math.exp(_log_win_chance(moves)))


@overload
def final_total(race: Race, *, exact: Literal[False] = False) -> dict[int, float]: ...
@overload
def final_total(race: Race, *, exact: Literal[True]) -> dict[int, Fraction]: ...
@overload
def final_total(race: Race, *, exact: bool) -> dict[int, float] | dict[int, Fraction]: ...
def final_total(race: Race, *, exact: bool = False) -> dict[int, float] | dict[int, Fraction]:
    """Return the chance of winning with each final total. They add up to the win chance.

    A total whose chance is 0, or too small for a float, is left out.

    >>> from dicebook import Race, d, recursion
    >>> recursion.final_total(Race(d(2), target=2), exact=True)
    {2: Fraction(3, 4), 3: Fraction(1, 4)}
    """
    moves = Moves.of(race)
    if moves.target == 0 or not moves.weights:
        certain = [0] if moves.target == 0 else []
        return dict.fromkeys(certain, Fraction(1)) if exact else dict.fromkeys(certain, 1.0)
    unit, target = moves.unit, moves.target
    if exact:
        overshoots, denominator = _exact(moves, results=_endings(moves))
        return {
            unit * (target + j): _reduce(weight, denominator, moves.total)
            for j, weight in overshoots.items()
        }
    if _suits_fixed_point(moves):
        overshoots, denominator = _fixed_point(moves)
        chances = {j: weight / denominator for j, weight in overshoots.items()}
    else:
        rate, tilted = _tilted_overshoots(moves)
        chances = {j: p * math.exp(-rate * (target + j)) for j, p in enumerate(tilted.tolist())}
    return {unit * (target + j): chance for j, chance in chances.items() if flush(chance)}


def log10_win_chance(race: Race) -> float:
    """Return the base-10 logarithm of the win chance, which cannot underflow.

    It is ``-inf`` if the race cannot be won.

    >>> from dicebook import dragon, recursion
    >>> round(recursion.log10_win_chance(dragon(hp=10**6)), 8)
    -2221.74128956
    """
    moves = Moves.of(race).clipped()
    if moves.foregone is not None:
        return 0.0 if moves.foregone else -math.inf
    # Rolling nothing but the largest face wins, so the chance has at most this many leading 0s.
    most, remedy = max(moves.weights), _USE_ESTIMATES
    zeros = -(-moves.target // most) * (moves.total // moves.weights[most]).bit_length()
    if not _suits_fixed_point(moves, zeros):
        if (logarithm := _log_win_chance(moves)) > -math.inf:
            return logarithm / math.log(10)
        remedy = "Floats cannot stand in, since one roll has a chance below 1e-300. Round it up."
    overshoots, denominator = _fixed_point(moves, zeros, remedy)
    return log(sum(overshoots.values()), denominator) / math.log(10)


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
    top, bottom = top // common, bottom // common
    return displayable(Fraction(cast(Fraction, _LowestTerms(top, bottom))))


def _forward(moves: Moves, start: dict[int, int], target: int) -> dict[int, int]:
    """The plain recursion: pass on the weight of each total short of the target, in turn."""
    if moves.edges:
        return _forward_by_edges(moves.edges, moves.total, start, target)
    weights, faces = defaultdict(int, start), list(moves.weights.items())
    for total in range(target):
        if share := weights.pop(total, 0) // moves.total:
            for face, weight in faces:
                weights[total + face] += share if weight == 1 else share * weight
    return {total - target: weights[total] for total in sorted(weights)}


def _forward_by_edges(
    edges: dict[int, int], divisor: int, start: dict[int, int], target: int
) -> dict[int, int]:
    """The same, passing on only how the weight that arrives changes from one total to the next."""
    changes = [0] * max(target + max(edges), max(start) + 2)
    for total, weight in start.items():
        changes[total] += weight
        changes[total + 1] -= weight
    arriving, pairs = 0, list(edges.items())
    for total in range(target):
        arriving, changes[total] = arriving + changes[total], 0
        share = arriving // divisor
        for face, edge in pairs:
            changes[total + face] += share * edge
    changes[target] += arriving
    return {j: weight for j, weight in enumerate(accumulate(changes[target:])) if weight}


def _endings(moves: Moves) -> int:
    """Bound the number of final totals."""
    return min(max(moves.weights), len(moves.weights) * moves.target)


def _forward_cost(moves: Moves, steps: int, bits: float) -> float:
    terms = steps * (len(moves.edges or moves.weights) + 4) + len(moves.weights)
    return terms * product_cost(bits, moves.total.bit_length())


def _exact(moves: Moves, results: int) -> tuple[dict[int, int], int]:
    """Return the weight of each overshoot, and their common denominator."""
    least, most = min(moves.weights), max(moves.weights)

    def bits(target: int) -> float:
        return (target // least + 1) * math.log2(moves.total)

    def costs(target: int) -> tuple[float, float]:
        """The cost of the plain recursion, and of doubling."""
        size = bits(target)
        squaring = most**2 / 2 * product_cost(size / 2, size / 2)
        # Each level's numbers are half as long as the last's, but there are just as many.
        handling = (target // most).bit_length() * (20_000 + 70 * most**2)
        doubling = 2 * (squaring + _forward_cost(moves, most, size)) + handling
        return _forward_cost(moves, target, size), doubling if target > 2 * most else math.inf

    def solve(target: int) -> tuple[dict[int, int], int]:
        # No race outlasts this many moves, so every division by the total comes out even.
        longest = -(-target // least)
        plain, doubling = costs(target)
        if plain <= doubling:
            return _forward(moves, {0: moves.total**longest}, target), longest
        # The first half may overshoot by most - 1, and even so the second must not run too far.
        half = (target - most + 1) // 2
        first, power = solve(half)
        extra = max(longest - 2 * power, 0)
        both = _square(first, moves.total**extra)
        return _forward(moves, both, target - 2 * half), 2 * power + extra

    size = bits(moves.target)
    afford(
        f"An exact answer for a target of {moves.target * moves.unit:,}",
        _USE_FLOATS,
        work=min(costs(moves.target)) + results * fraction_cost(size),
        memory=_endings(moves) * (300 + size / 2),
    )
    overshoots, power = solve(moves.target)
    return overshoots, moves.total**power


def _square(weights: dict[int, int], scale: int) -> dict[int, int]:
    """Add two independent overshoots, multiplying each unordered pair only once."""
    pairs, sums = list(weights.items()), defaultdict[int, int](int)
    for index, (x, weight) in enumerate(pairs):
        sums[2 * x] += weight * weight
        twice = 2 * weight
        for y, other in pairs[:index]:
            sums[x + y] += twice * other
    return {total: weight * scale for total, weight in sums.items()}


def _fixed_point_bits(moves: Moves) -> int:
    return 1200 + moves.total.bit_length()  # floats end at 2^-1074; the rest absorbs rounding


def _suits_fixed_point(moves: Moves, extra_bits: int = 0) -> bool:
    """Prefer the plain recursion, which gets every digit right, unless it is much slower."""
    cost = _forward_cost(moves, moves.target, _fixed_point_bits(moves) + extra_bits)
    return 2 * cost < max(4e6, _tilted_cost(moves))


def _fixed_point(
    moves: Moves, extra_bits: int = 0, remedy: str = _USE_ESTIMATES
) -> tuple[dict[int, int], int]:
    """Like ``_exact``, but rounding down at a precision beyond that of any float."""
    bits = _fixed_point_bits(moves) + extra_bits
    afford(
        f"The recursion to {moves.target * moves.unit:,}",
        remedy,
        work=2 * _forward_cost(moves, moves.target, bits),
        memory=_endings(moves) * (300 + bits / 4),
    )
    return _forward(moves, {0: 2**bits}, moves.target), 2**bits


def _tilted_cost(moves: Moves) -> float:
    most = max(moves.weights)
    doublings = (moves.target // most).bit_length()
    return most * (2000 + 3 * min(most, moves.target) + most * doublings)


def _tilted_overshoots(moves: Moves) -> tuple[float, Floats]:
    """Return the rate of the tilted race, and the chance of each overshoot in it.

    Only positive numbers are added, so no digits cancel. And since the chances must add up
    to 1, scaling them back at each doubling keeps rounding errors from doubling too.
    """
    most = max(moves.weights)
    what = f"The recursion to {moves.target * moves.unit:,}"
    afford(what, _USE_ESTIMATES, work=_tilted_cost(moves), memory=300 * most)
    rate, chances = moves.tilted()
    step = np.zeros(most + 1)
    step[moves.faces] = chances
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
    rate, chances = _tilted_overshoots(moves)
    discounts = -rate * np.arange(len(chances))
    kept = float(chances @ np.exp(discounts))
    if kept > 0.5:  # this form keeps its digits when death is rare
        return math.log1p(chances @ np.expm1(discounts)) - rate * moves.target
    return math.log(kept) - rate * moves.target if kept > NEGLIGIBLE else -math.inf
