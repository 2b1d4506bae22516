"""Chapter 10: the answers to its exercises, and its homework."""

from fractions import Fraction
from itertools import count
from math import ceil, comb, erfc, log, sqrt
from random import Random
from statistics import NormalDist

from dicebook import binomial
from exercises import Answer, Function, Homework, Part, Problem
from exercises._shared import hits_in, power, table_slack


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
    "10.1": Answer(
        2,
        lambda: (52 - hits_in(100, 40).mean) / sqrt(hits_in(100, 40).variance),
        {"Take the standard deviation from the null chance, 0.4.": lambda: 12 / sqrt(52 * 0.48)},
        units=["standard deviations", "sd", "sigma", "σ"],
    ),
    "10.2": Answer(
        0,
        lambda: next(n for n in count(1) if binomial.interval(n, n)[0] > 0.5),
        {"A two-sided test doubles the tail.": lambda: ceil(log(0.05) / log(0.5))},
        units=["attacks", "hits", "rolls", "in a row"],
        bound="at least",
    ),
    "10.3": Answer(
        2,
        lambda: power(385, 15, null=0.1),
        {"The null chance is 0.1 here, not 0.5.": lambda: binomial.power(385, 0.15)},
        chance=True,
    ),
    "10.4": Answer(
        2,
        lambda: Fraction(9 * 5, 9 * 5 + 1 * 20),
        {
            "That is their share of the false ideas, not of the discoveries.": lambda: 0.05,
            "That is the share of the discoveries that are real.": lambda: 20 / 65,
        },
        chance=True,
    ),
    "10.5": Answer(
        2,
        lambda: _peeking(200),
        {
            "That is the promise for a single look.": lambda: 0.05,
            "The looks are not independent: they share their rolls.": lambda: 1 - 0.95**200,
        },
        chance=True,
    ),
    "10.6": Answer(
        4,
        lambda: 2 * (10 + 1) / 2**10,
        {
            "That is the z test. Count the sequences instead.": lambda: erfc(
                0.4 / 0.025**0.5 / 2**0.5
            ),
            "That is one tail. The test is two-sided.": lambda: 11 / 2**10,
            "Ten hits would be at least as extreme.": lambda: 20 / 2**10,
        },
        chance=True,
    ),
}


def fewest_to_convince(n: int, null: float) -> int:
    high = (k for k in range(n + 1) if k > n * null and binomial.p_value(k, n, null=null) <= 0.05)
    return next(high, n + 1)


FUNCTIONS = {
    "10.8": Function(
        fewest_to_convince,
        [(2, 0.1), (5, 0.5), (6, 0.5), (8, 0.5), (10, 0.3), (41, 0.5), (60, 0.05), (385, 0.5)],
    )
}


def sword(rng: Random) -> Problem:
    faces, attacks, bonus = rng.randint(7, 13), rng.randint(50, 130), rng.randint(2, 3)
    null = Fraction(faces, 20)
    spread = sqrt(attacks * null * (1 - null))
    hits = round(attacks * null + spread * rng.uniform(1, 3))
    p_value = binomial.p_value(hits, attacks, null=null)
    magic = null + Fraction(bonus, 20)
    return Problem(
        title="The pedlar's sword",
        tools="code",
        story=f"With an ordinary sword you hit on {faces} of the d20's faces. A pedlar sells you "
        f"one that he swears is magic. You resolve to test it over {attacks} attacks, and you hit "
        f"{hits} times.",
        numbers=f"{faces} faces, {hits} hits in {attacks}, +{bonus}",
        parts=[
            Part(
                "By the normal approximation, an ordinary sword's hit rate over that many attacks "
                "falls within what margin of its true chance, 95% of the time? Take z = 1.96.",
                1.96 * spread / attacks,
                3,
                "1.96 √(p(1 − p)/n), with the ordinary sword's p.",
                mistakes={
                    "the observed rate's standard error": 1.96
                    * sqrt(hits * (attacks - hits) / attacks**3)
                },
            ),
            Part(
                "What is the p-value of your result, by the exact test of Chapter 10, which "
                "doubles the smaller binomial tail? SciPy's two-sided binomtest is a different "
                "test.",
                p_value,
                4,
                "Twice the binomial chance of that many hits or more with an ordinary sword.",
                mistakes={
                    "one tail": p_value / 2,
                    "> for ≥": binomial.p_value(hits + 1, attacks, null=null),
                },
            ),
            Part(
                "Is it significant at the 5% level?",
                "yes" if p_value <= 0.05 else "no",
                0,
                "Yes if (b), before rounding, is at most 0.05.",
            ),
            Part(
                f"If the sword is really a +{bonus}, what was the power of that test, at "
                "the 5% level?",
                binomial.power(attacks, magic, null=null),
                3,
                "List the counts that the test calls significant, and add their binomial chances "
                "with p raised by 0.05 for each point of bonus.",
                mistakes={"a one-sided test": binomial.power(attacks, magic, null=null, alpha=0.1)},
            ),
        ],
        in_words="The pedlar says that (b) is the chance that the sword is ordinary. Is he right?",
        model_answer="No. It is the chance of so extreme a result given an ordinary sword. The "
        "chance that the sword is ordinary also depends on how often pedlars sell magic ones.",
        rubric=[
            "Says no, and gives the p-value as a chance given an ordinary sword.",
            "Says that the reverse chance needs a prior.",
        ],
    )


