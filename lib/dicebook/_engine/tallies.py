"""The exact distribution of Pearson's statistic, for a die with few faces.

The chance of a tally of n rolls is proportional to the product of E^O / O! over the faces, and
its statistic is a sum over the faces. So the faces can be parted into two halves, and each half's
tallies listed alone. A tally of m rolls in the first half goes with any of n - m in the second.
"""

import math
from collections.abc import Callable

import numpy as np

# Counts are floats too. They are exact, and cannot overflow where NumPy's integers have 32 bits.
from .moves import Floats

TIE = 1 - 1e-9  # counts a tie as a tie, whatever order its terms were added in

# By number of faces: how many counts are tried for each, which keeps a list to 250,000 tallies.
_WIDTHS = {2: 250_000, 3: 500, 4: 500, 5: 63}


def can_list(n: int, chances: Floats) -> bool:
    """Say whether the lists would reach six standard deviations each way, for every count."""
    spread = math.sqrt(n * min(0.25, 1 - chances.max()))
    return len(chances) in _WIDTHS and 12 * spread <= _WIDTHS[len(chances)]


def tail(n: int, expected: Floats) -> tuple[Callable[[float], float], float]:
    """Return the function that gives a true die's chance of scoring at least so much.

    The tallies too far out to be listed are all taken to score enough, so it never gives too
    little. The second result is the most by which it can give too much.
    """
    width = min(_WIDTHS[len(expected)], n + 1)

    def near(due: float) -> Floats:
        return min(max(round(due) - width // 2, 0), n + 1 - width) + np.arange(float(width))

    def beyond(due: float) -> float:
        """Return the binomial chance that a count is outside its list."""
        if width > n:
            return 0.0
        from scipy.stats import binom

        (low, high), p = near(due)[[0, -1]], min(due / n, 1)
        return float(binom.cdf(low - 1, n, p) + binom.sf(high, n, p))

    def half(rolls: Floats, faces: Floats) -> tuple[Floats, Floats]:
        """Return the scores and weights of the tallies, with a row for each number of rolls."""
        counts = [x.ravel() for x in np.meshgrid(*map(near, faces[1:]))]
        counts.insert(0, rolls[:, None] - sum(counts))
        pairs = [*zip(counts, faces, strict=True)]
        scores = sum((seen - due) ** 2 / due for seen, due in pairs)
        weights = np.prod(np.broadcast_arrays(*(_weights(*pair) for pair in pairs)), axis=0)
        order = np.argsort(scores, axis=1)
        return np.take_along_axis(scores, order, 1), np.take_along_axis(weights, order, 1)

    first, second = np.array_split(expected, 2)
    rolls = near(first.sum())
    unlisted = sum(map(beyond, [first.sum(), *first[1:], *second[1:]]))
    scores, weights = half(rolls, first)
    others, other_weights = half(n - rolls, second)
    # Added from the top, so that a tiny tail keeps its digits.
    at_least = np.pad(other_weights[:, ::-1].cumsum(axis=1)[:, ::-1], [(0, 0), (0, 1)])
    total = weights.sum(axis=1) @ at_least[:, 0]
    # Complex numbers sort by their real part first, so one search serves every row.
    keys = (np.arange(width)[:, None] + 1j * others).ravel()
    row, _ = possible = np.nonzero(weights)
    scores, weights = scores[possible], weights[possible]

    def chance(score: float) -> float:
        places = np.searchsorted(keys, row + 1j * (score * TIE - scores)) - row * others.shape[1]
        return min(float(weights @ at_least[row, places] / total) + unlisted, 1.0)

    return chance, unlisted


def _weights(seen: Floats, due: float) -> Floats:
    """Return due^seen / seen!, scaled so that the largest is 1. A negative count gets 0."""
    least = max(seen.min(), 0)
    logs = np.append(0, np.log(due / np.arange(least + 1, seen.max() + 1)).cumsum())
    places = np.maximum(seen - least, 0).astype(np.intp)
    return np.where(seen < 0, 0.0, np.exp(logs - logs.max())[places])
