"""The race as a Markov chain, which also tells how long it lasts.

The states are the totals short of the target, and two that absorb: won and dead. If Q holds the
chances of passing between totals, the fundamental matrix V = (I - Q)^-1 counts the expected
visits to each. Totals never fall, so I - Q is triangular and is solved one row at a time.

A roll of 0 leaves the state alone. So the chain is run on the other rolls, called moves, and
the number of moves among the first n rolls is binomial.
"""

import math
import sys
from fractions import Fraction
from itertools import accumulate
from typing import Literal

import numpy as np

from . import _display
from ._checks import MAX_WORK, afford, whole
from ._moves import USE_RECURSION, Floats, Moves, flush, log
from .race import Race

__all__ = ["Rolls", "expected_rolls", "rolls", "win_chance"]

_MAX_STATES = 2_000_000
_Given = Literal["win", "death"] | None
_MEAN_BY_HAND: dict[_Given, str] = {
    None: "The mean is (1 - recursion.win_chance(race)) / race.death or, without death, close to "
    "race.target / race.die.mean.",
    "win": "The mean grows in proportion to a distant target, so scale up a nearer one's.",
    "death": "If a win is unlikely, the mean is close to 1 / race.death. If it is likely, the mean "
    "is close to half of race.target / race.die.mean.",
}


def win_chance(race: Race) -> float:
    """Return the chance that the chain is absorbed in the winning state.

    >>> from dicebook import dragon, markov
    >>> round(markov.win_chance(dragon()), 12)
    0.269880432506
    """
    moves = Moves.of(race).clipped()
    if moves.foregone is not None:
        return float(moves.foregone)
    _afford_states(moves, USE_RECURSION)
    rate, chances = moves.tilted()
    _, wins = _solve(moves, rate, chances)
    chance = float(wins[-1]) * math.exp(-rate * moves.target)
    return flush(min(chance, 1.0))


def expected_rolls(race: Race, *, given: _Given = None) -> float:
    """Return the mean number of rolls: overall, or ``given`` a "win" or a "death".

    Every roll counts, including a 0 and the roll that kills. A race that never ends gives ``inf``.

    >>> from dicebook import dragon, markov
    >>> [round(markov.expected_rolls(dragon(), given=end), 4) for end in (None, "win", "death")]
    [14.6024, 25.3347, 10.6353]
    """
    moves = _moves_given(race, given)
    if moves.target == 0:
        return 0.0
    if not moves.weights:
        return _in_rolls(1, moves.share)
    _afford_states(moves, _MEAN_BY_HAND[given])
    rate, chances = _tilted(moves, given)
    # Given a win, the tilt scales both sides of the ratio below alike, so it can stay.
    visits, endings = _solve(moves, rate, chances)
    if given != "win":
        visits = visits * np.exp(-rate * np.arange(moves.target))
        # Each visit risks death equally, so the chance of dying is in proportion to their sum.
        endings = visits.cumsum() if given else np.ones(moves.target)
    # Given an ending, a visit counts in proportion to the chance of that ending from there.
    return _in_rolls(float(visits @ endings[::-1] / endings[-1]), moves.share)


def rolls(race: Race, *, given: _Given = None) -> "Rolls":
    """Return the distribution of the number of rolls: overall, or ``given`` a "win" or a "death".

    >>> from dicebook import Race, d, markov
    >>> length = markov.rolls(Race(d(4), target=3))
    >>> [round(length.p(n), 12) for n in (1, 2, 3, 4)]
    [0.5, 0.4375, 0.0625, 0.0]
    """
    moves = _moves_given(race, given)
    if moves.target == 0:
        return Rolls(np.ones(1), Fraction(1))
    if not moves.weights:
        return Rolls(np.array([0.0, 1.0]), moves.share)
    near = moves.target <= _MAX_STATES and _states_cost(moves) <= MAX_WORK
    remedy = "Use markov.expected_rolls for the mean length." if near else _MEAN_BY_HAND[given]
    if given == "win":
        rate, chances = _tilted(moves, given)
        ends = np.array([reached for reached, _ in moves.walk(chances, remedy, rate=rate)])
    else:
        walk = moves.walk(moves.chances, remedy, hazard=moves.hazard)
        reached, short = np.array(list(walk)).T
        survived = np.exp(-moves.hazard * np.arange(len(short) + 1))
        ends = np.append(1, short[:-1]) * survived[:-1]
        if given is None:
            ends = ends * -math.expm1(-moves.hazard) + reached * survived[1:]
    return Rolls(np.append(0, ends / ends.sum()), moves.share)


