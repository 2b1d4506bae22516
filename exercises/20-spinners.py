"""Chapter 20: the answers to its exercises, and its homework."""

from fractions import Fraction
from math import e, exp, log
from random import Random

import scipy

from exercises import Answer, Function, Homework, Part, Problem

ANSWERS = {
    "20.1": Answer(
        2,
        lambda: scipy.stats.powerlaw(3, scale=2).mean(),
        {
            "That is c. Go on to the mean.": lambda: 3 / 8,
            "The density is not flat, so the mean is not in the middle.": lambda: 1,
            "You have left out c.": lambda: 4,
        },
    ),
    "20.2": Answer(
        3,
        lambda: scipy.stats.beta(2, 1).mean(),
        {
            "That is the mean of the lower spin.": lambda: 1 / 3,
            "That is the median.": lambda: 0.5**0.5,
            "Differentiate first: x squared is not the density.": lambda: 1 / 4,
        },
    ),
    "20.3": Answer(
        4,
        # The difference of two spins has a triangular density.
        lambda: 1 - 2 * scipy.stats.triang(0.5, loc=-1, scale=2).sf(0.25),
        {
            "That is the chance that they miss.": lambda: 9 / 16,
            "Near noon and near one o'clock, the window is cut short.": lambda: 1 / 2,
            "Either friend may be the first to arrive.": lambda: 7 / 32,
        },
        chance=True,
    ),
    "20.4": Answer(
        2,
        lambda: 1 / (Fraction(1, 3) + Fraction(1, 6)),
        {
            "The better pump is sometimes the first to fail.": lambda: 3,
            "That is the rate. The mean is one over it.": lambda: 1 / 2,
            "That is the mean time until both have failed.": lambda: 7,
        },
        units=["years"],
    ),
    "20.5": Answer(
        3,
        lambda: 1 + sum(scipy.stats.irwinhall(k).cdf(2) for k in range(1, 25)),
        {
            "The second unit starts with the overshoot from the first.": lambda: 2 * e,
            "The formula for a sum of spins holds only up to a total of 1.": lambda: e**2,
            "The last spin overshoots, so some of it is wasted.": lambda: 4,
        },
        units=["spins"],
    ),
    "20.8": Answer(
        2,
        lambda: scipy.stats.expon(scale=1 / 3).moment(2) * 3,
        {
            "That is the mean of all the gaps. You are likelier to meet a long one.": lambda: 1 / 3,
            "Give it in minutes.": lambda: 40,
        },
        units=["minutes", "mins", "of a minute"],
    ),
}


def struck_by(rate: float, k: int, time: float) -> float:
    return float(scipy.stats.gamma(k, scale=1 / rate).cdf(time))


FUNCTIONS = {
    "20.9": Function(
        struck_by, [(1, 1, 0), (1, 1, 1), (2, 1, 1), (1, 2, 1), (0.5, 2, 3), (3, 5, 2)]
    )
}


def javelin(rng: Random) -> Problem:
    longest, start = rng.randint(8, 30), rng.randint(1, 15)
    line = rng.randint(2, longest - 2)

    def area(power: int, end: int) -> Fraction:
        return Fraction(start * end ** (power + 1), power + 1) + Fraction(
            end ** (power + 2), power + 2
        )

    whole = area(0, longest)
    return Problem(
        title="The javelin",
        tools="pencil",
        story=f"A goblin throws a javelin X metres. The density of X is c({start} + x) "
        f"for x from 0 to {longest}, and zero elsewhere, where c is a constant.",
        numbers=f"{start} + x up to {longest}; {line}",
        parts=[
            Part(
                f"What is the chance that X is more than {line}?",
                1 - area(0, line) / whole,
                4,
                "Find c from a total area of 1. Then integrate from the line to the end.",
                mistakes={"the other tail": area(0, line) / whole},
            ),
            Part(
                "What is the mean of X?",
                area(1, longest) / whole,
                3,
                "The integral of x f(x).",
                mistakes={"the middle": longest / 2},
            ),
            Part(
                f"He wins X² coins, not rounded. What is the density of his prize at {line**2}?",
                (start + line) / whole / (2 * line),
                6,
                "P(X² ≤ y) = P(X ≤ √y). Its slope is f(√y)/(2√y).",
                mistakes={"the slope of √y left out": (start + line) / whole},
            ),
        ],
        in_words="Is (c) the chance that he wins exactly that prize? If not, what does it "
        "tell you?",
        model_answer="No, that chance is zero. It is chance per coin near that value: times "
        "the length of a short range there, it gives the chance of the range.",
        rubric=[
            "Says that a single value has chance zero.",
            "Reads the density as chance per unit.",
        ],
    )


def meteors(rng: Random) -> Problem:
    hourly, minutes, percent = rng.randint(6, 24), rng.randint(4, 15), rng.randint(5, 95)
    mean = hourly * minutes / 60
    return Problem(
        title="Shooting stars",
        tools="pencil",
        story=f"Shooting stars come as a Poisson process, at {hourly} an hour. You begin to watch.",
        numbers=f"{hourly} an hour; {minutes} minutes; chance {percent}/100",
        parts=[
            Part(
                f"What is the chance that you wait more than {minutes} minutes for the first?",
                exp(-mean),
                4,
                "exp(−λt), with the rate and the time in the same units.",
                mistakes={"the other tail": 1 - exp(-mean)},
            ),
            Part(
                "What is the chance that the third has come within that time?",
                1 - exp(-mean) * (1 + mean + mean**2 / 2),
                4,
                "One minus the Poisson chances of 0, 1 and 2.",
                mistakes={"exactly three": exp(-mean) * mean**3 / 6},
            ),
            Part(
                "Find the time, in minutes, by which the first has come with chance "
                f"{percent}/100.",
                -log(1 - percent / 100) * 60 / hourly,
                2,
                "Solve 1 − exp(−λx) = that chance.",
                mistakes={"the other tail": -log(percent / 100) * 60 / hourly},
            ),
        ],
        in_words="A friend joins you after a long wait with no star, and says that one "
        "must be due. Is she right?",
        model_answer="No. The exponential wait has no memory: given that it has lasted so "
        "far, what is left has the same distribution as at the start.",
        rubric=["Says no.", "Says that the remaining wait has the same distribution."],
    )


HOMEWORK = [
    Homework(lesson=39, chapters=[20], draw=javelin),
    Homework(lesson=40, chapters=[20], draw=meteors),
]
