"""The race by simulation: play it many times and count.

If a share v of n independent races is won, then v estimates the win chance with standard error
sqrt(v (1 - v) / n). Races are played side by side in batches, so memory does not grow with n.
Rolls of 0 are skipped, since they change nothing. The same seed always gives the same result.
"""

import math
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.random import PCG64, Generator
from numpy.typing import NDArray

from . import binomial
from ._checks import afford, whole
from ._moves import USE_RECURSION, Floats, Moves
from ._report import plural
from .race import Race

__all__ = ["Estimate", "final_total", "win_chance"]

_Totals = NDArray[np.unsignedinteger[Any]]

_BATCH = 2**15
_MAX_MOVES = 1_000_000  # in one race, on average
_LONG_RUN = 300_000_000  # moves in all: a few seconds


@dataclass(frozen=True, repr=False)
class Estimate:
    """A win chance estimated from ``wins`` in ``trials`` simulated races.

    >>> from dicebook import simulation
    >>> simulation.Estimate(wins=2700, trials=10_000)
    <Estimate 0.27000, standard error 0.00444, from 10,000 trials>

    With no wins, or no losses, the formula gives a standard error of 0, which is false comfort.
    The estimate then shows its ``interval`` instead.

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

        With no wins, or no losses, it is 0 and says nothing: use ``interval``.
        """
        return math.sqrt(self.value * (1 - self.value) / self.trials)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% confidence interval, which stays sensible when wins are very rare."""
        return binomial.interval(self.wins, self.trials, method="wilson")

    def __repr__(self) -> str:
        places = max(len(str(self.trials)), 3)
        doubt, trials = (
            f"standard error {self.standard_error:.{places}f}",
            plural(self.trials, "trial"),
        )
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
    wins = sum(len(totals) for totals in _winning_totals(Moves.of(race), trials, seed))
    return Estimate(wins, int(trials))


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
    moves = Moves.of(race)
    endings = min(max(moves.weights, default=0), whole(trials, "trials"))
    endings = min(endings, len(moves.weights) * moves.target)
    afford("Counting every final total", "Use simulation.win_chance.", memory=200 * endings)
    counts: Counter[int] = Counter()
    for totals in _winning_totals(moves, trials, seed):
        values, repeats = np.unique(totals, return_counts=True)
        counts.update(dict(zip(values.tolist(), repeats.tolist(), strict=True)))
    return {moves.unit * total: counts[total] / int(trials) for total in sorted(counts)}


def _winning_totals(moves: Moves, trials: int, seed: int) -> Iterator[_Totals]:
    """Yield the final totals of the races that were won, one batch at a time."""
    trials = whole(trials, "trials", least=1, most=10**12)
    random = Generator(PCG64(whole(seed, "seed", least=0, most=2**128)))
    length = _typical_length(moves)
    batch = min(max(10**8 // length, 1000), _BATCH)
    # Death is a face so large that it ends the race beyond any real total.
    most = max(moves.weights, default=1)
    dead = moves.target + most
    faces = np.array([*moves.weights, dead], dtype=np.min_scalar_type(moves.target + dead))
    pick, uniform = _inverse_distribution(moves, faces), np.empty(batch)
    # Counting moves, not seconds, keeps a notebook's output the same on every machine.
    long_run, shown = max(trials, 1000) * length > _LONG_RUN, -1
    for played in range(0, trials, batch):
        if long_run and (percent := 100 * played // trials) > shown:
            print(f"\rSimulating: {(shown := percent)}%", end="", file=sys.stderr, flush=True)
        totals = np.zeros(min(batch, trials - played), dtype=faces.dtype)
        ended, reach = [totals[:0]], 0
        while len(totals):
            running = totals < moves.target
            if len(kept := running.nonzero()[0]) < len(totals):
                if reach >= moves.target:  # until then, only death can end a race
                    ended.append(totals.compress(~running))
                totals = totals.take(kept, mode="wrap")  # this mode is quicker than checking
            totals += pick(random.random(out=uniform[: len(totals)]))
            reach += most
        finals = np.concatenate(ended)
        yield finals[finals < dead]
    if long_run:
        print("\rSimulating: 100%", file=sys.stderr)


def _typical_length(moves: Moves) -> int:
    """Return roughly the mean number of moves in a race, and refuse one that is endless."""
    clipped, death = moves.clipped(), moves.total - moves.alive
    distance = sum(face * weight for face, weight in clipped.weights.items())
    length = moves.target * moves.alive // distance + 1 if distance else 1
    length = min(length, moves.total // death) if death else length
    if length > _MAX_MOVES:
        raise ValueError(
            f"One race would last about {length:,} rolls, and the limit for simulation is "
            f"{_MAX_MOVES:,}. {USE_RECURSION}"
        )
    return length


def _inverse_distribution(moves: Moves, faces: _Totals) -> Callable[[Floats], _Totals]:
    """Return the function that uses up uniform numbers between 0 and 1 to make moves."""
    weights = [*moves.weights.values(), moves.total - moves.alive]
    if moves.total > 2**16:
        edges = np.array([weight / moves.total for weight in accumulate(weights)])
        return lambda uniform: faces.take(edges.searchsorted(uniform, side="right"))
    # Looking a face up is several times quicker than searching for it.
    table, places = faces.repeat(weights), np.empty(_BATCH, dtype=np.intp)

    def look_up(uniform: Floats) -> _Totals:
        uniform *= len(table)
        places[: len(uniform)] = uniform
        return table.take(places[: len(uniform)], mode="wrap")

    return look_up
