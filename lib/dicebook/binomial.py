"""Inference about a chance p from k successes in n independent trials.

The exact two-sided test of a null chance doubles the smaller of the binomial tails P(X <= k) and
P(X >= k), and rejects when the result is below alpha. The Clopper-Pearson interval holds every
null that this test does not reject. A binomial tail is an incomplete beta function,
P(X >= k) = I(p; k, n - k + 1), so the interval's limits are quantiles of beta distributions.
They are found by bisecting the very tails that the test uses, so that the two agree.

Wald's and Wilson's intervals invert a normal approximation instead. Wald's takes the variance
from the observed rate, and Wilson's from the null.
"""

from collections.abc import Callable, Sequence
from statistics import NormalDist
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from ._checks import Number, afford, as_typed, chance, proper, whole
from ._display import brief

__all__ = ["coverage", "interval", "p_value", "power"]

_MAX_TRIALS = 10**12
_MAX_INTERVALS = 200_000

_Method = Literal["clopper-pearson", "wilson", "wald"]
_Counts = Sequence[int] | NDArray[np.integer[Any]]
_Floats = NDArray[np.float64]


@overload
def interval(
    k: int, n: int, *, confidence: Number = ..., method: _Method = ...
) -> tuple[float, float]: ...
@overload
def interval(
    k: _Counts, n: int | _Counts, *, confidence: Number = ..., method: _Method = ...
) -> tuple[_Floats, _Floats]: ...
@overload
def interval(
    k: int, n: _Counts, *, confidence: Number = ..., method: _Method = ...
) -> tuple[_Floats, _Floats]: ...
def interval(
    k: int | _Counts,
    n: int | _Counts,
    *,
    confidence: Number = 0.95,
    method: _Method = "clopper-pearson",
) -> tuple[float, float] | tuple[_Floats, _Floats]:
    """Return a confidence interval (low, high) for the chance behind k successes in n trials.

    ``method`` is "clopper-pearson", "wilson" or "wald". Limits never leave the range 0 to 1, so
    Wald's are clipped to it. Arrays of counts give arrays of limits.

    >>> from dicebook import binomial
    >>> [round(limit, 4) for limit in binomial.interval(15, 148)]
    [0.0578, 0.1617]
    >>> low, high = binomial.interval([0, 1, 2], 2, method="wilson")
    >>> high.round(3).tolist()
    [0.658, 0.905, 1.0]
    """
    tail = _tail(confidence)
    successes, trials = np.broadcast_arrays(_counts(k, "k", 0), _counts(n, "n", 1))
    _afford_intervals(successes.size)
    if (wrong := successes > trials).any():
        raise _too_many(int(successes[wrong][0]), int(trials[wrong][0]))
    if method == "clopper-pearson":
        work = float((200_000 + 10_000 * np.cbrt(trials)).sum())
        remedy = 'Ask for fewer in each call, or use method="wilson".'
        afford(f"Finding {trials.size:,} Clopper-Pearson intervals", remedy, work)
    low, high = _limits(successes, trials, tail, method)
    return (low, high) if low.ndim else (float(low), float(high))


def coverage(
    n: int, p: Number, *, confidence: Number = 0.95, method: _Method = "clopper-pearson"
) -> float:
    """Return the chance that the interval from n trials contains the true chance p.

    >>> from dicebook import binomial
    >>> round(binomial.coverage(20, 0.1), 4), round(binomial.coverage(20, 0.1, method="wald"), 4)
    (0.9887, 0.876)
    """
    n, truth, tail = _trials(n), float(chance(p, "p")), _tail(confidence)
    if method == "clopper-pearson":
        first, beyond = _accepted(n, truth, 2 * tail)
    else:

        def limits(k: int) -> tuple[_Floats, _Floats]:
            return _limits(np.asarray(float(k)), np.asarray(float(n)), tail, method)

        # Both limits rise with k, so the counts whose intervals contain p form one run.
        first = _first(n, lambda k: bool(limits(k)[1] >= truth))
        beyond = _first(n, lambda k: bool(limits(k)[0] > truth))
    return max(_at_least(first, n, truth) - _at_least(beyond, n, truth), 0.0)


def p_value(k: int, n: int, *, null: Number = 0.5) -> float:
    """Return the exact two-sided p-value of k successes in n trials: twice the smaller tail.

    >>> from dicebook import binomial
    >>> round(binomial.p_value(1, 8), 4)
    0.0703
    >>> round(binomial.p_value(7, 60, null=1 / 20), 3)
    0.059
    """
    k, n, p = whole(k, "k", least=0), _trials(n), float(chance(null, "null"))
    if k > n:
        raise _too_many(k, n)
    return min(2 * _at_most(k, n, p), 2 * _at_least(k, n, p), 1.0)


