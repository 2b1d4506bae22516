"""The race by simulation: play it many times and count (Chapter 2).

If a share p of n independent races is won, then p estimates the win chance with standard error
sqrt(p (1 - p) / n). The same seed always gives the same result.

Games are played side by side in NumPy, as in the chapter. Here they go in batches, so that memory
does not grow with their number. A game leaves its batch when it ends, and rolls of 0 are skipped.
"""

import math
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import binomial
from ._checks import cap, whole
from ._display import plural
from ._moves import Moves
from .race import Race

__all__ = ["Estimate", "final_total", "win_chance"]

_BATCH = 2**15
_LONG_RUN = 300_000_000  # so many rolls take a few seconds, and a longer run shows its progress


def _play(moves: Moves, trials: int, seed: int) -> Iterator[NDArray[Any]]:
    """Yield the final totals of the games that are won, one batch at a time."""
    trials = whole(trials, "trials", least=1, most=binomial.MAX_TRIALS)
    rng = np.random.default_rng(whole(seed, "seed", least=0, most=2**128))
    length, remedy = _typical_length(moves), "Use recursion.win_chance or normal.win_chance."
    cap(length, 100_000, "The number of rolls in a typical simulated race", remedy)
    cap(length * trials, 10**10, "The number of rolls in all the trials", remedy)

    dead = moves.target + moves.most  # death is a face that ends the game beyond any real total
    small = np.min_scalar_type(moves.target + dead)  # short integers are quicker to work on
    faces = np.array([*moves.weights, dead], dtype=small)
    roll = _roller(faces, [*moves.weights.values(), moves.denominator - moves.alive], rng)
    for games in _batches(trials, show_progress=length * trials > _LONG_RUN):
        totals, ended = np.zeros(games, dtype=small), []
        while len(totals):
            playing = totals < moves.target
            ended.append(totals.compress(~playing))
            totals = totals.take(playing.nonzero()[0], mode="wrap")
            totals += roll(len(totals))
        finals = np.concatenate(ended)
        yield finals[finals < dead]


def _roller(
    faces: NDArray[Any], weights: list[int], rng: np.random.Generator
) -> Callable[[int], NDArray[Any]]:
    """Return a function that rolls a die many times, by turning uniform numbers into faces."""
    total = sum(weights)
    edges = np.array([weight / total for weight in accumulate(weights)])
    table = faces.repeat(weights) if total <= 2**16 else None
    numbers, places = np.empty(_BATCH), np.empty(_BATCH, dtype=np.intp)  # reused, to save time

    def roll(count: int) -> NDArray[Any]:
        uniform = rng.random(out=numbers[:count])
        if table is None:
            return faces.take(edges.searchsorted(uniform, side="right"))
        uniform *= total  # looking a face up is several times quicker than searching for it
        places[:count] = uniform
        return table.take(places[:count], mode="wrap")  # this mode is quicker than checking

    return roll


def _typical_length(moves: Moves) -> int:
    """Return about how many moves it takes to reach the target or to die, whichever is sooner."""
    damage = sum(min(face, moves.target) * weight for face, weight in moves.weights.items())
    to_win = moves.target * moves.alive // damage + 1 if damage else 1
    deadly = moves.denominator - moves.alive
    return min(to_win, moves.denominator // deadly) if deadly else to_win


def _batches(trials: int, show_progress: bool) -> Iterator[int]:
    """Yield the size of each batch."""
    shown = -1
    for played in range(0, trials, _BATCH):
        percent = 100 * played // trials
        if show_progress and percent > shown:
            print(f"\rSimulating: {percent}%", end="", file=sys.stderr, flush=True)
            shown = percent
        yield min(_BATCH, trials - played)
    if show_progress:
        print("\rSimulating: 100%", file=sys.stderr)


@dataclass(frozen=True, repr=False)
class Estimate:
    """A win chance estimated from ``wins`` in ``trials`` simulated races.

    >>> from dicebook import simulation
    >>> simulation.Estimate(wins=2700, trials=10_000)
    <Estimate 0.27000, standard error 0.00444, from 10,000 trials>

    With no wins, or no losses, the formula would give a standard error of 0, which is false
    comfort. The estimate then shows its ``interval`` instead.

    >>> simulation.Estimate(wins=0, trials=1000)
    <Estimate 0.0000, 95% interval 0.0000 to 0.0038, from 1,000 trials with no wins>
    """

    wins: int
    trials: int

    @property
    def value(self) -> float:
        """The share of races won."""
        return self.wins / self.trials

    @property
    def standard_error(self) -> float:
        """The typical distance between the estimate and the truth.

        With no wins, or no losses, it is the distance that reaches the far end of ``interval``
        when multiplied by 1.96.
        """
        if self.wins in (0, self.trials):
            low, high = self.interval
            return (high - low) / 1.96
        return math.sqrt(self.value * (1 - self.value) / self.trials)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% confidence interval, which stays sensible when wins are very rare."""
        return binomial.interval(self.wins, self.trials, method="wilson")

    def __repr__(self) -> str:
        places = max(len(str(self.trials)), 3)
        doubt = f"standard error {self.standard_error:.{places}f}"
        trials = plural(self.trials, "trial")
        if self.wins in (0, self.trials):
            low, high = self.interval
            doubt = f"95% interval {low:.{places}f} to {high:.{places}f}"
            trials += " with no losses" if self.wins else " with no wins"
        return f"<Estimate {self.value:.{places}f}, {doubt}, from {trials}>"


def win_chance(race: Race, trials: int, seed: int) -> Estimate:
    """Play the race ``trials`` times and estimate the chance of winning.

    >>> from dicebook import dragon, simulation
    >>> low, high = simulation.win_chance(dragon(), trials=100_000, seed=1).interval
    >>> low < 0.26988 < high
    True
    """
    batches = _play(Moves(race, overshoot=True), trials, seed)
    return Estimate(sum(len(totals) for totals in batches), int(trials))


def final_total(race: Race, trials: int, seed: int) -> dict[int, float]:
    """Return the share of ``trials`` races that were won with each final total.

    A total that never came up is left out, but that does not make it impossible, and a share of
    1 is not a certainty. The chance can differ from either by up to about 4 / ``trials``. For the
    doubt in any share, make an ``Estimate(round(share * trials), trials)``.

    >>> from dicebook import Race, d, simulation
    >>> shares = simulation.final_total(Race(d(6), target=13), trials=100_000, seed=1)
    >>> max(shares, key=shares.get)
    13
    """
    moves = Moves(race, overshoot=True)
    different = min(moves.endings, whole(trials, "trials"))
    cap(different, 1_000_000, "The number of final totals", "Use simulation.win_chance.")
    counts: Counter[int] = Counter()
    for totals in _play(moves, trials, seed):
        values, repeats = np.unique(totals, return_counts=True)
        counts.update(dict(zip(values.tolist(), repeats.tolist(), strict=True)))
    return {moves.unit * total: counts[total] / int(trials) for total in sorted(counts)}
