"""Answers for Chapters 9 to 12."""

from fractions import Fraction
from itertools import count
from math import ceil, comb, log, sqrt

from .. import binomial, fairness
from ..die import Die
from .answer import Answer

_PEAS = [315, 101, 108, 32]


def _hits(n: int, percent: int) -> Die:
    return n @ Die({1: percent, 0: 100 - percent})


def _pearson(counts: list[int], weights: list[int]) -> float:
    """The chi-square statistic, in its form as a sum of O^2 / E less the number of rolls."""
    scale = sum(counts) / sum(weights)
    return sum(o * o / (scale * w) for o, w in zip(counts, weights, strict=True)) - sum(counts)


def _streak(length: int, n: int, miss: float) -> float:
    """The chance of a run of misses, by where the first such run ends."""
    by = [0.0] * length + [miss**length]
    for last in range(length + 1, n + 1):
        by.append(by[-1] + (1 - by[last - length - 1]) * (1 - miss) * miss**length)
    return by[n]


def _power(n: int, percent: int, null: float) -> float:
    hits = _hits(n, percent).items()
    return sum(float(p) for k, p in hits if binomial.p_value(k, n, null=null) <= 0.05)


def _reformed(gain: int) -> Fraction:
    evening = _hits(41, 50)
    return sum(evening.p(k) * evening.at_least(k + gain) for k in range(15)) / evening.at_most(14)


def _peeking(looks: int) -> float:
    """The chance that a fair coin is ever significant, by counting the paths that never are."""
    paths = [1]
    for n in range(1, looks + 1):
        paths = [a + b for a, b in zip([0, *paths], [*paths, 0], strict=True)]
        k, tail = 0, 1
        while 40 * tail <= 2**n:
            paths[k] = paths[n - k] = 0
            k += 1
            tail += comb(n, k)
    return 1 - sum(paths) / (1 << looks)


ANSWERS = {
    "9.1": Answer(
        4,
        lambda: _hits(5, 60).p(3),
        {
            "That is one order of hits and misses. Count them all.": lambda: 0.6**3 * 0.4**2,
            "That is three or more hits, not exactly three.": lambda: _hits(5, 60).at_least(3),
        },
    ),
    "9.2": Answer(
        3,
        lambda: _hits(41, 5).p(0),
        {"That is the chance of at least one 20.": lambda: _hits(41, 5).at_least(1)},
    ),
    "9.3": Answer(
        3,
        lambda: _streak(7, 1000, 0.35),
        {
            "That is a run of hits. A miss has the other chance.": lambda: _streak(7, 1000, 0.65),
            "Adding over starting places counts long runs repeatedly.": lambda: 994 * 0.35**7,
            "Overlapping runs are not independent.": lambda: 1 - (1 - 0.35**7) ** 994,
        },
    ),
    "9.4": Answer(
        2,
        lambda: _hits(15, 50).at_least(10) / _hits(45, 50).at_least(28),
        {
            "Exactly 60% is not more than 60%.": lambda: (
                _hits(15, 50).at_least(9) / _hits(45, 50).at_least(27)
            ),
            "The same percentage is not equally likely in both wards.": lambda: 1,
        },
    ),
    "9.5": Answer(
        3,
        lambda: _reformed(1),
        {
            "A tie is not an improvement.": lambda: _reformed(0),
            "The bad night may have had fewer than 14 hits.": lambda: _hits(41, 50).at_least(15),
        },
    ),
    "10.1": Answer(
        2,
        lambda: (52 - _hits(100, 40).mean) / sqrt(_hits(100, 40).variance),
        {"Take the standard deviation from the null chance, 0.4.": lambda: 12 / sqrt(52 * 0.48)},
    ),
    "10.2": Answer(
        0,
        lambda: next(n for n in count(1) if binomial.interval(n, n)[0] > 0.5),
        {"A two-sided test doubles the tail.": lambda: ceil(log(0.05) / log(0.5))},
    ),
    "10.3": Answer(
        2,
        lambda: _power(385, 15, null=0.1),
        {"The null chance is 0.1 here, not 0.5.": lambda: binomial.power(385, 0.15)},
    ),
    "10.4": Answer(
        2,
        lambda: Fraction(9 * 5, 9 * 5 + 1 * 20),
        {
            "That is their share of the false ideas, not of the discoveries.": lambda: 0.05,
            "That is the share of the discoveries that are real.": lambda: 20 / 65,
        },
    ),
    "10.5": Answer(
        2,
        lambda: _peeking(200),
        {
            "That is the promise for a single look.": lambda: 0.05,
            "The looks are not independent: they share their rolls.": lambda: 1 - 0.95**200,
        },
    ),
    "11.1": Answer(
        3,
        lambda: binomial.interval(0, 18, confidence=0.99)[1],
        {
            "Each tail gets half of the 1%.": lambda: binomial.interval(0, 18, confidence=0.98)[1],
            "That is the 95% limit.": lambda: binomial.interval(0, 18)[1],
        },
    ),
    "11.2": Answer(
        3,
        lambda: binomial.interval(7, 60)[0],
        {
            "That is Wald's limit.": lambda: binomial.interval(7, 60, method="wald")[0],
            "That is Wilson's limit.": lambda: binomial.interval(7, 60, method="wilson")[0],
        },
    ),
    "11.4": Answer(
        0,
        lambda: next(n for n in count(3600) if binomial.interval(0, n)[1] < 0.001),
        {"Each tail gets half of the 5%.": lambda: ceil(log(0.05) / log(0.999))},
    ),
    "11.5": Answer(
        4,
        lambda: binomial.interval(38, 38, method="wilson")[0],
        {
            "That is the Clopper-Pearson limit.": lambda: binomial.interval(38, 38)[0],
            "That is the upper limit.": lambda: binomial.interval(38, 38, method="wilson")[1],
        },
    ),
    "12.1": Answer(
        1,
        lambda: _pearson([6, 14, 12, 8], [1] * 4),
        {
            "Divide each square by its expected count.": lambda: 16 + 16 + 4 + 4,
            "Divide by the expected counts, not the observed ones.": lambda: (
                16 / 6 + 16 / 14 + 4 / 12 + 4 / 8
            ),
        },
    ),
    "12.2": Answer(
        1,
        lambda: _pearson([6] * 5 + [5] * 14 + [0], [1] * 20),
        {
            "The face that never came up counts too.": lambda: 5 * (6 - 5) ** 2 / 5,
            "The die has twenty faces, though you saw only nineteen.": lambda: _pearson(
                [6] * 5 + [5] * 14, [1] * 19
            ),
        },
    ),
    "12.4": Answer(
        2,
        lambda: fairness.assess(dict(enumerate(_PEAS)), Die({0: 9, 1: 3, 2: 3, 3: 1})).p_value,
        {"That is the statistic. Now find its p-value.": lambda: _pearson(_PEAS, [9, 3, 3, 1])},
    ),
    "12.5": Answer(
        2,
        lambda: _power(2000, 6, null=0.05),
        {"The null chance is 0.05 here, not 0.5.": lambda: binomial.power(2000, 0.06)},
    ),
}
