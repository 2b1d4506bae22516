"""The exact distribution of Pearson's statistic, for a die with few faces.

The chance of a tally is proportional to the product of (n p)^X / X! over the faces, and its
statistic is a sum over the faces. So the last two faces can be listed apart from the first ones:
any tally of m rolls among the first goes with any of n - m among the last two.
"""

import math
from collections.abc import Callable
from functools import reduce

import numpy as np

from ._moves import Floats

TIE = 1 - 1e-9  # counts a tie as a tie, whatever order its terms were added in

# By number of faces: how many counts are tried for each, which keeps a list to 250,000 tallies.
_WIDTHS = {2: 250_000, 3: 500, 4: 500, 5: 63}


def can_list(n: int, chances: Floats) -> bool:
    """Say whether the lists would reach six standard deviations each way, for every count."""
    return 12 * math.sqrt(n * min(0.25, 1 - chances.max())) <= _WIDTHS.get(len(chances), -1)


def tail(n: int, expected: Floats) -> tuple[Callable[[float], float], float]:
    """Return the function that gives a true die's chance of scoring at least so much.

    The tallies too far out to be listed are all taken to score enough, so it never gives too
    little. The second result is the most by which it can give too much.
    """
    width, due, unlisted = min(_WIDTHS[len(expected)], n + 1), expected[:, None], 0.0
    # A row of counts for each face, in floats because NumPy's integers may have only 32 bits.
    seen = np.clip(due.round() - width // 2, 0, n + 1 - width) + np.arange(width)
    if width <= n:
        from scipy.stats import binom

        counts = binom(n, np.minimum(expected / n, 1))
        unlisted = float((counts.cdf(seen[:, 0] - 1) + counts.sf(seen[:, -1])).sum())
    scores, logs = (seen - due) ** 2 / due, np.log(due / np.maximum(seen, 1)).cumsum(axis=1)
    weights = np.exp(logs - logs.max(axis=1, keepdims=True))  # (n p)^X / X!, scaled to fit
    first_rolls, first_scores = (reduce(np.add.outer, x[:-2], np.zeros(1)) for x in (seen, scores))
    first_weights = reduce(np.multiply.outer, weights[:-2], np.ones(1))
    groups = []
    for m in np.unique(first_rolls):
        _, i, j = np.intersect1d(seen[-2], n - m - seen[-1], return_indices=True)
        order = np.argsort(last := scores[-2, i] + scores[-1, j])
        # Added from the top, so that a tiny tail keeps its digits.
        at_least = np.append(0, (weights[-2, i] * weights[-1, j])[order][::-1].cumsum())[::-1]
        first = first_rolls == m
        groups.append((first_scores[first], first_weights[first], last[order], at_least))

    def weight(score: float) -> float:
        return math.fsum(w @ tails[last.searchsorted(score - s)] for s, w, last, tails in groups)

    total = weight(0)
    return lambda score: min(weight(score * TIE) / total + unlisted, 1.0), unlisted
