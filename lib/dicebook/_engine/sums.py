"""Exact sums of dice, as products of polynomials.

A die with weight w(k) on outcome k is the polynomial P(x) = sum of w(k) x^k, held as a mapping
from exponent to coefficient. Adding dice multiplies their polynomials, so n rolls make P^n.
"""

import math
from collections.abc import Mapping
from decimal import MAX_EMAX, MAX_PREC, Context, Decimal

from . import limits

Weights = Mapping[int, int]


def add(a: Weights, b: Weights) -> Weights:
    """Multiply two polynomials as two long numbers, which Decimal does by Fourier transform."""
    step = math.gcd(limits.size_of(a).step, limits.size_of(b).step)
    width = int(math.log10(sum(a.values()) * sum(b.values()))) + 2

    # At x = 10^width a polynomial's coefficients are the digits of its value, with no carries.
    def pack(p: Weights) -> Decimal:
        places = range(min(p), max(p) + 1, step)
        return Decimal("".join(str(Decimal(p.get(x, 0))).zfill(width) for x in places))

    totals = range(min(a) + min(b), max(a) + max(b) + 1, step)
    digits = str(Context(MAX_PREC, Emax=MAX_EMAX).multiply(pack(a), pack(b)))
    digits = digits.zfill(width * len(totals))
    return {x: int(Decimal(digits[k * width : (k + 1) * width])) for k, x in enumerate(totals)}


def difference(p: Weights) -> dict[int, int]:
    """Multiply a polynomial by 1 - x, which leaves only the two edges of a run of equal weights."""
    return {k: w for k in {*p, *(j + 1 for j in p)} if (w := p.get(k, 0) - p.get(k - 1, 0))}


def power(weights: Weights, n: int) -> Weights | None:
    """Return Q = P^n, or None if it is better to add one die at a time.

    Differentiating gives P Q' = n P' Q. Comparing coefficients gives J. C. P. Miller's recurrence,
    k p(0) q(k) = sum over j of (c - s k) q(k - j). Multiplying both sides by (1 - x)^2 first
    leaves a fair die of any size with three terms (j, c, s).
    """
    size = limits.size_of(weights)
    limits.extent(n * size.low, n * size.high, count=n * (len(weights) - 1) + 1)  # or more
    if len(weights) == 1:
        return {n * size.low: 1}
    p = {(x - size.low) // size.step: weight for x, weight in weights.items()}
    plain = p, {k: n * k * weight for k, weight in p.items()}
    cancelled = [difference(difference(side)) for side in plain]
    left, right = min(plain, cancelled, key=lambda sides: len({*sides[0], *sides[1]}))
    backs = sorted({*left, *right} - {0})
    terms = [(j, right.get(j, 0) + j * left.get(j, 0), left.get(j, 0)) for j in backs]
    limits.repeated(size, n, len(terms))
    if limits.power(size, n, len(terms)) == math.inf:
        return None

    degree, totals = max(p), range(n * size.low, n * size.high + 1, size.step)
    mirrored = len(totals) // 2 if all(p.get(degree - k) == w for k, w in p.items()) else 0
    q = [0] * backs[-1] + [p[0] ** n]
    for k in range(1, len(totals) - mirrored):
        total = 0
        for back, constant, slope in terms:
            total += (constant - slope * k) * q[-back]
        q.append(total // (k * p[0]))
    del q[: backs[-1]]
    return dict(zip(totals, q + q[:mirrored][::-1], strict=True))
