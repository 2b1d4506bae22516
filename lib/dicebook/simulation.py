"""The race by simulation: play it many times and count (Chapter 2).

If a share p of n independent races is won, then p estimates the win chance with standard error
sqrt(p (1 - p) / n). The same seed always gives the same result.
"""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from . import binomial
from ._checks import whole
from ._display import plural
from ._engine import batches, limits
from ._engine.moves import Moves, is_small
from .race import Race

__all__ = ["Estimate", "final_total", "win_chance"]


def _play_many(race: Race, games: int, rng: np.random.Generator) -> NDArray[np.int64]:
    """Play the games side by side, and return the final totals of those that are won."""
    p = race._chances()
    idle = p.pop(0, 0)  # a 0 changes nothing, so it is rerolled
    dead = race.target + max(p)  # death is a face that ends the game beyond any real total
    chances = [float(chance / (1 - idle)) for chance in (*p.values(), race.death)]
    totals = np.zeros(games, dtype=np.int64)
    while totals.min() < race.target:
        playing = totals < race.target
        totals[playing] += rng.choice([*p, dead], size=playing.sum(), p=chances)
    return totals[totals < dead]


def _won(race: Race, trials: int, seed: int) -> Iterable[NDArray[np.int64]]:
    """Return the winning totals in batches, so that memory does not grow with the trials."""
    trials = whole(trials, "trials", least=1, most=limits.MAX_TRIALS)
    rng = np.random.default_rng(whole(seed, "seed", least=0, most=2**128))
    if is_small(race, "simulation") and trials <= batches.BATCH:
        return [_play_many(race, trials, rng)]
    return batches.play(race, trials, rng)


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
    return Estimate(sum(len(totals) for totals in _won(race, trials, seed)), int(trials))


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
    limits.tally(Moves(race, overshoot=True), whole(trials, "trials"))
    counts: Counter[int] = Counter()
    for totals in _won(race, trials, seed):
        values, repeats = np.unique(totals, return_counts=True)
        counts.update(dict(zip(values.tolist(), repeats.tolist(), strict=True)))
    return {total: counts[total] / int(trials) for total in sorted(counts)}
