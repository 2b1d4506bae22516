"""Calculations that the answers of more than one chapter need."""

from collections.abc import Sequence
from fractions import Fraction
from statistics import NormalDist

from dicebook import Die, Race, binomial, dragon, markov, recursion

BLOWS = range(2, 20)  # the faces that wound the dragon


def win_chance(
    faces: Sequence[int | None], target: int, weights: Sequence[int] | None = None
) -> float:
    return float(recursion.win_chance(Race.from_faces(faces, target=target, weights=weights)))


def rolls_needed(die: Die, target: int) -> list[tuple[int, float]]:
    """The distribution of the number of rolls that a fight without death takes."""
    rolls = markov.rolls(Race(die, target=target))
    return [(n, rolls.p(n)) for n in range(1, target)]


def win_with_amulet() -> float:
    """At most one 1 may fall before the last of the n safe rolls that the fight needs."""
    return sum(p * 0.95**n * (1 + n / 20) for n, p in rolls_needed(dragon().die, 250))


def hits_in(n: int, percent: int) -> Die:
    return n @ Die({1: percent, 0: 100 - percent})


def power(n: int, percent: int, null: float) -> float:
    hits = hits_in(n, percent).items()
    return sum(float(p) for k, p in hits if binomial.p_value(k, n, null=null) <= 0.05)


def slack_for(answer: float | Fraction, *fair: float | Fraction, places: int) -> float:
    """The least slack that passes what these fair methods give. In most versions it is none.

    The commonest such method carries forward an earlier answer, rounded as its part asked.
    """
    shown = round(float(answer), places)
    furthest = max(abs(float(value) - shown) for value in fair)
    return int(furthest * 10**places + 0.501) / 10.0**places  # a half may be rounded either way


def slack_to_round_up(exact: Fraction) -> int:
    """Floating point may put a whole number just above itself, which then rounds up by one."""
    return int(exact.denominator == 1)


def table_slack(z: float, *carried: float) -> float:
    """How far from Φ(z) a four-place table may be, if it is read at two places of z.

    `carried` is what z comes to from a rounded earlier answer.
    """
    cdf = NormalDist().cdf
    return max(abs(round(cdf(round(read, 2)), 4) - cdf(z)) for read in (z, *carried))
