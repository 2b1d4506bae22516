"""What k hits in n attempts say about the chance p of a hit (Chapters 10 and 11).

The exact test doubles the smaller of the tails P(X <= k) and P(X >= k), and rejects p when the
result is below alpha. The Clopper-Pearson interval is that test run backwards. It holds every p
that survives, from p_low to p_high, where

    P(X >= k) = alpha / 2 when p = p_low,    P(X <= k) = alpha / 2 when p = p_high.

Wald's and Wilson's intervals use the bell curve instead. Wald's takes its standard error from the
observed rate Y = k / n, and Wilson's from the chance on trial.
"""

from collections.abc import Callable
from functools import partial
from statistics import NormalDist
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _checks
from ._checks import Number, chance
from ._engine import first, limits

__all__ = ["coverage", "interval", "p_value", "power"]

_Method = Literal["clopper-pearson", "wilson", "wald"]
_Numbers = Any  # one number, or an array of them: NumPy treats both alike


def _at_least(k: _Numbers, n: _Numbers, p: _Numbers) -> _Numbers:
    """P(X >= k), in its beta form: the chance that the kth smallest of n numbers is below p."""
    from scipy.special import betainc  # the area to the left of p under a beta curve

    return np.where(k <= 0, 1.0, np.where(k > n, 0.0, betainc(k, n - k + 1, p)))


def _at_most(k: _Numbers, n: _Numbers, p: _Numbers) -> _Numbers:
    """P(X <= k): the chance that the next number in the sorted list is above p."""
    from scipy.special import betaincc  # the area to the right

    return np.where(k < 0, 0.0, np.where(k >= n, 1.0, betaincc(k + 1, n - k, p)))


def p_value(
    k: int,
    n: int,
    *,
    null: Number = 0.5,
    alternative: Literal["two-sided", "greater", "less"] = "two-sided",
) -> float:
    """Return the exact p-value of k hits in n, if the chance of a hit is supposed to be ``null``.

    It is twice the smaller tail. If you said before looking that the chance could only be
    "greater" than the null, or only "less", give that as the ``alternative`` for the one tail.

    >>> from dicebook import binomial
    >>> round(binomial.p_value(1, 8), 4), round(binomial.p_value(1, 8, alternative="less"), 4)
    (0.0703, 0.0352)
    """
    (k, n), p = _checks.hits(_checks.whole(k, "k"), _checks.trials(n)), float(chance(null, "null"))
    at_most, at_least = float(_at_most(k, n, p)), float(_at_least(k, n, p))
    tests = {"two-sided": 2 * min(at_most, at_least), "greater": at_least, "less": at_most}
    return min(_checks.choose(tests, alternative, "alternative"), 1.0)


def _clopper_pearson(k: _Numbers, n: _Numbers, alpha: float) -> tuple[_Numbers, _Numbers]:
    limits.exact_intervals(n)
    # As p rises, P(X >= k) only rises and P(X <= k) only falls, so each crosses alpha / 2 once.
    _, low = _crossing(lambda p: _at_least(k, n, p) >= alpha / 2)
    high, _ = _crossing(lambda p: _at_most(k, n, p) < alpha / 2)
    return low, high


def _crossing(is_past: Callable[[_Numbers], _Numbers]) -> tuple[_Numbers, _Numbers]:
    """Halve the range of p until the crossing lies between two neighbouring floats.

    This does the work of ``brentq``, for a whole array at once. It also makes the interval agree
    with the test to the last digit, which SciPy's beta quantiles fail to do for a huge n.
    """
    left, right = np.array(1e-30), np.array(1.0)  # no limit but 0 itself is lower than 1e-30
    while np.any(np.nextafter(left, 1) < right):  # nextafter is the next float up
        middle = (left + right) / 2
        past = is_past(middle)
        left, right = np.where(past, left, middle), np.where(past, middle, right)
    return left, right


