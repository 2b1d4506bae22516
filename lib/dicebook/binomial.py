"""What k hits in n attacks say about the chance p of a hit (Chapters 10 and 11).

The exact test doubles the smaller of the tails P(X <= k) and P(X >= k), and rejects p when the
result is at most alpha. The Clopper-Pearson interval is that test run backwards. It holds every p
that survives, between p_low and p_high, where

    P(X >= k) = alpha / 2 when p = p_low,    P(X <= k) = alpha / 2 when p = p_high.

Wald's and Wilson's intervals use the bell curve instead. Wald's takes its standard error from the
observed rate Y = k / n, and Wilson's from the chance on trial.
"""

from collections.abc import Callable
from statistics import NormalDist
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _checks  # tidies an argument, or looks up a choice, or says what is wrong with it
from ._checks import Number
from ._engine import first  # first(test, last) is the first k from 0 to pass, or else last + 1
from ._engine import limits as size_limits

__all__ = ["coverage", "interval", "p_value", "power"]

_Method = Literal["clopper-pearson", "wilson", "wald"]
_Array = Any  # an array of numbers, or just one: NumPy treats both alike


def _at_least(k: _Array, n: _Array, p: _Array) -> _Array:
    """P(X >= k), in its beta form: the chance that the kth smallest of n numbers is below p."""
    from scipy.special import betainc  # the area to the left of p under a beta curve

    # np.where(test, a, b) is a where the test holds, and b elsewhere.
    return np.where(k <= 0, 1.0, np.where(k > n, 0.0, betainc(k, n - k + 1, p)))


def _at_most(k: _Array, n: _Array, p: _Array) -> _Array:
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
    k, n = _checks.hits(_checks.whole(k, "k"), _checks.trials(n))
    p = float(_checks.chance(null, "null"))
    at_most, at_least = float(_at_most(k, n, p)), float(_at_least(k, n, p))
    tests = {"two-sided": 2 * min(at_most, at_least), "greater": at_least, "less": at_most}
    return min(_checks.choose(tests, alternative, "alternative"), 1.0)


def _clopper_pearson(k: _Array, n: _Array, alpha: float) -> tuple[_Array, _Array]:
    """Find where each tail crosses alpha / 2, and keep the side of it on which p survives."""
    size_limits.exact_intervals(n)  # refuses a job that would take too long
    _, low = _crossing(lambda p: _at_least(k, n, p) > alpha / 2)  # this tail rises with p
    high, _ = _crossing(lambda p: _at_most(k, n, p) <= alpha / 2)  # this one falls
    return low, high  # if k is 0 or n, one tail never crosses: ``interval`` fills in that end


def _crossing(is_past: Callable[[_Array], _Array]) -> tuple[_Array, _Array]:
    """Halve the range of p until the crossing lies between two neighbouring floats.

    This does the work of ``brentq`` for a whole array. SciPy's ``beta.ppf`` fails for a huge n.
    """
    left, right = np.array(1e-30), np.array(1.0)  # with even one hit, p_low is above 1e-30
    while np.any(np.nextafter(left, 1) < right):  # nextafter is the next float up
        middle = (left + right) / 2
        past = is_past(middle)
        left, right = np.where(past, left, middle), np.where(past, middle, right)
    return left, right


def _wald(k: _Array, n: _Array, alpha: float) -> tuple[_Array, _Array]:
    Y, z = k / n, -NormalDist().inv_cdf(alpha / 2)  # z is 1.96 when alpha is 0.05
    half = z * np.sqrt(Y * (1 - Y) / n)
    return Y - half, Y + half


def _wilson(k: _Array, n: _Array, alpha: float) -> tuple[_Array, _Array]:
    """Solve (Y - p)^2 = z^2 p (1 - p) / n for p, by the quadratic formula."""
    Y, z = k / n, -NormalDist().inv_cdf(alpha / 2)
    centre = (k + z**2 / 2) / (n + z**2)
    half = z * np.sqrt(k * (1 - Y) + z**2 / 4) / (n + z**2)
    return centre - half, centre + half


def interval(
    k: ArrayLike, n: ArrayLike, *, confidence: Number = 0.95, method: _Method = "clopper-pearson"
) -> tuple[_Array, _Array]:
    """Return a confidence interval (low, high) for the chance behind k hits in n attacks.

    ``method`` is "clopper-pearson", "wilson" or "wald". Limits never leave the range 0 to 1, so
    Wald's are clipped to it. Arrays of counts give arrays of limits.

    >>> from dicebook import binomial
    >>> [round(limit, 4) for limit in binomial.interval(1, 8)]
    [0.0032, 0.5265]
    >>> low, high = binomial.interval([0, 1, 2], 2, method="wilson")
    >>> high.round(3).tolist()
    [0.658, 0.905, 1.0]
    """
    (k, n), alpha = _checks.hits(k, n), _checks.alpha(confidence)  # alpha is 1 - confidence
    recipes = {"clopper-pearson": _clopper_pearson, "wilson": _wilson, "wald": _wald}
    recipe = _checks.choose(recipes, method, "method")
    low, high = recipe(k, n, alpha)
    low = np.where(k == 0, 0.0, np.maximum(low, 0))  # with no hits, p_low is 0
    high = np.where(k == n, 1.0, np.minimum(high, 1))  # with no misses, p_high is 1
    return (low, high) if low.ndim else (float(low), float(high))  # one count gives plain floats


def _band(n: int, null: float, alpha: float) -> tuple[int, int]:
    """Return the prediction band: the fewest and the most hits that the test does not reject."""
    fewest = first(lambda k: 2 * _at_most(k, n, null) > alpha, last=n)
    return fewest, first(lambda k: 2 * _at_least(k, n, null) <= alpha, last=n) - 1


def coverage(
    n: int, p: Number, *, confidence: Number = 0.95, method: _Method = "clopper-pearson"
) -> float:
    """Return the chance that the interval from n attacks contains the true chance p.

    >>> from dicebook import binomial
    >>> round(binomial.coverage(20, 0.1), 4), round(binomial.coverage(20, 0.1, method="wald"), 4)
    (0.9887, 0.876)
    """
    n, p = _checks.trials(n), float(_checks.chance(p, "p"))
    # Both limits rise with k, so the counts whose intervals contain p form one unbroken run.
    if method == "clopper-pearson":  # its interval contains p just when p survives the test
        fewest, most = _band(n, p, _checks.alpha(confidence))
    else:
        fewest = first(lambda k: interval(k, n, confidence=confidence, method=method)[1] >= p, n)
        most = first(lambda k: interval(k, n, confidence=confidence, method=method)[0] > p, n) - 1
    between = _at_least(fewest, n, p) - _at_least(most + 1, n, p)  # P(fewest <= X <= most)
    return max(float(between), 0.0)  # in case of rounding


def power(n: int, p: Number, *, null: Number = 0.5, alpha: Number = 0.05) -> float:
    """Return the chance that n attacks give a p-value of at most ``alpha``, at a true chance p.

    >>> from dicebook import binomial
    >>> round(binomial.power(385, 0.55), 3)
    0.47
    """
    n, p = _checks.trials(n), float(_checks.chance(p, "p"))
    null, alpha = float(_checks.chance(null, "null")), _checks.between_0_and_1(alpha, "alpha")
    fewest, most = _band(n, null, alpha)
    return min(float(_at_most(fewest - 1, n, p) + _at_least(most + 1, n, p)), 1.0)