def new_button(rng: Random) -> Problem:
    percent, visitors, gain = (
        rng.randrange(20, 61, 5),
        rng.randrange(300, 901, 20),
        rng.randint(2, 4),
    )
    old, new = percent / 100, (percent + gain) / 100
    error = sqrt(old * (1 - old) / visitors)
    clicks = round(visitors * (old + error * rng.uniform(0.8, 2.3)))
    z = (clicks / visitors - old) / error
    rate = NormalDist(new, sqrt(new * (1 - new) / visitors))
    own = sqrt(clicks * (visitors - clicks) / visitors**3)
    return Problem(
        title="The new button",
        tools="pencil",
        story=f"A shop's old button is pressed by {percent}% of visitors. A new one is "
        f"shown to {visitors} independent visitors, and {clicks} press it. Use the "
        "two-sided z test at the 5% level, with z = 1.96 and no continuity correction.",
        numbers=f"{percent}%, {clicks} of {visitors}; {percent + gain}%",
        parts=[
            Part(
                "Find the statistic Z.",
                z,
                2,
                "(k/n − p₀)/√(p₀(1 − p₀)/n).",
                mistakes={"the observed rate's standard error": z * error / own},
            ),
            Part(
                "Find the p-value.",
                2 * NormalDist().cdf(-z),
                3,
                "2(1 − Φ(Z)). A table of Φ may differ by up to 0.003.",
                slack=2 * table_slack(z),
                mistakes={
                    "one tail": NormalDist().cdf(-z),
                    "the observed rate's standard error": 2 * NormalDist().cdf(-z * error / own),
                },
            ),
            Part(
                f"Suppose that the new button's true rate is {percent + gain}%. By the "
                "bell, with the standard error at that rate, what was the chance of a "
                "significantly high result?",
                1 - rate.cdf(old + 1.96 * error),
                3,
                "The line is p₀ + 1.96 √(p₀(1 − p₀)/n). Standardise it by the true rate "
                "and that rate's own standard error, and take the upper tail.",
                slack=table_slack(rate.zscore(old + 1.96 * error)),
                mistakes={
                    "a one-sided test": 1 - rate.cdf(old + 1.645 * error),
                    "the old rate's standard error": NormalDist().cdf((new - old) / error - 1.96),
                },
            ),
        ],
        in_words="The manager says that any result which is not significant shows the "
        "buttons to be equally good. Use (c) to reply.",
        model_answer="It does not. Even a button that is really better would fail to show it "
        "with a chance of about one minus (c). Such a result says that the trial could "
        "not tell, which may only mean that it was too small.",
        rubric=[
            "Rejects the claim.",
            "Uses one minus the power as the chance of missing a real gain.",
        ],
    )


HOMEWORK = [
    Homework(lesson=6, chapters=[9, 10], draw=sword),
    Homework(lesson=22, chapters=[10], draw=new_button),
]
