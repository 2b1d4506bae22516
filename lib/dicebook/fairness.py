"""Is this die fair? Pearson's chi-square test, and what it could have found.

If a face with chance p is seen O times in n rolls, it was expected E = n p times. The statistic
is the sum over all faces of (O - E)^2 / E, and the p-value is the chance that a true die gives a
statistic at least as large. When every E is at least 5, that chance is close to the tail of the
chi-square distribution with one degree of freedom fewer than there are faces. Otherwise it is
found by simulation.

Passing the test proves nothing unless a biased die would have failed. So the verdict also says
how large a bias these rolls would have caught four times in five.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from . import _report
from ._checks import whole
from ._display import brief
from .die import Die
from .logs import RollLog

__all__ = ["Assessment", "assess"]

_LEVEL = 0.05
_POWER = 0.8
_SIMULATIONS = 50_000
_MAX_FACES = 1000
_MAX_ROLLS = 10**9

_Floats = NDArray[np.float64]


@dataclass(frozen=True, repr=False)
class Assessment:
    """What ``assess`` found.

    ``statistic`` is Pearson's, ``p_value`` is its p-value, and ``verdict`` says what they mean.
    ``detectable`` is the chance to which the die's likeliest face would have to rise for these
    rolls to catch it four times in five. It is None if there are too few rolls to do even that.
    """

    statistic: float
    p_value: float
    detectable: float | None
    verdict: str
    _faces: tuple[tuple[int, int, float], ...]  # each with its observed and expected count

    def __repr__(self) -> str:
        return _report.text(self.verdict.split("\n"))

    def _repr_html_(self) -> str:
        rows = [([str(x), f"{seen:,}", f"{due:,.1f}"], seen) for x, seen, due in self._faces]
        headings = ["Face", "Seen", "Expected"]
        return _report.page(self.verdict.split("\n"), "Rolls by face", headings, rows)


def assess(counts: Mapping[int, int] | RollLog, die: Die, *, seed: int = 0) -> Assessment:
    """Test whether some rolls fit ``die``, at the 5% level.

    ``counts`` maps each face to how often it came up, or is what ``read_rolls`` returned. Faces
    that never came up can be left out. ``seed`` fixes the simulations. The limits are a die of
    1,000 faces and a billion rolls.

    >>> from dicebook import d
    >>> result = assess({1: 8, 2: 12, 3: 9, 4: 11, 5: 6, 6: 14}, d(6))
    >>> round(result.statistic, 2), round(result.p_value, 3)
    (4.2, 0.521)
    >>> print(result.verdict[:20])
    No evidence of bias.
    """
    observed = _observed(counts, die)
    rng = np.random.default_rng(whole(seed, "seed", least=0))
    n, freedom = sum(observed), len(observed) - 1
    chances = np.array([weight / die._total for weight in die._weights.values()])
    expected = n * chances
    statistic = float(((observed - expected) ** 2 / expected).sum())
    if n * min(die._weights.values()) >= 5 * die._total:
        from scipy.special import chdtrc, chdtri

        p_value, critical = float(chdtrc(freedom, statistic)), float(chdtri(freedom, _LEVEL))
        how = f"on {_report.plural(freedom, 'degree')} of freedom, {_p(p_value, 3)}"
    else:
        # The margins count a tie as a tie, whatever order its terms were added in.
        fair = np.sort(_simulate(rng, n, chances, expected, _SIMULATIONS))
        p_value = (1 + int((fair >= statistic * (1 - 1e-9)).sum())) / (1 + _SIMULATIONS)
        critical = float(fair[-int(_LEVEL * (1 + _SIMULATIONS))]) * (1 + 1e-9)
        how = f"and {_p(p_value, 2)}, by simulation because expected counts are small"
    favoured = len(chances) - 1 - int(chances[::-1].argmax())
    detectable = _detectable(rng, n, chances, favoured, critical)
    lines = [
        f"{_finding(p_value)} Chi-square is {statistic:,.2f} {how}.",
        _reach(n, die.outcomes[favoured], chances[favoured], detectable),
    ]
    if p_value > _LEVEL:
        lines[1] += " No number of rolls can show that a die is exactly fair."
    if isinstance(counts, RollLog) and counts.skipped:
        lines.append(f"This leaves out {_report.plural(len(counts.skipped), 'skipped item')}.")
    faces = tuple(zip(die.outcomes, observed, expected.tolist(), strict=True))
    return Assessment(statistic, p_value, detectable, "\n".join(lines), faces)


def _observed(counts: Mapping[int, int] | RollLog, die: Die) -> list[int]:
    """Return the count of each of the die's faces, in order."""
    given = counts.counts if isinstance(counts, RollLog) else counts
    if not isinstance(given, Mapping):
        raise TypeError(
            f"counts must map each face to its count, not be {brief(given)}. For a list of rolls "
            "use collections.Counter(rolls), and for a list of counts dict(enumerate(counts, 1))."
        )
    if not isinstance(die, Die):
        raise TypeError(f'die must be a Die, such as d(20) or dice("2d6"), not {brief(die)}')
    if len(die.outcomes) == 1:
        raise ValueError("A die with one face leaves nothing to test")
    if len(die.outcomes) > _MAX_FACES or min(die._weights.values()) * 10**100 < die._total:
        raise ValueError(
            f"The test takes a die of at most {_MAX_FACES:,} faces, none with a chance below "
            "1e-100. Group the faces with die.map, and the counts to match."
        )
    seen = {whole(x, "a face"): whole(count, "a count", least=0) for x, count in given.items()}
    if strangers := sorted(x for x, count in seen.items() if count and x not in die._weights):
        hint = "If 0 stands for the top face, renumber it." if strangers == [0] else ""
        raise ValueError(
            f"The rolls include {brief(strangers)}, which this die cannot show. "
            + (hint or "Check the die, and that the rolls have no bonus added.")
        )
    whole(sum(seen.values()), "the number of rolls", least=1, most=_MAX_ROLLS)
    return [seen.get(face, 0) for face in die.outcomes]


