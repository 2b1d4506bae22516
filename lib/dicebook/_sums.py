"""Exact sums of dice, as products of polynomials.

A die with weight w(k) on outcome k is the polynomial P(x) = sum of w(k) x^k, held as a dict
from exponent to coefficient in ascending order. Adding dice multiplies their polynomials, and
the sum of n rolls is P^n.
"""

import math
import operator
from collections import defaultdict
from collections.abc import Callable

from ._checks import MAX_WORK, afford, fraction_cost, product_cost

Weights = dict[int, int]

MAX_OUTCOMES = 1_000_000
REMEDY = (
    "Use fewer or smaller dice. For a large sum, a normal curve is very close: the means of "
    "the dice add, and so do their variances. For anything else, simulate with NumPy."
)


def bits(weights: Weights) -> float:
    """Return the size of the common denominator."""
    return math.log2(sum(weights.values()))


def afford_die(outcomes: float, size: float, work: float = 0) -> None:
    """Refuse a die that costs too much to work out, or whose chances are too long to look up."""
    if outcomes > MAX_OUTCOMES:
        raise ValueError(f"This die could have more than {MAX_OUTCOMES:,} outcomes. {REMEDY}")
    # Allow for the mean, the variance and a page of chances. Die.items judges a full list.
    work = max(work, min(outcomes + 8, 200) * fraction_cost(size))
    afford("Working out this die exactly", REMEDY, work, outcomes * (300 + size / 2))


def combine(a: Weights, b: Weights, operation: Callable[[int, int], int]) -> Weights:
    """Apply an operation to every pair of outcomes: the plain method."""
    result: Weights = defaultdict(int)
    for x, weight in a.items():
        for y, other_weight in b.items():
            result[operation(x, y)] += weight * other_weight
    return result


def corners(
    a: tuple[int, int], b: tuple[int, int], operation: Callable[[int, int], int]
) -> list[int]:
    """Return results that bound those of an operation on two ranges, each given by its ends."""
    seconds = list(b)
    if operation is operator.floordiv:  # a quotient is largest where the divisor is nearest 0
        seconds = [y for y in (*b, -1, 1) if y and b[0] <= y <= b[1]]
    return [operation(x, y) for x in a for y in seconds]


def combine_cost(a: Weights, b: Weights) -> float:
    """Return the cost of ``combine``."""
    return len(a) * len(b) * (100 + product_cost(bits(a), bits(b)))


def add(a: Weights, b: Weights) -> Weights:
    """Multiply two polynomials, pair by pair or as two long integers, whichever is cheaper."""
    low_a, low_b = min(a), min(b)
    step = math.gcd(*(x - low_a for x in a), *(y - low_b for y in b)) or 1
    len_a, len_b = (max(a) - low_a) // step + 1, (max(b) - low_b) // step + 1
    size = bits(a) + bits(b)
    width = int(size) // 8 + 2
    plain = combine_cost(a, b)
    packed = product_cost(8 * width * len_a, 8 * width * len_b) + 500 * (len_a + len_b)
    afford_die(min(len(a) * len(b), len_a + len_b - 1), size, min(plain, packed))
    if plain <= packed:
        return combine(a, b, operator.add)

    # At x = 256^width a polynomial's coefficients are the digits of its value, with no carries.
    def pack(weights: Weights) -> int:
        places = range(min(weights), max(weights) + 1, step)
        return int.from_bytes(b"".join(weights.get(x, 0).to_bytes(width) for x in places))

    digits = (pack(a) * pack(b)).to_bytes(width * (len_a + len_b - 1))
    return {
        low_a + low_b + step * k: int.from_bytes(digits[k * width : (k + 1) * width])
        for k in range(len_a + len_b - 1)
    }


def power(weights: Weights, n: int) -> Weights:
    """Raise a polynomial to the power n, one coefficient at a time."""
    low = min(weights)
    if n == 0 or len(weights) == 1:
        return {n * low: 1}
    if n == 1:
        return weights
    afford_die(n * (len(weights) - 1) + 1, n * bits(weights))  # the fewest outcomes possible
    step = math.gcd(*(x - low for x in weights))
    p = {(x - low) // step: weight for x, weight in weights.items()}
    degree = max(p)
    length, size = n * degree + 1, n * bits(p)
    if length > MAX_OUTCOMES:
        return _sparse_power(weights, n, length)
    terms = _power_recurrence(p, n)
    work = length * (len(terms) + 2) * (100 + product_cost(size, bits(p) + 30))
    if work > MAX_WORK:
        return _sparse_power(weights, n, length)
    afford_die(length, size, work)

    symmetric = all(p.get(degree - k) == weight for k, weight in p.items())
    reach = terms[-1][0]
    q = [0] * reach + [p[0] ** n]
    for k in range(1, (length + 1) // 2 if symmetric else length):
        total = 0
        for back, constant, slope in terms:
            total += (constant - slope * k) * q[-back]
        q.append(total // (k * p[0]))
    del q[:reach]
    if symmetric:
        q += q[: length // 2][::-1]
    return dict(zip(range(n * low, n * low + step * length, step), q, strict=True))


def _power_recurrence(p: Weights, n: int) -> list[tuple[int, int, int]]:
    """Return the (j, c, s) for which k p(0) q(k) = sum of (c - s k) q(k - j), where Q = P^n.

    Differentiating gives P Q' = n P' Q, and comparing coefficients gives J. C. P. Miller's
    recurrence. Multiplying both sides by (1 - x)^2 first cancels every run of equal weights,
    which leaves a fair die of any size with three terms.
    """
    plain = p, {k: n * k * weight for k, weight in p.items()}
    cancelled = [_difference(_difference(side)) for side in plain]
    options = [
        [
            (j, right.get(j, 0) + j * left.get(j, 0), left.get(j, 0))
            for j in sorted({*left, *right} - {0})
        ]
        for left, right in (plain, cancelled)
    ]
    return min(options, key=len)


def _difference(p: Weights) -> Weights:
    """Multiply a polynomial by 1 - x."""
    return {k: w for k in {*p, *(j + 1 for j in p)} if (w := p.get(k, 0) - p.get(k - 1, 0))}


def _sparse_power(weights: Weights, n: int, length: int) -> Weights:
    """Add one die at a time, which is best when faces are few and far apart."""
    faces, size = len(weights), n * bits(weights)
    outcomes = 1
    for k in range(1, faces):  # the number of ways to choose n faces, if that is the smaller
        outcomes = min(outcomes * (n + k) // k, length)
    afford_die(outcomes, size, n * outcomes * faces * (100 + product_cost(size, bits(weights))))
    result = weights
    for _ in range(n - 1):
        result = combine(result, weights, operator.add)
    return result
