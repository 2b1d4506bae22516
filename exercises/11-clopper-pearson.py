"""Chapter 11: the answers to its exercises, and its homework."""

from itertools import count
from math import ceil, comb, floor, log, sqrt
from random import Random

from dicebook import binomial
from exercises import Answer, Function, Homework, Part, Problem

ANSWERS = {
    "11.1": Answer(
        3,
        lambda: binomial.interval(0, 18, confidence=0.99)[1],
        {
            "Each tail gets half of the 1%.": lambda: binomial.interval(0, 18, confidence=0.98)[1],
            "That is the 95% limit.": lambda: binomial.interval(0, 18)[1],
        },
        chance=True,
        bound="at most",
    ),
    "11.2": Answer(
        3,
        lambda: binomial.interval(7, 60)[0],
        {
            "That is Wald's limit.": lambda: binomial.interval(7, 60, method="wald")[0],
            "That is Wilson's limit.": lambda: binomial.interval(7, 60, method="wilson")[0],
        },
        chance=True,
        bound="at least",
    ),
    "11.4": Answer(
        0,
        lambda: next(n for n in count(3600) if binomial.interval(0, n)[1] < 0.001),
        {"Each tail gets half of the 5%.": lambda: ceil(log(0.05) / log(0.999))},
        units=["tests", "times", "trials"],
        bound="at least",
    ),
    "11.5": Answer(
        4,
        lambda: binomial.interval(38, 38, method="wilson")[0],
        {
            "That is the Clopper-Pearson limit.": lambda: binomial.interval(38, 38)[0],
            "That is the upper limit.": lambda: binomial.interval(38, 38, method="wilson")[1],
        },
        chance=True,
        bound="at least",
    ),
    "11.6": Answer(
        3,
        lambda: 0.24 - 1.96 * (0.24 * 0.76 / 50) ** 0.5,
        {
            "Go down by 1.96 standard errors, not by one.": lambda: (
                0.24 - (0.24 * 0.76 / 50) ** 0.5
            ),
            "That is the upper end.": lambda: binomial.interval(12, 50, method="wald")[1],
        },
        chance=True,
        bound="at least",
    ),
}


def upper_limit(k: int, n: int) -> float:
    return float(binomial.interval(k, n)[1])


FUNCTIONS = {
    "11.8": Function(upper_limit, [(0, 1), (1, 1), (0, 2), (1, 2), (1, 8), (20, 40), (15, 148)])
}


def rare_crit(rng: Random) -> Problem:
    hits, rolls, percent = rng.randint(2, 6), rng.randint(30, 120), rng.randint(3, 8)
    z, truth = 1.96, percent / 100

    def margin(k: int) -> float:
        return z * sqrt(k * (rolls - k) / rolls**3)

    wilson = (hits + z * z / 2 + z * sqrt(hits * (1 - hits / rolls) + z * z / 4)) / (rolls + z * z)
    covering = [k for k in range(rolls + 1) if abs(k / rolls - truth) <= margin(k)]
    return Problem(
        title="A rare event",
        tools="pencil, then code",
        story=f"A magic sword has burst into flame on {hits} of {rolls} independent "
        "swings. You want a 95% interval for its chance. Take z = 1.96.",
        numbers=f"{hits} of {rolls}; {percent}%",
        parts=[
            Part(
                "Find the upper end of the Wald interval.",
                hits / rolls + margin(hits),
                4,
                "Y + z√(Y(1 − Y)/n), where Y = k/n.",
                mistakes={"1 − Y left out": (hits + z * sqrt(hits)) / rolls},
            ),
            Part(
                "Find the upper end of the Wilson interval.",
                wilson,
                4,
                "The larger root of (Y − p)² = z²p(1 − p)/n.",
                mistakes={"Wald's end": hits / rolls + margin(hits)},
            ),
            Part(
                f"If the true chance is {percent}%, how likely is a Wald interval from "
                f"{rolls} swings to contain it?",
                sum(comb(rolls, k) * truth**k * (1 - truth) ** (rolls - k) for k in covering),
                3,
                "Add the binomial chances of the counts whose intervals contain it.",
                mistakes={"the promised level": 0.95},
            ),
        ],
        in_words="What does the Wald interval say after no flames at all, and what is "
        "wrong with it?",
        model_answer="It is the single point zero. It takes its standard error from the "
        "observed rate, and so claims certainty that the event is impossible, when a "
        "small chance could easily have given no flames.",
        rubric=[
            "Says that it has no width.",
            "Blames the standard error's use of the observed rate.",
        ],
    )


def parachutes(rng: Random) -> Problem:
    tests, level, rare = (
        rng.randint(40, 300),
        rng.choice([90, 95, 99]),
        rng.randrange(400, 2001, 100),
    )
    alpha = 1 - level / 100
    enough = log(alpha) / log(1 - 1 / rare)
    return Problem(
        title="No failures so far",
        tools="pencil",
        story=f"A new kind of parachute has opened in all of {tests} independent tests. "
        "Its maker wants an exact upper limit for the chance of failure, at the "
        f"{level}% level. It is to be one-sided, with the whole of the remaining "
        f"{100 - level}% in one tail.",
        numbers=f"{tests} tests, {level}%, 1 in {rare:,}",
        parts=[
            Part(
                "Find that limit.",
                1 - alpha ** (1 / tests),
                4,
                "Solve (1 − p)ⁿ = α, where α is one minus the level.",
                mistakes={
                    "two tails": 1 - (alpha / 2) ** (1 / tests),
                    "the rule of three, which is not exact": -log(alpha) / tests,
                },
            ),
            Part(
                "What is the fewest tests, all successful, that would bring the limit "
                f"down to 1/{rare} or less?",
                ceil(enough),
                0,
                "log α / log(1 − p), rounded up.",
                mistakes={"rounded down": floor(enough)},
            ),
            Part(
                f"If the chance of failure really is 1/{rare}, how likely was the clean "
                f"record in {tests} tests?",
                (1 - 1 / rare) ** tests,
                3,
                "(1 − p)ⁿ.",
                mistakes={"chances added": 1 - tests / rare},
            ),
        ],
        in_words="An advertisement says that the level is the probability that the chance "
        "of failure is below (a). What does the level really describe?",
        model_answer="The method. Whatever the true chance, limits made in this way lie above "
        "it at least that often, over repeated sets of tests. A probability for this "
        "parachute's chance would need a prior.",
        rubric=[
            "Says that it is how often the method succeeds.",
            "Says that the true chance is fixed, or that the advertisement's reading "
            "needs a prior.",
        ],
    )


HOMEWORK = [
    Homework(lesson=23, chapters=[11], draw=rare_crit),
    Homework(lesson=24, chapters=[11], draw=parachutes),
]