def _wald(k: _Numbers, n: _Numbers, alpha: float) -> tuple[_Numbers, _Numbers]:
    Y, z = k / n, -NormalDist().inv_cdf(alpha / 2)  # z is 1.96 when alpha is 0.05
    half = z * np.sqrt(Y * (1 - Y) / n)
    return Y - half, Y + half


def _wilson(k: _Numbers, n: _Numbers, alpha: float) -> tuple[_Numbers, _Numbers]:
    """Solve (Y - p)^2 = z^2 p (1 - p) / n for p, by the quadratic formula."""
    Y, z = k / n, -NormalDist().inv_cdf(alpha / 2)
    centre = (k + z**2 / 2) / (n + z**2)
    half = z * np.sqrt(k * (1 - Y) + z**2 / 4) / (n + z**2)
    return centre - half, centre + half


def interval(
    k: ArrayLike, n: ArrayLike, *, confidence: Number = 0.95, method: _Method = "clopper-pearson"
) -> tuple[_Numbers, _Numbers]:
    """Return a confidence interval (low, high) for the chance behind k hits in n attempts.

    ``method`` is "clopper-pearson", "wilson" or "wald". Limits never leave the range 0 to 1, so
    Wald's are clipped to it. Arrays of counts give arrays of limits.

    >>> from dicebook import binomial
    >>> [round(limit, 4) for limit in binomial.interval(1, 8)]
    [0.0032, 0.5265]
    >>> low, high = binomial.interval([0, 1, 2], 2, method="wilson")
    >>> high.round(3).tolist()
    [0.658, 0.905, 1.0]
    """
    (hits, tries), alpha = _checks.hits(k, n), _checks.alpha(confidence)
    methods = {"clopper-pearson": _clopper_pearson, "wilson": _wilson, "wald": _wald}
    low, high = _checks.choose(methods, method, "method")(hits, tries, alpha)
    low = np.where(hits == 0, 0.0, np.maximum(low, 0))  # with no hits, p_low is 0
    high = np.where(hits == tries, 1.0, np.minimum(high, 1))  # with no misses, p_high is 1
    return (low, high) if low.ndim else (float(low), float(high))


def _band(n: int, null: float, alpha: float) -> tuple[int, int]:
    """Return the prediction band: the fewest and the most hits that the test does not reject."""
    fewest = first(lambda k: 2 * _at_most(k, n, null) >= alpha, last=n)
    return fewest, first(lambda k: 2 * _at_least(k, n, null) < alpha, last=n) - 1


def coverage(
    n: int, p: Number, *, confidence: Number = 0.95, method: _Method = "clopper-pearson"
) -> float:
    """Return the chance that the interval from n attempts contains the true chance p.

    >>> from dicebook import binomial
    >>> round(binomial.coverage(20, 0.1), 4), round(binomial.coverage(20, 0.1, method="wald"), 4)
    (0.9887, 0.876)
    """
    n, p = _checks.trials(n), float(chance(p, "p"))
    # Both limits rise with k, so the counts whose intervals contain p form one unbroken run.
    if method == "clopper-pearson":  # its interval contains p just when the test spares p
        fewest, most = _band(n, p, _checks.alpha(confidence))
    else:
        limits_of = partial(interval, n=n, confidence=confidence, method=method)
        fewest = first(lambda k: limits_of(k)[1] >= p, last=n)
        most = first(lambda k: limits_of(k)[0] > p, last=n) - 1
    return max(float(_at_least(fewest, n, p) - _at_least(most + 1, n, p)), 0.0)


def power(n: int, p: Number, *, null: Number = 0.5, alpha: Number = 0.05) -> float:
    """Return the chance that n attempts give a p-value below ``alpha``, if the true chance is p.

    >>> from dicebook import binomial
    >>> round(binomial.power(385, 0.55), 3)
    0.47
    """
    n, p = _checks.trials(n), float(chance(p, "p"))
    fewest, most = _band(n, float(chance(null, "null")), _checks.proper(alpha, "alpha"))
    return min(float(_at_most(fewest - 1, n, p) + _at_least(most + 1, n, p)), 1.0)
