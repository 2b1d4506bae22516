"""Is this die fair? Pearson's chi-square test, and what it could have found (Chapter 12).

If a face with chance p is seen X times in n rolls, it was expected n p times. The statistic is the
sum over all faces of (X - n p)^2 / (n p), and the p-value is the chance that a true die gives a
statistic at least as large. With few faces the statistic moves in steps too coarse for any curve,
so the chances of the tallies that score as much are added up exactly. Otherwise, when every n p is
at least 5, the p-value is close to the tail of the chi-square distribution with one degree of
freedom fewer than there are faces. Failing both, it is found by simulation.

Passing the test proves nothing unless a biased die would have failed. So the verdict also says
how large a bias these rolls would have caught four times in five.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from . import _exact_pearson, _tables, _verdict
from ._checks import expect, whole
from ._display import wrapped
from ._moves import Floats
from .die import Die
from .logs import RollLog

__all__ = ["Assessment", "assess"]

MAX_FACES, MAX_ROLLS = 1000, 10**9

_Tail = Callable[[float], float]  # from a statistic to a true die's chance of one as large


@dataclass(frozen=True, repr=False)
class Assessment:
    """What ``assess`` found.

    ``statistic`` is Pearson's, ``p_value`` is its p-value, and ``verdict`` says what they mean.
    A p-value too small to work out is given as an upper bound, and the verdict says so.
    ``detectable`` is the chance to which the die's likeliest face would have to rise for these
    rolls to catch it four times in five. It is None if there are too few rolls to do even that.
    """

    statistic: float
    p_value: float
    detectable: float | None
    verdict: str
    _faces: tuple[tuple[int, int, float], ...]  # each with its observed and expected count

    def __repr__(self) -> str:
        return wrapped(self.verdict.split("\n"))

    def _repr_html_(self) -> str:
        rows = [([str(x), f"{seen:,}", f"{due:,.1f}"], seen) for x, seen, due in self._faces]
        headings = ["Face", "Seen", "Expected"]
        return _tables.report(self.verdict.split("\n"), "Rolls by face", headings, rows)


def assess(counts: Mapping[int, int] | RollLog, die: Die, *, seed: int = 0) -> Assessment:
    """Test whether some rolls fit ``die``, at the 5% level.

    ``counts`` maps each face to how often it came up, or is what ``read_rolls`` returned. Faces
    that never came up can be left out. ``seed`` fixes the simulations. The limits are a die of
    1,000 faces and a billion rolls.

    >>> from dicebook import Die, d, fairness
    >>> result = fairness.assess({1: 8, 2: 12, 3: 9, 4: 11, 5: 6, 6: 14}, d(6))
    >>> round(result.statistic, 2), round(result.p_value, 3)
    (4.2, 0.521)
    >>> print(result.verdict[:20])
    No evidence of bias.
    >>> round(fairness.assess({0: 27, 1: 14}, Die([0, 1])).p_value, 3)
    0.06
    """
    observed = _observed(counts, die)
    rng = np.random.default_rng(whole(seed, "seed", least=0))
    n, total = sum(observed), sum(die.weights.values())
    chances = np.array([weight / total for weight in die.weights.values()])
    expected = n * chances
    statistic = float(_chi_square(np.array(observed), expected))
    slack = 0.0  # the most by which the p-value may be too large
    if _exact_pearson.can_list(n, chances):
        how, (tail, slack) = "exact", _exact_pearson.tail(n, expected)
    elif n * min(die.weights.values()) >= 5 * total:
        how, tail = "curve", _curve(freedom=len(observed) - 1)
    else:
        how, tail = "simulation", _monte_carlo(rng, n, chances)
    p_value = max(tail(statistic), 1e-300)  # below this, a float soon loses its digits
    favoured = len(chances) - 1 - int(chances[::-1].argmax())  # the highest of the likeliest faces
    detectable = _detectable(rng, n, chances, favoured, tail)
    faces = tuple(zip(die.outcomes, observed, expected.tolist(), strict=True))
    lines = [
        _verdict.finding(statistic, p_value, slack, how, freedom=len(observed) - 1),
        *_verdict.another_die(die.outcomes, observed, chances),
        _verdict.reach(n, die.outcomes[favoured], chances[favoured], detectable, p_value),
        *_verdict.cautions(counts),
    ]
    return Assessment(statistic, p_value, detectable, "\n".join(lines), faces)


def _chi_square(observed: NDArray[Any], expected: Floats) -> Floats:
    # axis=-1 adds along each row, so a whole stack of tallies can be scored at once
    return np.asarray(((observed - expected) ** 2 / expected).sum(axis=-1))


def _curve(freedom: int) -> _Tail:
    from scipy.special import chdtrc  # the area to the right under the chi-square curve

    return lambda statistic: float(chdtrc(freedom, statistic))


def _simulate(rng: Generator, n: int, chances: Floats, expected: Floats, tests: int) -> Floats:
    """Return the statistics of many runs of n rolls, drawn in batches to bound the memory."""
    batches = (rng.multinomial(n, chances, size=1000) for _ in range(tests // 1000))
    return np.concatenate([_chi_square(batch, expected) for batch in batches])


def _monte_carlo(rng: Generator, n: int, chances: Floats) -> _Tail:
    fair = _simulate(rng, n, chances, n * chances, tests=50_000)
    return lambda statistic: (
        (1 + int((fair >= statistic * _exact_pearson.TIE).sum())) / (1 + len(fair))
    )


def _detectable(rng: Generator, n: int, chances: Floats, face: int, tail: _Tail) -> float | None:
    """Find how likely one face must be, the rest shrinking alike, for the test to have power."""
    always = np.eye(1, len(chances), face)[0]

    # Simulated, as the noncentral chi-square formula is too hopeful when rolls are few.
    def caught(share: float) -> bool:
        loaded = (1 - share) * chances + share * always
        scores = np.sort(_simulate(rng, n, loaded, n * chances, tests=4000))
        # If this score is significant, so are the four in five that are at least as large.
        return tail(scores[len(scores) // 5]) <= _verdict.LEVEL

    if not caught(1):
        return None
    low, high = 1e-6, 1.0
    while high > 1.005 * low:
        middle = math.sqrt(low * high)
        low, high = (low, middle) if caught(middle) else (middle, high)
    return float(chances[face] + high * (1 - chances[face]))


def _observed(counts: Mapping[int, int] | RollLog, die: Die) -> list[int]:
    """Return the count of each of the die's faces, in order."""
    given = counts.counts if isinstance(counts, RollLog) else counts
    remedy = "For rolls use collections.Counter(rolls), and for counts dict(enumerate(counts, 1))."
    expect(given, Mapping, "counts must map each face to its count", remedy)
    expect(die, Die, 'die must be a Die, such as d(20) or dice("2d6")')
    if len(die.outcomes) == 1:
        raise ValueError("A die with one face leaves nothing to test")
    weights = die.weights.values()
    if len(weights) > MAX_FACES or min(weights) * 10**100 < sum(weights):
        raise ValueError(
            f"The test takes a die of at most {MAX_FACES:,} faces, none with a chance below "
            "1e-100. Group the faces with die.map, and the counts to match."
        )
    seen = {whole(x, "a face"): whole(count, "a count", least=0) for x, count in given.items()}
    rolled = sorted(face for face, count in seen.items() if count)
    if any(face not in die.weights for face in rolled):
        raise _verdict.impossible(rolled, die, counts._lines if isinstance(counts, RollLog) else {})
    whole(sum(seen.values()), "the number of rolls", least=1, most=MAX_ROLLS)
    return [seen.get(face, 0) for face in die.outcomes]
