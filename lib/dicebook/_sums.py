"""Exact sums of dice, as products of polynomials.

A die with weight w(k) on outcome k is the polynomial P(x) = sum of w(k) x^k, held as a mapping
from exponent to coefficient. Adding dice multiplies their polynomials, so n rolls make P^n.
"""

import math
from collections import defaultdict
from collections.abc import Mapping
from decimal import MAX_EMAX, MAX_PREC, Context, Decimal
from itertools import combinations, pairwise

from ._checks import SMALLER_DICE, cap, die_size, digits

Weights = Mapping[int, int]

_CROWDED = 30  # with more pairs of outcomes than this to each total, trying them all is too slow


def add(a: Weights, b: Weights) -> dict[int, int]:
    """Return the weights of the sum of two dice."""
    if _crowded(a, b):
        return _add_as_long_numbers(a, b)
    weights: dict[int, int] = defaultdict(int)
    for x, weight_of_x in a.items():
        for y, weight_of_y in b.items():
            weights[x + y] += weight_of_x * weight_of_y
    return weights


def twice(a: Weights) -> dict[int, int]:
    """Return ``add(a, a)`` in half the time, since x + y has the same weight as y + x."""
    if _crowded(a, a):
        return _add_as_long_numbers(a, a)
    weights = defaultdict(int, {x + x: weight * weight for x, weight in a.items()})
    for (x, weight_of_x), (y, weight_of_y) in combinations(a.items(), 2):
        weights[x + y] += weight_of_x * weight_of_y * 2
    return weights


def _crowded(a: Weights, b: Weights) -> bool:
    return min(len(a), len(b)) > _CROWDED and len(a) * len(b) > _CROWDED * _places(a, b)


def _add_as_long_numbers(a: Weights, b: Weights) -> dict[int, int]:
    """Multiply two polynomials as two long numbers, which Decimal does by Fourier transform.

    If x is a large enough power of ten, a polynomial's coefficients can be read off the digits of
    its value. For two d2, 101 × 101 = 10201, and the weights of the sum are 1, 02 and 01.
    """
    step, width = _step(a, b), digits(sum(a.values()) * sum(b.values())) + 1

    def value(p: Weights) -> Decimal:
        places = range(min(p), max(p) + 1, step)
        return Decimal("".join(str(Decimal(p.get(x, 0))).zfill(width) for x in places))

    totals = range(min(a) + min(b), max(a) + max(b) + 1, step)
    product = str(Context(MAX_PREC, Emax=MAX_EMAX).multiply(value(a), value(b)))
    product = product.zfill(width * len(totals))
    return {x: int(Decimal(product[k * width : (k + 1) * width])) for k, x in enumerate(totals)}


def check_sum(a: Weights, b: Weights) -> None:
    """Refuse to add two dice that are too large."""
    pairs, length = len(a) * len(b), digits(sum(a.values()) * sum(b.values()))
    _check_pairs(pairs, min(pairs, _places(a, b)), length)


def _check_pairs(pairs: int, totals: int, length: int) -> None:
    die_size(totals, length)
    size = min(pairs, _CROWDED * totals) * length
    cap(size, 2 * 10**9, "In a sum, the pairs of outcomes × the digits in a weight", SMALLER_DICE)


def power(weights: Weights, n: int) -> Weights:
    """Return the weights of the sum of n rolls.

    If Q = P^n, then differentiating gives P Q' = n P' Q. Comparing the coefficients of x^k gives
    J. C. P. Miller's recurrence, which finds each coefficient of Q from the few before it.
    """
    if n == 1:
        return weights
    low, step = min(weights), _step(weights)
    if n == 0 or len(weights) == 1:
        return {n * low: 1}
    p = {(x - low) // step: weight for x, weight in weights.items()}  # now from 0, in steps of 1
    places = n * max(p) + 1
    die_size(n * (len(p) - 1) + 1, 1)  # there are at least so many totals
    # There are no more than ways to choose n faces. Choosing 20 from over 20 is past every limit.
    totals = min(places, math.comb(n + len(p) - 1, min(n, len(p) - 1, 20)))
    length = math.floor(n * math.log10(sum(p.values()))) + 1
    die_size(totals, length)

    terms = _recurrence(p, n)
    if len(terms) > 60 or totals < places:  # a ragged die, or one with wide gaps
        return _power_by_doubling(weights, n, totals, length)
    # A symmetrical die has a symmetrical sum, whose second half need not be worked out.
    degree = max(p)
    mirrored = places // 2 if all(p.get(degree - k) == w for k, w in p.items()) else 0
    padding = terms[-1][0]
    q = [0] * padding + [p[0] ** n]
    for k in range(1, places - mirrored):
        total = 0
        for back, constant, slope in terms:
            total += (constant - slope * k) * q[-back]
        q.append(total // (k * p[0]))
    del q[:padding]
    return {n * low + k * step: weight for k, weight in enumerate(q + q[:mirrored][::-1])}


def _recurrence(p: Weights, n: int) -> list[tuple[int, int, int]]:
    """Return the terms (j, c, s) of the recurrence k p(0) q(k) = sum of (c - s k) q(k - j).

    The two sides of P (x Q') = (n x P') Q may first be multiplied by (1 - x)^2. That cancels runs
    of equal weights, and leaves a fair die of any size with three terms.
    """
    left, right = p, {k: n * k * weight for k, weight in p.items()}
    short_left, short_right = difference(difference(left)), difference(difference(right))
    if len({*short_left, *short_right}) < len(p):
        left, right = short_left, short_right
    backs = sorted({*left, *right} - {0})
    return [(j, right.get(j, 0) + j * left.get(j, 0), left.get(j, 0)) for j in backs]


def _power_by_doubling(weights: Weights, n: int, totals: int, length: int) -> Weights:
    """Add up n rolls as two sums of n // 2, and one roll more if n is odd."""
    _check_pairs(totals**2, totals, length)  # the last sum is the largest, so ask about it first
    half = power(weights, n // 2)
    check_sum(half, half)
    both = twice(half)
    return add(both, weights) if n % 2 else both


def difference(p: Weights) -> dict[int, int]:
    """Return how each weight differs from the one before, which multiplies P by 1 - x.

    Of a run of equal weights, only the two edges are left.

    >>> sorted(difference({2: 1, 3: 1, 4: 1}).items())
    [(2, 1), (5, -1)]
    """
    changes = dict(p)
    for k, weight in p.items():
        changes[k + 1] = changes.get(k + 1, 0) - weight
    return {k: change for k, change in changes.items() if change}


def _step(*dice: Weights) -> int:
    """Return the largest step such that each die's outcomes are a whole number of steps apart."""
    return math.gcd(*(y - x for die in dice for x, y in pairwise(die))) or 1


def _places(a: Weights, b: Weights) -> int:
    """Count the totals from the least sum of two dice to the greatest, in their common step."""
    return (max(a) - min(a) + max(b) - min(b)) // _step(a, b) + 1
