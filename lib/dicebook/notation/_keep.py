"""Exact sums of the dice that are kept from a pool, without listing the pool's rolls.

Go through the faces from the highest down, deciding how many dice show each. After j dice are
placed, c more of the n show a face of weight w in C(n - j, c) w^c ways. Once the last kept die is
placed the rest no longer matter, so keeping 10 of 100 costs little more than rolling 10.
"""

from collections.abc import Mapping
from math import comb

import numpy as np


def keep(weights: Mapping[int, int], n: int, above: int, below: int) -> dict[int, int]:
    """Roll n dice, drop the ``above`` highest and the ``below`` lowest, and add the rest."""
    if len(weights) == 1:
        return {(n - above - below) * min(weights): 1}
    if above > below:
        mirrored = keep({-x: w for x, w in weights.items()}, n, below, above)
        return {-x: w for x, w in mirrored.items()}
    needed, kept, low, last = n - below, n - above - below, min(weights), max(weights)
    totals = np.zeros(kept * (last - low) + 1, dtype=object)
    # ways[j][e]: j dice are placed, and the kept ones exceed the current face by e in all.
    ways = [np.array([int(j == 0)], dtype=object) for j in range(needed)]
    lower = sum(weights.values())
    for face, weight in sorted(weights.items(), reverse=True):
        gap, last, lower = last - face, face, lower - weight
        shifts = [np.zeros(max(j - above, 0) * gap, dtype=object) for j in range(needed)]
        before = [np.concatenate(pair) for pair in zip(shifts, ways, strict=True)]
        start = kept * (face - low)
        for j in range(needed):
            ways[j] = before[j].copy()
            for i in range(j):
                ways[j][: len(before[i])] += before[i] * (comb(n - i, j - i) * weight ** (j - i))
            # The pools completed at this face: all that were open, less those that still are.
            done = before[j] * (lower + weight) ** (n - j) - ways[j] * lower ** (n - j)
            totals[start : start + len(done)] += done
    return dict(enumerate(totals.tolist(), kept * low))
