"""The Markov chain of a large race, in floats. It runs on moves, not rolls.

Totals never fall, so I - Q is triangular, and V = (I - Q)^-1 is applied without storing either.
"""

import math
import sys
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property

import numpy as np

from ..race import Race
from . import limits
from .moves import NEGLIGIBLE, Floats, Moves, flush, log


class Chain:
    """A race without death, in which a move advances by ``faces[i]`` with ``chances[i]``.

    Death is either left to the caller, or folded in by a *tilt*. That multiplies the real chance
    of each face w by exp(rate w), at the rate which makes them add up to 1. Every path to a total
    n is then exp(rate n) times as likely as in the real race, and its chance does not underflow.
    """

    def __init__(self, moves: Moves, *, tilt: bool = True) -> None:
        self.moves, self.faces = moves, np.array(list(moves.weights), dtype=np.int64)
        self.chances = np.array([weight / moves.alive for weight in moves.weights.values()])
        self.rate, self.chances = self._tilted() if tilt else (0.0, self.chances)

    def _tilted(self) -> tuple[float, Floats]:
        """Use Newton's method on a convex function, from above, until rounding stops its fall."""
        faces, chances, hazard = self.faces, self.chances, self.moves.hazard
        logs = np.array([log(weight, self.moves.total) for weight in self.moves.weights.values()])
        rate = min(hazard / (chances @ faces), (-logs / faces).min())
        while True:
            tilted = np.exp(logs + rate * faces)
            excess = math.log(mass := tilted.sum())
            if rate * faces[-1] < 600:  # this form keeps its digits when death is rare
                excess = math.log1p(chances @ np.expm1(rate * faces)) - hazard
            better = rate - excess * mass / (tilted @ faces)
            if not better < rate:
                return float(better), tilted / mass
            rate = better

    @cached_property
    def step(self) -> Floats:
        """The chance of each face from the least upward, with 0 for those that are missing."""
        return np.asarray(np.bincount((self.faces - self.moves.least).astype(int), self.chances))

    def visits(self, start: Floats) -> Floats:
        """Return start V, by solving x(n) = start(n) + sum of a(w) x(n - w) from n = 0 upward."""
        size, near = len(start), self.faces < len(start)
        back, chances = (size - self.faces[near]).astype(int), self.chances[near]
        x = np.append(np.zeros(size), start)  # the zeros stand for the totals below 0
        for n in range(size):
            x[size + n] += np.add.reduce(chances * x[n:].take(back))
        return x[size:]

    def overshoots(self, visits: Floats) -> Floats:
        """Return the chances of moving from the totals visited to 0, 1, ... beyond them all."""
        return np.append(np.zeros(self.moves.least), convolve(visits, self.step))[len(visits) :]

    def ends(self, near: int) -> Floats:
        """Return the chance of each overshoot: directly up to a ``near`` target, then by doubling.

        Only positive numbers are added, so no digits cancel. And since the chances must add up
        to 1, scaling them back keeps rounding errors from building up.
        """
        visits = self.visits(np.eye(1, min(near, self.moves.target))[0])

        def solve(target: int) -> Floats:
            half = (target - self.moves.most + 1) // 2 if target > near else 0
            start = convolve(first := solve(half), first) if half else np.ones(1)
            if (rest := target - 2 * half) == 0:
                return start
            ends = self.overshoots(convolve(visits, start[:rest])[:rest])
            ends[: len(start[rest:])] += start[rest:]
            return np.asarray(ends / ends.sum())

        return solve(self.moves.target)

    def log_win_chance(self, near: int) -> float:
        """Add up the ``ends``, and undo the tilt."""
        chances, discounts = self.ends(near), -self.rate * np.arange(self.moves.most)
        kept, distance = float(chances @ np.exp(discounts)), self.rate * self.moves.target
        if kept > 0.5:  # this form keeps its digits when death is rare
            return math.log1p(chances @ np.expm1(discounts)) - distance
        return math.log(kept) - distance if kept > NEGLIGIBLE else -math.inf

    def walk(self, remedy: str) -> Iterator[tuple[float, float]]:
        """Yield, move by move, the chances of first reaching the target and of being short.

        The tilt is undone for the overshoot alone. The walk stops once it is surely over or,
        without a tilt, once nobody could have survived it.
        """
        count, _ = limits.walk(self, remedy)
        totals, left, short = np.ones(1), self.moves.target, 1.0  # totals[0] has ``left`` to go
        for _ in range(count):
            after, left = convolve(totals, self.step), left - self.moves.least
            after *= short / after.sum()  # or the rounding of the chances would compound
            cut = min(max(left, 0), len(after))
            totals, beyond = after[:cut], after[cut:]
            if len(beyond):
                short = float(totals.sum())
                beyond *= np.exp(-self.rate * (np.arange(float(len(beyond))) + (cut - left)))
            yield float(beyond.sum()), short
            if not len(matter := (totals > NEGLIGIBLE).nonzero()[0]):
                return
            totals, left = totals[matter[0] : matter[-1] + 1], left - int(matter[0])


