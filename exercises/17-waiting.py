"""Chapter 17: the answers to its exercises, and its homework."""

from fractions import Fraction
from itertools import combinations, product
from math import exp, factorial, sqrt
from random import Random

import scipy

from dicebook import d
from exercises import Answer, Function, Homework, Part, Problem


def _every_total() -> Fraction:
    """By inclusion-exclusion on the waits: the first of a set of totals takes 1/p throws."""
    chances = [chance for _, chance in (2 @ d(6)).items()]
    sets = (some for size in range(1, 12) for some in combinations(chances, size))
    return sum((Fraction((-1) ** (len(some) + 1)) / sum(some) for some in sets), Fraction(0))


ANSWERS = {
    "17.1": Answer(
        3,
        lambda: scipy.stats.poisson.cdf(1, 2),
        {
            "That is the chance of exactly one.": lambda: scipy.stats.poisson.pmf(1, 2),
            "That is the chance of none.": lambda: scipy.stats.poisson.pmf(0, 2),
            "That is the chance of more than one.": lambda: scipy.stats.poisson.sf(1, 2),
        },
        chance=True,
    ),
    "17.2": Answer(
        4,
        lambda: scipy.stats.nbinom.pmf(7, 3, 1 / 6),
        {
            "The tenth roll must be one of the three sixes.": lambda: scipy.stats.binom.pmf(
                3, 10, 1 / 6
            ),
            "That is for two sixes in nine. The tenth must be a six too.": lambda: (
                scipy.stats.binom.pmf(2, 9, 1 / 6)
            ),
        },
        chance=True,
    ),
    "17.3": Answer(
        0,
        lambda: 6 + 6**2,
        {
            "That is the wait for a six and then a five. Two sixes take longer.": lambda: 6**2,
            "That is the wait for two sixes, whether or not they are in a row.": lambda: 2 * 6,
            "A pair may begin on any roll, not only on every second one.": lambda: 2 * 6**2,
        },
        units=["rolls"],
    ),
    "17.4": Answer(
        4,
        lambda: scipy.stats.poisson.sf(4, 1),
        {
            "That is the binomial. Give the Poisson estimate.": lambda: scipy.stats.binom.sf(
                4, 200, 0.005
            ),
            "Exactly five losses are ruin too.": lambda: scipy.stats.poisson.sf(5, 1),
            "That is for exactly five. More are ruin too.": lambda: scipy.stats.poisson.pmf(5, 1),
        },
        chance=True,
    ),
    "17.5": Answer(
        2,
        # It is the wait for anything but a 2 or a 4, whose length says nothing of how it ends.
        lambda: Fraction(6, 4),
        {
            "The condition does not make it a three-sided die. It favours short games.": lambda: 3,
            "Divide by the chance that every roll is even.": lambda: 3 / 8,
        },
        units=["rolls"],
    ),
    "17.6": Answer(
        2,
        _every_total,
        {
            "The eleven totals are not equally likely.": lambda: sum(11 / k for k in range(1, 12)),
            "That is for all 36 pairs of faces.": lambda: sum(36 / k for k in range(1, 37)),
        },
        units=["throws", "rolls"],
    ),
}


def mean_different(faces: list[int], rolls: int) -> Fraction:
    seen = sum(len(set(record)) for record in product(faces, repeat=rolls))
    return Fraction(seen, len(faces) ** rolls)


FUNCTIONS = {
    "17.9": Function(
        mean_different,
        [([1], 0), ([1], 1), ([1, 1], 2), ([1, 2], 2), ([1, 1, 4], 3), ([1, 2, 2, 3, 3, 4], 5)],
    )
}


def album(rng: Random) -> Problem:
    stickers, missing, packets = rng.randint(20, 90), rng.randint(3, 7), rng.randint(10, 40)
    chances = [Fraction(k, stickers) for k in range(1, missing + 1)]
    return Problem(
        title="The album",
        tools="pencil",
        story=f"An album has places for {stickers} different stickers, and you lack "
        f"{missing}. Each packet holds one sticker, independently and equally likely to "
        "be any of them.",
        numbers=f"{missing} of {stickers}; {packets} packets",
        parts=[
            Part(
                "How many more packets will you need to fill it, on average?",
                sum(1 / p for p in chances),
                1,
                "With k missing, the next gap has p = k/n. Add 1/p over the gaps.",
                mistakes={"every gap like the first": stickers},
            ),
            Part(
                "What is the standard deviation of that number?",
                sqrt(sum((1 - p) / p**2 for p in chances)),
                1,
                "Add (1 − p)/p² over the gaps, and take the root.",
                mistakes={"1 − p left out": sqrt(sum(1 / p**2 for p in chances))},
            ),
            Part(
                f"How many empty places will your next {packets} packets fill, on average?",
                missing * (1 - (1 - 1 / stickers) ** packets),
                3,
                "By indicators: the number missing, times one minus the chance that a "
                "given one never comes.",
                mistakes={"repeats counted": packets * missing / stickers},
            ),
        ],
        in_words="Which of (a), (b) and (c) needed the pieces that you added to be "
        "independent, and why?",
        model_answer="Only (b). Means add whether or not the pieces are independent, as the "
        "indicators in (c) are not. Adding the variances used the independence of the "
        "gaps.",
        rubric=["Names (b) alone.", "Says that means always add."],
    )


def misprints(rng: Random) -> Problem:
    pages, slips, many = rng.randrange(200, 501, 20), rng.randrange(150, 601, 10), rng.randint(2, 4)
    mean = slips / pages
    few = sum(exp(-mean) * mean**k / factorial(k) for k in range(many))
    exactly = exp(-mean) * mean**many / factorial(many)
    return Problem(
        title="The printer's devil",
        tools="pencil",
        story=f"A printer makes {slips} misprints in {pages} pages, on average. Take "
        "the counts on different pages to be independent and Poisson, all with one mean.",
        numbers=f"{slips} in {pages}; {many} or more",
        parts=[
            Part(
                f"What is the chance that a given page has {many} or more?",
                1 - few,
                4,
                "One minus the Poisson chances of fewer, with λ the mean for a page.",
                mistakes={"> for ≥": 1 - few - exactly, "exactly that many": exactly},
            ),
            Part(
                f"How many of {pages} pages have no misprint, on average?",
                pages * exp(-mean),
                1,
                "The number of pages times exp(−λ).",
                mistakes={"the pages with some": pages * (1 - exp(-mean))},
            ),
            Part(
                "What is the chance that two given pages have exactly two between them?",
                exp(-2 * mean) * (2 * mean) ** 2 / 2,
                4,
                "Their total is Poisson with mean 2λ.",
                mistakes={
                    "one on each": (exp(-mean) * mean) ** 2,
                    "λ not doubled": exp(-mean) * mean**2 / 2,
                },
            ),
        ],
        in_words="A proof-reader finds that the counts on the pages have a variance three "
        "times their mean. What does that suggest?",
        model_answer="That the counts are not Poisson with one mean, since that would make "
        "the variance equal to the mean. Misprints come in clumps, or some pages are "
        "harder than others.",
        rubric=[
            "Says that a Poisson's variance equals its mean.",
            "Suggests clumping, or rates that differ.",
        ],
    )


HOMEWORK = [
    Homework(lesson=33, chapters=[17], draw=album),
    Homework(lesson=34, chapters=[17], draw=misprints),
]
