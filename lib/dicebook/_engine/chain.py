"""The Markov chain of a large race, without its matrix.

Totals never fall, so I - Q is triangular and is solved one row at a time. The chain is run on
moves, not rolls, and is tilted so that nothing underflows.
"""

import math
import sys
from fractions import Fraction
from itertools import accumulate

import numpy as np

from ..race import Race
from . import limits
from .moves import Floats, Moves, flush, log


def win_chance(race: Race) -> float:
    moves = Moves(race)
    if moves.foregone is not None:
        return float(moves.foregone)
    limits.chain(moves, limits.USE_RECURSION)
    rate, _, wins = _solve(moves, None)
    return flush(min(float(wins[-1]) * math.exp(-rate * moves.target), 1.0))


def expected_rolls(race: Race, given: str | None) -> float:
    moves = Moves(race)
    if moves.target == 0 or not moves.weights:
        return in_rolls(1, moves.share) if moves.target else 0.0
    limits.chain(moves, limits.MEAN_BY_HAND[given])
    # Given a win, the tilt scales both sides of the ratio below alike, so it can stay.
    rate, visits, endings = _solve(moves, given)
    if given != "win":
        visits = visits * np.exp(-rate * np.arange(moves.target))
        # Each visit risks death equally, so the chance of dying is in proportion to their sum.
        endings = visits.cumsum() if given else np.ones(moves.target)
    return in_rolls(float(visits @ endings[::-1] / endings[-1]), moves.share)


def in_rolls(moves: float, share: Fraction) -> float:
    return moves / float(share) if float(share) else math.inf


def lengths(race: Race, given: str | None) -> tuple[Floats, Fraction]:
    """Return the chances of ending at move 0, 1, 2, ..., and the share of rolls that are moves."""
    moves = Moves(race)
    if moves.target == 0 or not moves.weights:
        return (np.array([0.0, 1.0]), moves.share) if moves.target else (np.ones(1), Fraction(1))
    remedy = "Use markov.expected_rolls for the mean length."
    remedy = remedy if limits.has_chain(moves) else limits.MEAN_BY_HAND[given]
    if given == "win":
        rate, chances = _tilted(moves, given)
        ends = np.array([reached for reached, _ in moves.walk(chances, remedy, rate=rate)])
    else:
        reached, short = np.array(list(moves.walk(moves.chances, remedy, hazard=moves.hazard))).T
        survived = np.exp(-moves.hazard * np.arange(len(short) + 1))
        ends = np.append(1, short[:-1]) * survived[:-1]
        if given is None:
            ends = ends * -math.expm1(-moves.hazard) + reached * survived[1:]
    return np.append(0, ends / ends.sum()), moves.share


def tails(ends: Floats) -> tuple[Floats, Floats]:
    """Return the chances of being over by each move, and of going on, each to its own digits."""
    over, running = ends.cumsum(), np.append(ends[::-1].cumsum()[-2::-1], 0)
    over[running == 0] = running[over == 0] = 1
    return np.minimum(over, 1), np.minimum(running, 1)


def average(values: Floats, n: int, share: Fraction) -> float:
    """Average values[k] over the binomial number k of moves in n rolls. The last value repeats."""
    last, (top, bottom) = len(values) - 1, share.as_integer_ratio()
    mode = min((n + 1) * top // bottom, n)
    reach = 40 * math.isqrt(mode) + 240  # no chance beyond this is large enough for a float
    if top == bottom or mode - reach > last:
        return float(values[min(mode, last)])
    # Working outward from the likeliest k by ratios avoids factorials, which lose digits.
    odds = min(top, (bottom - top) * 10**300) / (bottom - top)
    up = np.arange(mode, min(mode + reach, n), dtype=float)
    down = np.arange(mode, max(mode - reach, 0), -1, dtype=float)
    above = ((float(n) - up) / (up + 1) * odds).cumprod()
    below = (down / (float(n) - down + 1) / odds).cumprod()
    chances = np.concatenate((below[::-1], [1], above))
    counts = np.arange(mode - len(down), mode + len(up) + 1)
    return float((chances * values.take(counts, mode="clip")).sum() / chances.sum())


def no_later(race: Race, other: Race) -> float:
    """Return the chance that a race ends no later than an independent other one."""
    limits.duel(Moves(race), Moves(other))
    (mine, a), (ends, b) = lengths(race, None), lengths(other, None)
    mine, (_, theirs) = mine[1:], tails(ends)
    # Skip the rounds in which neither moves. In the rest I move, or they do, or we both do.
    me, them, both = (float(x / (a + b - a * b)) for x in (a - a * b, b - a * b, a * b))
    # now[i] is the chance of ever standing at i moves of mine and made - i of theirs.
    before, now = np.zeros(len(mine)), np.eye(1, len(mine))[0]
    chance, counts = 0.0, np.arange(len(mine))
    for made in range(len(mine) + len(theirs)):
        chance += float((now * mine) @ theirs.take(made - counts, mode="clip"))
        after = them * now
        after[1:] += me * now[:-1] + both * before[:-1]
        before, now = now, np.where(after > sys.float_info.min, after, 0)
    return flush(min(chance * (me + both), 1.0))


def _tilted(moves: Moves, given: str | None) -> tuple[float, Floats]:
    rate, chances = moves.tilted()
    if given == "win" and rate * moves.most > 600:
        raise ValueError(
            "The length given a win hangs on a roll whose chance is below 1e-260, which is too "
            "small for floats. Use a less lopsided race, or recursion.win_chance for its chance."
        )
    return rate, chances


def _solve(moves: Moves, given: str | None) -> tuple[float, Floats, Floats]:
    """Return the rate, the visits to totals 0, 1, ... and the win chances with 1, 2, ... to go.

    Each solves x(n) = right(n) + sum of a(w) x(n - w), from n = 0 upward. The chain is the tilted
    one, so both are exp(rate * distance) times too large.
    """
    (rate, chances), most = _tilted(moves, given), moves.most
    distances = np.arange(1, moves.target + 1)
    tails = list(accumulate(reversed(moves.weights.values()), initial=0))[::-1]
    enough = moves.faces.searchsorted(distances)
    logs = np.array([log(tail, moves.total) for tail in tails])
    x = np.zeros((most + moves.target, 3))
    x[most, 0] = 1
    x[most:, 1] = np.exp(logs[enough] + rate * distances)
    x[most:, 2] = np.append(chances[::-1].cumsum()[::-1], 0)[enough]
    back = (most - moves.faces).astype(np.intp)
    for n in range(moves.target):
        x[most + n] += chances.dot(x[n:].take(back, axis=0))
    # The tilted chain is sure to be absorbed, so dividing by that 1 undoes the drift of rounding.
    visits, wins, absorbed = x[most:].T
    return rate, visits / absorbed, wins / absorbed
