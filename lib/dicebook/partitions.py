"""The final total of a race, by listing partitions (Chapter 3).

A partition of t is a collection of faces that add up to t, in no order. One with n parts, in
which faces repeat n_1, n_2, ... times, can be rolled in n! / (n_1! n_2! ...) orders, all equally
likely. Adding over the partitions of t gives the chance u(t) that the total ever equals t. The
race ends when it stands on some t short of the target, and then rolls enough to reach it.

The chapter lists each total's partitions, and then works out the chance of each from scratch. Here
a partition is made from a shorter one by adding a part, and its chance follows in one step: the
n-th part, if it is the k-th of its face, multiplies the number of orders by n / k. Chances are
whole numbers over one denominator, and rolls of 0 are left out.
"""

from collections import Counter
from fractions import Fraction

from ._checks import cap
from ._display import fraction
from ._moves import Moves
from .race import Race

__all__ = ["final_total"]


def final_total(race: Race) -> dict[int, Fraction]:
    """Return the exact chance of winning with each final total.

    >>> from dicebook import Race, d, partitions
    >>> partitions.final_total(Race(d(6), target=13))[13]
    Fraction(3647371105, 13060694016)
    """
    moves = Moves(race, overshoot=True)
    if moves.target == 0:
        return {0: Fraction(1)}
    _check_size(moves)
    one = moves.denominator ** (moves.target // moves.least + 1)  # a denominator for every chance
    u = _landings(moves, one)
    ends: Counter[int] = Counter()
    for face, weight in moves.weights.items():
        for total in range(max(moves.target - face, 0), moves.target):
            ends[total + face] += u[total] * weight // moves.denominator
    return {moves.unit * total: fraction(ends[total], one) for total in sorted(ends) if ends[total]}


def _landings(moves: Moves, one: int) -> list[int]:
    """Return u(t), in parts of ``one``, for every total short of the target."""
    faces, u = list(moves.weights.items()), [0] * moves.target
    # Parts are added in ascending order. A partition is held as its sum, its number of parts,
    # the place of its largest part among the faces, how often that part occurs, and its chance.
    partitions = [(0, 0, 0, 0, one)]
    while partitions:
        total, parts, largest, repeats, chance = partitions.pop()
        u[total] += chance
        for place in range(largest, len(faces)):
            face, weight = faces[place]
            if total + face >= moves.target:
                break
            n, k = parts + 1, repeats + 1 if place == largest else 1
            longer = chance * n * weight // (k * moves.denominator)
            partitions.append((total + face, n, place, k, longer))
    return u


def _check_size(moves: Moves) -> None:
    remedy = "Use recursion.final_total, with exact=True if you need fractions."
    cap(moves.target, 5000, "The target for listing partitions", remedy)
    cap(moves.exact_digits, 5000, "The number of digits in an exact answer", remedy)
    cap(moves.endings, 10_000, "The number of final totals", "Use simulation.final_total.")
    counts = [1] + [0] * (moves.target - 1)  # the partitions of each total into the faces so far
    for face in moves.weights:
        for total in range(face, moves.target):
            counts[total] += counts[total - face]
        if sum(counts) > 2_000_000:
            raise ValueError(f"There are over 2,000,000 partitions to list. {remedy}")
