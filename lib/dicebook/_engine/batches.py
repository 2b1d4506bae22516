"""Many simulated races, played in batches that drop each race as it ends."""

import sys
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..race import Race
from . import limits
from .moves import Moves

BATCH = 2**15
_LONG_RUN = 300_000_000  # moves in all: a few seconds


def play(race: Race, trials: int, rng: np.random.Generator) -> Iterator[NDArray[Any]]:
    """Yield the final totals of the races that were won, one batch at a time."""
    moves = Moves(race, overshoot=True)
    length = limits.simulation(moves)
    batch, most = min(max(10**8 // length, 1000), BATCH), moves.most
    dead = moves.target + most  # death is a face so large that it ends beyond any real total
    faces = np.array([*moves.weights, dead], dtype=np.min_scalar_type(moves.target + dead))
    weights = [*moves.weights.values(), moves.total - moves.alive]
    edges = np.array([weight / moves.total for weight in accumulate(weights)])
    table = faces.repeat(weights) if moves.total <= 2**16 else None
    numbers, places = np.empty(batch), np.empty(batch, dtype=np.intp)

    def roll(count: int) -> NDArray[Any]:
        uniform = rng.random(out=numbers[:count])
        if table is None:
            return faces.take(edges.searchsorted(uniform, side="right"))
        uniform *= len(table)  # looking a face up is several times quicker than searching for it
        places[:count] = uniform
        return table.take(places[:count], mode="wrap")  # this mode is quicker than checking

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
                totals = totals.take(kept, mode="wrap")
            totals += roll(len(totals))
            reach += most
        finals = np.concatenate(ended)
        yield finals[finals < dead].astype(np.int64) * moves.unit
    if long_run:
        print("\rSimulating: 100%", file=sys.stderr)
