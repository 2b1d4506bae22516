"""Chapter 7: the answers to its exercises, and its homework."""

from fractions import Fraction
from math import ceil, log, sqrt
from random import Random
from statistics import NormalDist

from dicebook import Die, Race, binomial, d, dragon, mixture, recursion
from exercises import Answer, Function, Homework, Part, Problem
from exercises._shared import table_slack


def _bell_tail(total: Die, edge: float) -> float:
    return 1 - NormalDist(float(total.mean), sqrt(total.variance)).cdf(edge)


def _bell_mixture(edge: float) -> float:
    mean, spread = float(dragon().die.mean), sqrt(dragon().die.variance)
    tails = {n: 1 - NormalDist(n * mean, spread * sqrt(n)).cdf(edge) for n in range(1, 400)}
    return sum(0.05 * 0.95**n * tail for n, tail in tails.items())


ANSWERS = {
    "7.1": Answer(
        3,
        lambda: _bell_tail(8 @ d(6), 34.5),
        {
            "That is the area to the left. You want the other tail.": lambda: NormalDist(
                28, (8 * 35 / 12) ** 0.5
            ).cdf(34.5),
            "You have left out the continuity correction.": lambda: _bell_tail(8 @ d(6), 35),
            "The correction went the wrong way: 35 counts.": lambda: _bell_tail(8 @ d(6), 35.5),
            "That is the exact chance. Use the curve.": lambda: (8 @ d(6)).at_least(35),
        },
        chance=True,
    ),
    "7.2": Answer(
        4,
        lambda: _bell_mixture(250),
        {"That still has the correction in it.": lambda: _bell_mixture(249.5)},
        chance=True,
    ),
    "7.3": Answer(
        3,
        lambda: _bell_tail(20 @ (10 * d(6)), 745),
        {"These bars are ten units wide, not one.": lambda: _bell_tail(20 @ (10 * d(6)), 740.5)},
        chance=True,
    ),
    "7.4": Answer(
        4,
        lambda: binomial.p_value(5, 200, null=0.005) / 2,
        {
            "That is the normal estimate. Now find the exact chance.": lambda: _bell_tail(
                200 @ Die({0: 199, 1: 1}), 4.5
            ),
            "Four losses can still be paid.": lambda: binomial.p_value(4, 200, null=0.005) / 2,
        },
        chance=True,
    ),
    "7.6": Answer(
        3,
        lambda: NormalDist().cdf(1.2) - NormalDist().cdf(-0.6),
        {
            "44 is below the mean, so its z is negative.": lambda: (
                NormalDist().cdf(1.2) - NormalDist().cdf(0.6)
            ),
            "Standardise with the standard deviation, not the variance.": lambda: (
                NormalDist().cdf(0.12) - NormalDist().cdf(-0.06)
            ),
        },
        chance=True,
    ),
}


def bell_between(count: int, sides: int, low: int, high: int) -> float:
    total = count @ d(sides)
    curve = NormalDist(float(total.mean), float(total.variance) ** 0.5)
    return curve.cdf(high + 0.5) - curve.cdf(low - 0.5)


FUNCTIONS = {
    "7.8": Function(
        bell_between,
        [
            (2, 4, 4, 6),
            (3, 6, 10, 12),
            (2, 6, 7, 7),
            (3, 6, 13, 18),
            (8, 6, 20, 34),
            (10, 20, 90, 130),
        ],
    )
}


