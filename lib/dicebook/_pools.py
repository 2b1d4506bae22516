"""Exact sums of the dice that are kept from a pool, without listing the pool's rolls.

Go through the faces from the highest down, deciding how many dice show each. After j dice are
placed, c more of the n show a face of weight w in C(n - j, c) w^c ways. Once the last kept die is
placed the rest no longer matter, so keeping 10 of 100 costs little more than rolling 10.
"""

from math import comb, log2

import numpy as np

from ._checks import product_cost
from ._sums import Weights


def keep(weights: Weights, n: int, above: int, below: int) -> Weights:
    """Roll n dice, drop the ``above`` highest and the ``below`` lowest, and add the rest."""
    if len(weights) == 1:
        return {(n - above - below) * min(weights): 1}
    if above > below:
        mirrored = keep({-x: w for x, w in reversed(weights.items())}, n, below, above)
        return {-x: w for x, w in mirrored.items()}
    needed, kept, low, last = n - below, n - above - below, min(weights), max(weights)
    totals = np.zeros(kept * (last - low) + 1, dtype=object)
    # ways[j][e]: j dice are placed, and the kept ones exceed the current face by e in all.
    ways = [np.array([int(j == 0)], dtype=object) for j in range(needed)]
    lower = sum(weights.values())
    for face, weight in reversed(weights.items()):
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


def keep_cost(faces: int, span: int, bits: float, n: int, above: int, below: int) -> float:
    """Return the cost of ``keep`` for a die whose weights add up to so many bits."""
    needed = n - max(above, below)
    length = (n - above - below - 1) * span / 2 + 1
    choosing = 3000 + 5 * product_cost(needed * log2(n) / 3, needed * log2(n) / 3)
    placing = needed / 2 * (choosing + length / 3 * product_cost(needed * bits, needed * bits / 3))
    closing = (
        10_000 + product_cost(n * bits, n * bits) + length * product_cost(n * bits, needed * bits)
    )
    return faces * needed * (placing + closing)
