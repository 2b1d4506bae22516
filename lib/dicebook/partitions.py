"""The final total of a race, by listing partitions.

A partition of n is a collection of faces that add up to n, in no order. One with l parts, of
which m(w) equal w, can be rolled in l! / prod m(w)! orders, each with chance prod a(w)^m(w).
Adding over the partitions of n gives the chance u(n) that the total ever equals n. The race ends
on a total t when it stands on some n short of the target and then rolls t - n.

Here a(w) is the chance that the next roll other than a 0 is survived and adds w.
"""

import math
from collections import Counter
from fractions import Fraction

import numpy as np

from ._checks import afford, fraction_cost, product_cost
from ._display import fraction
from ._moves import Moves
from .race import Race

__all__ = ["final_total"]

_MAX_PARTITIONS = 5_000_000
_MAX_TARGET = 5_000
_REMEDY = (
    "Use recursion.final_total(race, exact=True), which gives the same fractions. For a very "
    "distant target, leave out exact=True."
)


def final_total(race: Race) -> dict[int, Fraction]:
    """Return the exact chance of winning with each final total.

    >>> from dicebook import Race, d, partitions
    >>> partitions.final_total(Race(d(6), target=13))[13]
    Fraction(3647371105, 13060694016)
    """
    moves = Moves.of(race)
    target, faces = moves.target, list(moves.weights.items())
    if target == 0 or not faces:
        return {} if target else {0: Fraction(1)}
    longest = -(-target // faces[0][0])
    _afford_partitions(moves, bits=longest * math.log2(moves.total))
    denominator = moves.total**longest

    # Each partition is built once, by adding parts in ascending order. It is held as its sum,
    # its number of parts, which face is its largest, how often that occurs, and its weight.
    visits = [0] * target
    partitions = [(0, 0, 0, 0, denominator)]
    while partitions:
        total, parts, largest, repeats, weight = partitions.pop()
        visits[total] += weight
        for index in range(largest, len(faces)):
            face, face_weight = faces[index]
            if total + face >= target:
                break
            count = repeats + 1 if index == largest else 1
            longer = weight * (parts + 1) * face_weight // (count * moves.total)
            partitions.append((total + face, parts + 1, index, count, longer))

    ends: Counter[int] = Counter()
    for face, face_weight in faces:
        for total in range(max(target - face, 0), target):
            ends[total + face] += visits[total] * face_weight
    denominator *= moves.total
    return {moves.unit * t: fraction(ends[t], denominator) for t in sorted(ends) if ends[t]}


def _afford_partitions(moves: Moves, bits: float) -> None:
    """Count the partitions, which is far quicker than listing them, and refuse too many."""
    target, what = moves.target, f"Listing the partitions below {moves.target * moves.unit:,}"
    if target > _MAX_TARGET:
        raise ValueError(f"{what} is too much: the limit is a target of {_MAX_TARGET:,}. {_REMEDY}")
    counts = np.eye(1, target)[0]
    for face in (face for face in moves.weights if face < target):
        # Allowing a new part adds up the counts that lie a multiple of it apart.
        rows = np.append(counts, np.zeros(-target % face)).reshape(-1, face)
        counts = rows.cumsum(axis=0).ravel()[:target]
        if counts.sum() > _MAX_PARTITIONS:
            raise ValueError(f"{what} is too much: there are over {_MAX_PARTITIONS:,}. {_REMEDY}")
    last_rolls = sum(min(face, target) for face in moves.weights)
    endings = min(last_rolls, max(moves.weights))
    product = 200 + product_cost(bits, moves.total.bit_length())
    work = (4 * counts.sum() + last_rolls) * product + endings * fraction_cost(bits)
    afford(what, _REMEDY, work, memory=endings * (400 + bits / 2))