def convolve(a: Floats, b: Floats) -> Floats:
    """Take a sparse b entry by entry, and any other in pieces that BLAS does in one thread."""
    if len(b) <= 32:  # too short to be worth parting
        return np.convolve(a, b)
    piece = 1 if limits.SPARSE * np.count_nonzero(b) < len(b) else 4096
    result = np.zeros(len(a) + len(b) - 1)
    for start in np.flatnonzero(b) if piece == 1 else range(0, len(b), piece):
        part = np.convolve(a, b[start : start + piece])
        result[start : start + len(part)] += part
    return result


def win_chance(race: Race) -> float:
    moves = Moves(race)
    if moves.foregone is not None:
        return float(moves.foregone)
    limits.chain(moves, limits.USE_RECURSION)
    return flush(math.exp(Chain(moves).log_win_chance(near=moves.target)))


def expected_rolls(race: Race, given: str | None) -> float:
    moves = Moves(race)
    if not moves.weights:
        return in_rolls(moves.target, moves.share)
    limits.chain(moves, limits.MEAN_BY_HAND)
    chain = _tilted_for(moves, given)
    visits = chain.visits(np.eye(1, moves.target)[0])
    untilt = np.exp(-chain.rate * np.arange(moves.most if given == "win" else moves.target))
    if given is None:
        return in_rolls(float(visits @ untilt), moves.share)
    # V V counts each path once for every move in it. Death is equally likely after every visit.
    counted = chain.visits(visits)
    if given == "win":
        visits, counted = chain.overshoots(visits), chain.overshoots(counted)
    return in_rolls(float(counted @ untilt / (visits @ untilt)), moves.share)


def in_rolls(moves: float, share: Fraction) -> float:
    return moves / float(share) if float(share) else math.inf


def lengths(race: Race, given: str | None) -> tuple[Floats, Fraction]:
    """Return the chances of ending at move 0, 1, 2, ..., and the share of rolls that are moves."""
    moves = Moves(race)
    if not moves.weights:
        return np.eye(2)[moves.target], moves.share
    chain = _tilted_for(moves, given) if given == "win" else Chain(moves, tilt=False)
    remedy = f"Use markov.expected_rolls for the mean. If that is refused: {limits.MEAN_BY_HAND}"
    reached, short = np.array(list(chain.walk(remedy))).T
    survived = np.exp(-moves.hazard * np.arange(len(short) + 1))
    going = np.append(1, short[:-1]) * survived[:-1]  # each move risks death equally
    either = going * -math.expm1(-moves.hazard) + reached * survived[1:]
    ends = {"win": reached, "death": going, None: either}[given]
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
    limits.duel(Chain(Moves(race), tilt=False), Chain(Moves(other), tilt=False))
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


def _tilted_for(moves: Moves, given: str | None) -> Chain:
    chain = Chain(moves)
    if given == "win" and chain.rate * moves.most > 600:
        raise ValueError(
            "The length given a win hangs on a roll whose chance is below 1e-260, which is too "
            "small for floats. Use a less lopsided race, or recursion.win_chance for its chance."
        )
    return chain