def rover(rng: Random) -> Problem:
    lifetime, sides = rng.randrange(15, 61, 5), rng.choice([4, 6, 8, 10, 12])
    days = rng.randint(12, 30)
    mean, variance = days * d(sides).mean, days * d(sides).variance
    crater = int(mean) + rng.randint(2, sides + 2)
    far = 1000 * rng.randint(10, 40)
    death = Fraction(1, lifetime)
    arrives = mixture.win_chance(Race(d(sides), target=crater, death=death))
    bell = NormalDist(float(mean), sqrt(variance))
    exponent = recursion.log10_win_chance(Race(d(sides), target=far, death=death))
    return Problem(
        title="The rover",
        tools="code",
        story=f"Each morning a rover on Mars breaks down for good with chance 1/{lifetime}. If it "
        f"does not, it drives a whole number of kilometres from 1 to {sides} that day, all equally "
        f"likely. Days are independent. A crater lies {crater} km ahead.",
        numbers=f"1/{lifetime}, 1 to {sides} km; {crater} km, {days} days, {far:,} km",
        parts=[
            Part(
                "Use the geometric mixture to find the chance that the rover gets as far as the "
                "crater.",
                arrives,
                4,
                "Add (1 − p)ⁿ p P(Sₙ ≥ T) over n, where p is the chance of a breakdown, until "
                "(1 − p)ⁿ is negligible.",
                mistakes={"the first morning taken as safe": arrives / (1 - death)},
            ),
            Part(
                f"Suppose that it lasts for {days} days of driving. Use the normal curve, with the "
                "continuity correction, to estimate the chance that it has got that far by then.",
                1 - bell.cdf(crater - 0.5),
                3,
                "1 − Φ((T − ½ − nμ)/(σ√n)), where a die with s sides has μ = (s + 1)/2 and "
                "σ² = (s² − 1)/12. A table of Φ may differ by up to 0.002.",
                slack=table_slack(bell.zscore(crater - 0.5)),
                mistakes={"no continuity correction": 1 - bell.cdf(crater)},
            ),
            Part(
                "Optional, for those who have read Chapter 8. What is the base-10 logarithm of "
                f"the chance that it ever covers {far:,} km?",
                exponent,
                1,
                "Find r > 1 with (1 − p)(r + r² + … + rˢ)/s = 1, and C = W(T) rᵀ from a T of a few "
                "hundred. The answer is log C − T log r.",
                marks=0,
                mistakes={"the natural logarithm": exponent * log(10)},
            ),
        ],
        in_words="Suppose that the crater were 10,000 km ahead. Would it be good enough to stop "
        "the mixture's sum at an absolute error of one in a million?",
        model_answer="No. The whole answer is far below one in a million, and lies in the terms "
        "that were dropped. The tolerance must be relative to the answer.",
        rubric=[
            "Says no, because the answer is smaller than the error allowed.",
            "Asks for a relative tolerance.",
        ],
    )


def caterer(rng: Random) -> Problem:
    guests, none, one = rng.randrange(60, 201, 5), rng.randint(2, 4), rng.randint(2, 4)
    eats = Die({0: none, 1: one, 2: 10 - none - one})
    mean, spread = float(guests * eats.mean), sqrt(guests * eats.variance)
    pies = round(mean + spread * rng.uniform(0.3, 1.8))
    bell, carried = NormalDist(mean, spread), round(spread, 2)
    enough = ceil(mean + 1.645 * spread - 0.5)
    return Problem(
        title="Enough pies",
        tools="pencil",
        story=f"Each of {guests} guests, independently, wants no pie with chance "
        f"{none}/10, one with chance {one}/10, and otherwise two. The cook has made "
        f"{pies}. Use the normal curve, with the continuity correction.",
        numbers=f"{guests} guests; {none} and {one} in 10; {pies} pies",
        parts=[
            Part(
                "What is the standard deviation of the number of pies wanted?",
                spread,
                2,
                "σ√n, with σ² from one guest's mean square.",
                mistakes={"the mean not taken off": sqrt(guests * (eats.variance + eats.mean**2))},
            ),
            Part(
                "Estimate the chance that more are wanted than he has made.",
                1 - bell.cdf(pies + 0.5),
                3,
                "1 − Φ((pies + ½ − nμ)/(σ√n)). A table of Φ may differ by up to 0.002.",
                slack=table_slack(bell.zscore(pies + 0.5), (pies + 0.5 - mean) / carried),
                mistakes={"no continuity correction": 1 - bell.cdf(pies)},
            ),
            Part(
                "By the same estimate, what is the fewest pies that are enough 95% of "
                "the time? Take z = 1.645.",
                enough,
                0,
                "nμ + 1.645 σ√n − ½, rounded up.",
                slack=abs(ceil(mean + 1.645 * carried - 0.5) - enough),
                mistakes={"no continuity correction": ceil(mean + 1.645 * spread)},
            ),
        ],
        in_words="The guests turn out to come in families, who tend to eat alike. Is the "
        "true chance of running out likely to be above or below (b), and why?",
        model_answer="Above. Appetites that go together cancel less, so the total varies more "
        "than the sum of the variances says, and more of it lies beyond the supply.",
        rubric=["Says above.", "Explains that the dependence widens the spread."],
    )


HOMEWORK = [
    Homework(lesson=5, chapters=[6, 7], draw=rover),
    Homework(lesson=17, chapters=[7], draw=caterer),
]
