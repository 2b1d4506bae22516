"""Millions of partitions, each made from a shorter one by a single multiplication."""

from collections import Counter
from fractions import Fraction

from ..race import Race
from . import limits
from .moves import Moves


def final_total(race: Race) -> dict[int, Fraction]:
    moves = Moves(race, overshoot=True)
    target, faces = moves.target, list(moves.weights.items())
    if not faces:
        return {} if target else {0: Fraction(1)}
    limits.partitions(moves)
    one = moves.total ** -(-target // moves.least)
    # Parts are added in ascending order. A partition is held as its sum, its number of parts,
    # which face is its largest, how often that occurs, and its weight.
    u, partitions = [0] * target, [(0, 0, 0, 0, one)]
    while partitions:
        total, parts, largest, repeats, weight = partitions.pop()
        u[total] += weight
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
            ends[total + face] += u[total] * face_weight
    return {moves.unit * t: Fraction(ends[t], one * moves.total) for t in sorted(+ends)}