def _simulate(
    rng: np.random.Generator, n: int, chances: _Floats, expected: _Floats, trials: int
) -> _Floats:
    """Return the statistics of many runs of n rolls, drawn in batches to bound the memory."""
    batches = (rng.multinomial(n, chances, size=1000) for _ in range(trials // 1000))
    return np.concatenate([((x - expected) ** 2 / expected).sum(axis=1) for x in batches])


def _detectable(
    rng: np.random.Generator, n: int, chances: _Floats, face: int, critical: float
) -> float | None:
    """Find how likely one face must be, the rest shrinking alike, for the test to have power."""
    # Simulated, as the noncentral chi-square formula is too hopeful when rolls are few.
    always = np.eye(1, len(chances), face)[0]

    def caught(share: float) -> bool:
        loaded = (1 - share) * chances + share * always
        return bool((_simulate(rng, n, loaded, n * chances, 4000) > critical).mean() >= _POWER)

    if not caught(1):
        return None
    low, high = 1e-6, 1.0
    while high > 1.005 * low:
        middle = math.sqrt(low * high)
        low, high = (low, middle) if caught(middle) else (middle, high)
    return float(chances[face] + high * (1 - chances[face]))


def _p(p_value: float, digits: int) -> str:
    if p_value < 0.001:
        return "p < 0.001"
    return f"p = {p_value:.{3 if p_value < 0.1 else digits}f}"


def _finding(p_value: float) -> str:
    if p_value > 0.2:
        return "No evidence of bias. A true die often strays this far from the expected counts."
    strays = "A true die strays this far from the expected counts"
    if p_value < 0.001:
        return f"Strong evidence of bias. {strays} less than 1 time in 1,000."
    strays += f" about 1 time in {float(f'{1 / p_value:.2g}'):,.0f}"
    if p_value > _LEVEL:
        return f"No clear evidence of bias. {strays}."
    return f"Some evidence of bias. {strays}, so test it again with fresh rolls."


def _reach(n: int, face: int, chance: float, detectable: float | None) -> str:
    rolls = _report.plural(n, "roll")
    if detectable is None:
        return f"With {rolls}, the test would miss even a die that always showed {face}."
    # Enough decimal places to give the gap between the two chances to two figures.
    places = max(0, 1 - math.floor(math.log10(100 * max(detectable - chance, 1e-9))))
    return (
        f"With {rolls}, the test would catch a die that showed {face} on about "
        f"{detectable:.{places}%} of rolls, instead of {chance:.{places}%}, four times in five. "
        "A smaller bias could well be missed."
    )
