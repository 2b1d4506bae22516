"""How many rolls a race lasts, given how many moves it lasts.

A move is a roll that kills or deals damage. Each roll is a move with the same chance, whatever came
before, so the number of moves in n rolls is binomial. A race is over within n rolls if it needs no
more moves than that. So each chance here is an average over that binomial number.
"""

import math

import numpy as np

from . import _tables
from ._checks import whole
from ._moves import Floats, Moves, flush


class Rolls:
    """How many rolls a race lasts, as returned by ``markov.rolls``. Its chances are floats.

    If the die can show 0, the race may go on for any number of rolls. No tail is cut off or
    folded into a last bin.

    >>> from dicebook import Die, Race, markov
    >>> wait = markov.rolls(Race(Die({0: 999_999, 1: 1}), target=1))
    >>> wait.mean, round(wait.at_least(1_000_000), 4)
    (1000000.0, 0.3679)
    """

    def __init__(self, ends: Floats, moves: Moves) -> None:
        self._moves, self._ends = moves, np.append(ends, 0)  # P(the race takes k moves)
        # P(at most k) and P(more than k) are added up apart, so that a tiny one keeps its digits.
        self._over = self._ends.cumsum()
        self._running = np.append(self._ends[:0:-1].cumsum()[::-1], 0)
        self._over[self._running == 0] = self._running[self._over == 0] = 1

    @property
    def mean(self) -> float:
        """The average number of rolls, or ``inf`` if the race never ends."""
        return self._moves.in_rolls(float(self._running.sum()))  # the tail-sum formula

    def p(self, n: int) -> float:
        """Return the chance of lasting exactly n rolls."""
        if whole(n, "n") <= 0:
            return float(self._ends[0]) if n == 0 else 0.0
        # After k moves in the first n - 1 rolls, roll n must be a move, and end the race.
        return flush(float(self._moves.share) * self._after(int(n) - 1, self._ends[1:]))

    def at_most(self, n: int) -> float:
        """Return the chance of being over within n rolls."""
        return self._after(int(n), self._over) if whole(n, "n") >= 0 else 0.0

    def at_least(self, n: int) -> float:
        """Return the chance of lasting n rolls or more."""
        return self._after(int(n) - 1, self._running) if whole(n, "n") > 0 else 1.0

    def _after(self, n: int, chances: Floats) -> float:
        """Add up chances[k] times P(exactly k of n rolls are moves). The last chance repeats."""
        whole(n, "n", most=10**30)
        last, (moving, rolls) = len(chances) - 1, self._moves.share.as_integer_ratio()
        likeliest = min((n + 1) * moving // rolls, n)
        reach = 40 * math.isqrt(likeliest) + 240  # past 40 deviations, a float holds only 0
        if moving == rolls or likeliest - reach > last:
            return flush(float(chances[min(likeliest, last)]))
        # Work outward from the likeliest k by ratios, because factorials would lose digits.
        odds = min(moving, (rolls - moving) * 10**300) / (rolls - moving)  # capped to fit a float
        up = np.arange(likeliest, min(likeliest + reach, n), dtype=float)
        down = np.arange(likeliest, max(likeliest - reach, 0), -1, dtype=float)
        above = ((float(n) - up) / (up + 1) * odds).cumprod()
        below = (down / (float(n) - down + 1) / odds).cumprod()
        binomial = np.concatenate((below[::-1], [1], above))
        k = np.arange(likeliest - len(down), likeliest + len(up) + 1)
        return flush(float((binomial * chances.take(k, mode="clip")).sum() / binomial.sum()))

    def _first_over(self, chance: float) -> int:
        """Return the first roll by which the race is over with this chance, up to 0.999."""
        low, high = 0, math.ceil(1001 * self.mean)  # under one race in 1,000 lasts so long
        while low < high:  # the bisect module cannot count this high in a 32-bit browser
            middle = (low + high) // 2
            low, high = (low, middle) if self.at_most(middle) >= chance else (middle + 1, high)
        return low

    def __repr__(self) -> str:
        return f"<Rolls: mean {self.mean:.6g}>" if self._moves.share else "<Rolls: never ends>"

    def _repr_html_(self) -> str | None:
        if self.mean > 1e20:
            return None
        start, end, rows = self._first_over(0.0001), self._first_over(0.999), []
        for low, high in [(0, start - 1), *_tables.groups(start, end)]:
            over = self.at_most(high)
            if chance := over - self.at_most(low - 1):
                label = _tables.span(low, high) if low >= start else f"{high} or fewer"
                rows.append(([label, _tables.percent(chance), _tables.percent(over)], chance))
        if chance := self.at_least(end + 1):
            rows.append(([f"{end + 1} or more", _tables.percent(chance), ""], chance))
        headings = ["Rolls", "Chance", "Over by then"]
        return _tables.bar_table(f"Mean {self.mean:.6g} rolls", headings, rows)
