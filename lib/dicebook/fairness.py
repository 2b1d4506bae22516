"""Is this die fair? Pearson's chi-square test, and what it could have found.

If a face with chance p is seen O times in n rolls, it was expected E = n p times. The statistic
is the sum over all faces of (O - E)^2 / E, and the p-value is the chance that a true die gives a
statistic at least as large. With few faces the statistic moves in steps too coarse for any curve,
so the chances of the tallies that score as much are added up exactly. Otherwise, when every E is
at least 5, the p-value is close to the tail of the chi-square distribution with one degree of
freedom fewer than there are faces. Failing both, it is found by simulation.

Passing the test proves nothing unless a biased die would have failed. So the verdict also says
how large a bias these rolls would have caught four times in five.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from . import _report, _tallies
from ._checks import whole
from ._display import brief
from ._tallies import TIE, Floats
from .die import Die
from .logs import RollLog

__all__ = ["Assessment", "assess"]

_LEVEL = 0.05
_POWER = 0.8
_SIMULATIONS = 50_000
_SMALLEST = 1e-300  # a float soon loses its digits below this, and then becomes 0
_MAX_FACES = 1000
_MAX_ROLLS = 10**9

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
    n = sum(observed)
    chances = np.array([weight / die._total for weight in die._weights.values()])
    expected = n * chances
    statistic = float(((observed - expected) ** 2 / expected).sum())
    slack = 0.0
    if _tallies.can_list(n, chances):
        tail, slack = _tallies.tail(n, expected)
        how, digits = "and {}, by an exact test", 3
    elif n * min(die._weights.values()) >= 5 * die._total:
        freedom = len(observed) - 1
        tail, how, digits = _curve(freedom), f"on {freedom} degrees of freedom, {{}}", 3
    else:
        tail, digits = _monte_carlo(rng, n, chances), 2
        how = "and {}, by simulation because expected counts are small"
    p_value = max(tail(statistic), _SMALLEST)
    favoured = len(chances) - 1 - int(chances[::-1].argmax())
    detectable = _detectable(rng, n, chances, favoured, tail)
    lines = [
        f"{_finding(p_value)} Chi-square is {statistic:,.2f} {how.format(_p(p_value, digits))}.",
        *_another_die(observed, die, chances),
        _reach(n, die.outcomes[favoured], chances[favoured], detectable),
    ]
    if p_value <= max(1000 * slack, _SMALLEST):
        lines[0] += " The p-value is too small to work out, so .p_value is an upper bound."
    if p_value > _LEVEL:
        lines[-1] += " No number of rolls can show that a die is exactly fair."
    if isinstance(counts, RollLog):
        lines += counts._cautions
        if counts.skipped:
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
    rolled = sorted(face for face, count in seen.items() if count)
    if any(face not in die._weights for face in rolled):
        raise _impossible(rolled, die, counts._lines if isinstance(counts, RollLog) else {})
    whole(sum(seen.values()), "the number of rolls", least=1, most=_MAX_ROLLS)
    return [seen.get(face, 0) for face in die.outcomes]


def _impossible(rolled: list[int], die: Die, lines: dict[int, list[int]]) -> ValueError:
    """Name the rolls that the die cannot show, and what may have caused them."""
    strangers = [face for face in rolled if face not in die._weights]
    words = [f"The rolls include {brief(strangers)}, which this die cannot show."]
    if strangers == [0]:
        words.append("If 0 stands for the top face, renumber it.")
    else:
        words.append("Check the die, and that the rolls have no bonus added.")
    top = die.outcomes[-1] if die.outcomes[-1] < 10 else 6
    if all(10 < x < 100 and 0 < x % 10 <= top and x // 10 <= top for x in rolled):
        words.append(
            f"They may be two dice written together, with {rolled[-1]} for "
            f"{rolled[-1] // 10} and {rolled[-1] % 10}. If so, put a space between the digits, "
            "and test the rolls against one such die."
        )
    if found := sorted({(line, face) for face in strangers for line in lines.get(face, [])}):
        places = ", ".join(f"{face} on line {line}" for line, face in found[:10])
        words.append(
            f"The log has {places}{', and more' * (len(found) > 10)}. To leave out a slip of the "
            "pen, put ? in its place and read the file again."
        )
    return ValueError(" ".join(words))


def _curve(freedom: int) -> _Tail:
    from scipy.special import chdtrc

    return lambda statistic: float(chdtrc(freedom, statistic))


def _monte_carlo(rng: np.random.Generator, n: int, chances: Floats) -> _Tail:
    fair = _simulate(rng, n, chances, n * chances, _SIMULATIONS)
    return lambda statistic: (1 + int((fair >= statistic * TIE).sum())) / (1 + _SIMULATIONS)


def _simulate(
    rng: np.random.Generator, n: int, chances: Floats, expected: Floats, trials: int
) -> Floats:
    """Return the statistics of many runs of n rolls, drawn in batches to bound the memory."""
    batches = (rng.multinomial(n, chances, size=1000) for _ in range(trials // 1000))
    return np.concatenate([((x - expected) ** 2 / expected).sum(axis=1) for x in batches])


def _detectable(
    rng: np.random.Generator, n: int, chances: Floats, face: int, tail: _Tail
) -> float | None:
    """Find how likely one face must be, the rest shrinking alike, for the test to have power."""
    # Simulated, as the noncentral chi-square formula is too hopeful when rolls are few.
    always = np.eye(1, len(chances), face)[0]

    def caught(share: float) -> bool:
        loaded = (1 - share) * chances + share * always
        scores = np.sort(_simulate(rng, n, loaded, n * chances, 4000))
        # If this score is significant, so are the four in five that are at least as large.
        return tail(scores[-round(_POWER * len(scores))]) <= _LEVEL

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


def _another_die(observed: list[int], die: Die, chances: Floats) -> list[str]:
    """Suggest a smaller die, if several top faces are missing and luck cannot explain it."""
    last = max(i for i, seen in enumerate(observed) if seen)
    if len(observed[last + 1 :]) < 2 or chances[: last + 1].sum() ** sum(observed) >= 0.001:
        return []
    highest = die.outcomes[last]
    example = f", such as a d{highest}" if highest in (4, 6, 8, 10, 12, 20) else ""
    return [
        f"No roll is above {highest}, though this die goes up to {die.outcomes[-1]}. "
        f"These may be the rolls of another die{example}."
    ]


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