class Rolls:
    """How many rolls a race lasts, as returned by ``rolls``. Its chances are floats.

    A die that can show 0 may go on for any number of rolls. No tail is cut off or folded into
    a last bin: each chance is worked out when it is asked for.

    >>> from dicebook import Die, Race, markov
    >>> wait = markov.rolls(Race(Die({0: 999_999, 1: 1}), target=1))
    >>> wait.mean, round(wait.at_least(1_000_000), 4)
    (1000000.0, 0.3679)
    """

    def __init__(self, ends: Floats, share: Fraction) -> None:
        # The race ends at move k with chance ends[k], and ``share`` of all rolls are moves.
        self._ends, self._share = np.append(ends, 0), share
        self._over = np.minimum(self._ends.cumsum(), 1)
        self._running = np.append(np.minimum(ends[::-1].cumsum()[::-1][1:], 1), [0, 0])
        self._over[self._running == 0] = self._running[self._over == 0] = 1

    @property
    def mean(self) -> float:
        """The average number of rolls, or ``inf`` if the race never ends."""
        return _in_rolls(float(self._running.sum()), self._share)

    def p(self, n: int) -> float:
        """Return the chance of lasting exactly n rolls."""
        if whole(n, "n") <= 0:
            return float(self._ends[0]) if n == 0 else 0.0
        return flush(float(self._share) * self._after(int(n) - 1, self._ends[1:]))

    def at_most(self, n: int) -> float:
        """Return the chance of being over within n rolls."""
        return flush(self._after(int(n), self._over)) if whole(n, "n") >= 0 else 0.0

    def at_least(self, n: int) -> float:
        """Return the chance of lasting n rolls or more."""
        return flush(self._after(int(n) - 1, self._running)) if whole(n, "n") > 0 else 1.0

    def _after(self, n: int, values: Floats) -> float:
        """Average values[k] over the binomial number k of moves in n rolls."""
        last, (top, bottom) = len(values) - 1, self._share.as_integer_ratio()
        whole(n, "n", most=10**30)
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

    def _no_later_than(self, other: "Rolls") -> float:
        """Return the chance that this race ends, and no later than an independent other one."""
        if self._ends[0] or not self._share:
            return float(self._ends[0])
        mine, theirs = self._ends[1:-1], other._running[:-1]
        rounds = len(mine) + len(theirs)
        afford("This duel", "Use fewer hit points.", work=rounds * (10_000 + 10 * len(mine)))
        # Skip the rounds in which neither moves. In the rest I move, or they do, or we both do.
        a, b = self._share, other._share
        me, them, both = (float(x / (a + b - a * b)) for x in (a - a * b, b - a * b, a * b))
        # now[i] is the chance of ever standing at i moves of mine and made - i of theirs.
        before, now = np.zeros(len(mine)), np.eye(1, len(mine))[0]
        chance, counts = 0.0, np.arange(len(mine))
        for made in range(rounds):
            chance += float((now * mine) @ theirs.take(made - counts, mode="clip"))
            after = them * now
            after[1:] += me * now[:-1] + both * before[:-1]
            before, now = now, np.where(after > sys.float_info.min, after, 0)
        return flush(min(chance * (me + both), 1.0))

    def _quantile(self, chance: float) -> int:
        """Return the fewest rolls that are enough with at least this chance."""
        low, high = -1, 1
        while self.at_most(high) < chance:
            low, high = high, 2 * high
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if self.at_most(middle) < chance else (low, middle)
        return high

    def __repr__(self) -> str:
        return f"<Rolls: mean {self.mean:.6g}>" if self._share else "<Rolls: never ends>"

    def _repr_html_(self) -> str | None:
        if self.mean > 1e20:
            return None
        first, last = self._quantile(0.0001), self._quantile(0.999)
        ranges = [(0, first - 1), *_display.groups(first, last)]
        rows = []
        for low, high in ranges:
            over = self.at_most(high)
            if chance := over - self.at_most(low - 1):
                label = _display.span(low, high) if low >= first else f"{high} or fewer"
                rows.append(([label, _display.percent(chance), _display.percent(over)], chance))
        if chance := self.at_least(last + 1):
            rows.append(([f"{last + 1} or more", _display.percent(chance), ""], chance))
        headings = ["Rolls", "Chance", "Over by then"]
        return _display.bar_table(f"Mean {self.mean:.6g} rolls", headings, rows)


def _moves_given(race: Race, given: _Given) -> Moves:
    moves = Moves.of(race).clipped()
    if given not in (None, "win", "death"):
        raise ValueError(f'given must be "win", "death" or None, not {_display.brief(given)}')
    if given == "win" and moves.foregone == 0:
        raise ValueError("This race can never be won, so there is no length given a win")
    if given == "death" and (moves.target == 0 or race.death == 0):
        raise ValueError("This race can never end in death, so there is no length given death")
    return moves


def _in_rolls(count: float, share: Fraction) -> float:
    """Turn a mean number of moves into rolls. The wait for a move is independent of the move."""
    return count / float(share) if float(share) else math.inf


def _tilted(moves: Moves, given: _Given) -> tuple[float, Floats]:
    rate, chances = moves.tilted()
    if given == "win" and rate * max(moves.weights) > 600:
        raise ValueError(
            "The length given a win hangs on a roll whose chance is below 1e-260, which is too "
            "small for floats. Use a less lopsided race, or recursion.win_chance for its chance."
        )
    return rate, chances


def _states_cost(moves: Moves) -> float:
    return moves.target * (4000 + 12 * len(moves.weights))


def _afford_states(moves: Moves, remedy: str) -> None:
    what = f"A chain with {moves.target + 2:,} states"
    if moves.target > _MAX_STATES:
        raise ValueError(f"{what} is too large: the limit is a target of {_MAX_STATES:,}. {remedy}")
    afford(what, remedy, work=_states_cost(moves))


def _solve(moves: Moves, rate: float, chances: Floats) -> tuple[Floats, Floats]:
    """Return the visits to totals 0, 1, ... and the win chances with 1, 2, ... still to go.

    Each solves x(n) = right(n) + sum of a(w) x(n - w), from n = 0 upward. The chain is the tilted
    one, in which nothing underflows, so both are exp(rate * distance) times too large.
    """
    distances, most = np.arange(1, moves.target + 1), max(moves.weights)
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
    return visits / absorbed, wins / absorbed