def power(n: int, p: Number, *, null: Number = 0.5, alpha: Number = 0.05) -> float:
    """Return the chance that n trials give a p-value below ``alpha``, if the true chance is p.

    >>> from dicebook import binomial
    >>> round(binomial.power(385, 0.55), 3)
    0.47
    """
    n, truth, claim = _trials(n), float(chance(p, "p")), float(chance(null, "null"))
    first, beyond = _accepted(n, claim, proper(alpha, "alpha"))
    return min(_at_most(first - 1, n, truth) + _at_least(beyond, n, truth), 1.0)


def _accepted(n: int, null: float, alpha: float) -> tuple[int, int]:
    """Return the first count that the exact test does not reject, and the next that it does."""
    first = _first(n, lambda k: 2 * _at_most(k, n, null) >= alpha)
    return first, _first(n, lambda k: 2 * _at_least(k, n, null) < alpha)


def _limits(k: _Floats, n: _Floats, tail: float, method: _Method) -> tuple[_Floats, _Floats]:
    rate, z = k / n, -NormalDist().inv_cdf(tail)
    if method == "clopper-pearson":
        from scipy.special import betainc, betaincc

        # scipy's own beta quantiles go wrong for large n, such as at 1,000 in a billion.
        _, low = _crossing(k, lambda p: betainc(np.maximum(k, 1), n - k + 1, p) >= tail)
        high, _ = _crossing(k, lambda p: betaincc(k + 1, np.maximum(n - k, 1), p) < tail)
    elif method == "wilson":
        centre = (k + z**2 / 2) / (n + z**2)
        half = z * np.sqrt(k * (1 - rate) + z**2 / 4) / (n + z**2)
        low, high = centre - half, centre + half
    elif method == "wald":
        half = z * np.sqrt(rate * (1 - rate) / n)
        low, high = rate - half, rate + half
    else:
        choices = '"clopper-pearson", "wilson" or "wald"'
        raise ValueError(f"method must be {choices}, not {brief(method)}")
    return np.where(k == 0, 0.0, np.maximum(low, 0)), np.where(k == n, 1.0, np.minimum(high, 1))


def _crossing(
    like: _Floats, holds: Callable[[_Floats], NDArray[np.bool_]]
) -> tuple[_Floats, _Floats]:
    """Return the neighbouring chances between which a condition starts to hold."""
    # Positive floats are in the same order as the integers with the same bits.
    low, high = np.zeros(like.shape).view(np.int64), np.ones(like.shape).view(np.int64)
    for _ in range(62):
        middle = (low + high) // 2
        above = holds(middle.view(np.float64))
        low, high = np.where(above, low, middle), np.where(above, middle, high)
    return low.view(np.float64), high.view(np.float64)


def _at_least(k: int, n: int, p: float) -> float:
    from scipy.special import betainc

    return float(betainc(float(k), float(n - k + 1), p)) if 0 < k <= n else float(k <= 0)


def _at_most(k: int, n: int, p: float) -> float:
    from scipy.special import betaincc

    return float(betaincc(float(k + 1), float(n - k), p)) if 0 <= k < n else float(k >= n)


def _first(n: int, holds: Callable[[int], bool]) -> int:
    """Return the first k from which a condition holds up to n, or n + 1 if there is none."""
    low, high = 0, n + 1  # the bisect module cannot count this high in a 32-bit browser
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if holds(middle) else (middle + 1, high)
    return low


def _trials(n: int) -> int:
    return _count(n, "n", 1)


def _count(count: int, name: str, least: int) -> int:
    if (count := whole(count, name, least=least)) > _MAX_TRIALS:
        raise ValueError(
            f"{name} must be at most {_MAX_TRIALS:,}, not {brief(count)}. For so many trials, use "
            "a normal curve with standard error sqrt(p (1 - p) / n): see statistics.NormalDist."
        )
    return count


def _tail(confidence: Number) -> float:
    proper(confidence, "confidence")
    return float(1 - as_typed(confidence, "confidence")) / 2


def _counts(counts: int | _Counts, name: str, least: int) -> _Floats:
    if isinstance(counts, Sequence):  # a vast range must not become an array
        _afford_intervals(len(counts))
    array = np.asarray(counts)
    _afford_intervals(array.size)
    for count in array.ravel().tolist():
        _count(count, name, least)
    return array.astype(float)


def _afford_intervals(count: int) -> None:
    if count > _MAX_INTERVALS:
        raise ValueError(
            f"One call can give {_MAX_INTERVALS:,} intervals, not {count:,}. Use several calls."
        )


def _too_many(k: int, n: int) -> ValueError:
    return ValueError(f"k cannot exceed n: {brief(k)} successes in {n} trials is impossible")
