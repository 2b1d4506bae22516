"""Chapter 12: the answers to its exercises, and its homework."""

from collections import Counter
from math import exp
from random import Random

from dicebook import Die, binomial, fairness
from exercises import Answer, Function, Homework, Part, Problem
from exercises._shared import power, slack_for

_PEAS = [315, 101, 108, 32]


def _pearson(counts: list[int], weights: list[int]) -> float:
    """The chi-square statistic, in its form as a sum of O^2 / E less the number of rolls."""
    scale = sum(counts) / sum(weights)
    return sum(o * o / (scale * w) for o, w in zip(counts, weights, strict=True)) - sum(counts)


ANSWERS = {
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
        chance=True,
    ),
    "12.5": Answer(
        2,
        lambda: power(2000, 6, null=0.05),
        {"The null chance is 0.05 here, not 0.5.": lambda: binomial.power(2000, 0.06)},
        chance=True,
    ),
    "12.6": Answer(
        1,
        lambda: fairness.assess({0: 24, 1: 18, 2: 30}, Die({0: 15, 1: 6, 2: 15})).statistic,
        {
            "The three classes are not equally likely.": lambda: (0 + 36 + 36) / 24,
            "Divide by the expected counts, not the observed ones.": lambda: 36 / 24 + 36 / 18,
        },
    ),
}


def score_rolls(rolls: list[int], sides: int) -> float:
    squares = sum(count**2 for count in Counter(rolls).values())
    return sides * squares / len(rolls) - len(rolls)


FUNCTIONS = {
    "12.8": Function(
        score_rolls,
        [
            ([1, 2], 2),
            ([1, 1], 2),
            ([1, 2, 2], 2),
            ([1, 1, 2], 4),
            ([3, 3, 4, 2], 4),
            ([6, 1, 6, 3, 2, 6, 5, 6, 4, 1], 6),
        ],
    )
}


def innkeeper(rng: Random) -> Problem:
    from scipy.special import chdtrc  # the area above x, given the degrees of freedom
    from scipy.stats import chisquare

    rolls = rng.choice([120, 180, 240])
    # Some students get a die that is nearly fair, and some a loaded one.
    thrown = rng.choices(range(1, 7), [1, 1, 1, 1, 1, rng.uniform(1, 1.5)], k=rolls)
    counts = {face: thrown.count(face) for face in range(1, 7)}
    low, high = binomial.interval(counts[6], rolls)
    result = chisquare(list(counts.values()))  # fairness.assess would also simulate its power
    tally = ", ".join(map(str, counts.values()))
    wald = binomial.interval(counts[6], rolls, method="wald")
    wilson = binomial.interval(counts[6], rolls, method="wilson")
    return Problem(
        title="The innkeeper's die",
        tools="code",
        story="Rumour has it that the innkeeper's die favours the six. You borrow it and roll it "
        f"{rolls} times. The faces 1 to 6, in that order, come up {tally} times.",
        numbers=tally,
        parts=[
            Part(
                "Find the lower end of the 95% Clopper-Pearson interval for the chance of a six.",
                low,
                3,
                "The p at which k or more sixes in n have chance 0.025, which is the 0.025 "
                "quantile of Beta(k, n − k + 1).",
                mistakes={"Wald's end": wald[0], "Wilson's end": wilson[0]},
            ),
            Part(
                "Find its upper end.",
                high,
                3,
                "The p at which k or fewer have chance 0.025, which is the 0.975 quantile of "
                "Beta(k + 1, n − k).",
                mistakes={"Wald's end": wald[1], "Wilson's end": wilson[1]},
            ),
            Part(
                "Find the chi-square statistic that compares all six counts with a fair die.",
                result.statistic,
                2,
                "Add (observed − expected)²/expected over the six faces, with n/6 expected.",
                mistakes={
                    "divided by the observed counts": sum(
                        (n - rolls / 6) ** 2 / n for n in counts.values()
                    )
                },
            ),
            Part(
                "Find its p-value, from the chi-square curve.",
                result.pvalue,
                3,
                "The area above (c) under the chi-square curve with 5 degrees of freedom.",
                slack=slack_for(result.pvalue, chdtrc(5, round(result.statistic, 2)), places=3),
                mistakes={"6 degrees of freedom": chdtrc(6, result.statistic)},
            ),
        ],
        in_words="Suppose that there had been no rumour, and you had picked whichever face came up "
        "most. Why would that face's interval mislead you?",
        model_answer="Picking the most extreme of six faces gives luck six tries, so a fair die "
        "would be ruled out far more often than 5% of the time. The chi-square test allows for "
        "all six at once.",
        rubric=[
            "Says that choosing the extreme face gives luck several tries.",
            "Says that false alarms would exceed 5%.",
        ],
    )


def treasure(rng: Random) -> Problem:
    chests, games = rng.choice([100, 150, 200, 300]), rng.randint(5, 20)
    gem, gold = rng.randint(1, 2), rng.randint(3, 4)
    tenths = [gem, gold, 10 - gem - gold]
    opened = rng.choices(range(3), [gem * rng.uniform(0.6, 1), *tenths[1:]], k=chests)
    counts = [opened.count(kind) for kind in range(3)]
    expected = [chests * share / 10 for share in tenths]
    cells = list(zip(counts, expected, strict=True))
    score = sum((seen - due) ** 2 / due for seen, due in cells)
    return Problem(
        title="The treasure chests",
        tools="pencil",
        story="A game's makers say that each chest, independently, holds a gem with "
        f"chance {gem}/10, gold with chance {gold}/10, and otherwise nothing. You open "
        f"{chests}, and find {counts[0]} gems, {counts[1]} with gold and {counts[2]} "
        "empty.",
        numbers=f"{gem} and {gold} in 10; {counts[0]}, {counts[1]}, {counts[2]}; {games} games",
        parts=[
            Part(
                "Find the chi-square statistic.",
                score,
                2,
                "Add (observed − expected)²/expected over the three kinds.",
                mistakes={
                    "divided by the observed counts": sum(
                        (seen - due) ** 2 / seen for seen, due in cells if seen
                    )
                },
            ),
            Part(
                "Find its p-value. On two degrees of freedom, the area above x is exp(−x/2).",
                exp(-score / 2),
                3,
                "exp(−(a)/2).",
                slack=slack_for(exp(-score / 2), exp(-round(score, 2) / 2), places=3),
                mistakes={"the area below": 1 - exp(-score / 2)},
            ),
            Part(
                f"A reviewer tests {games} honest games independently, each with a 5% "
                "chance of a false alarm. What is the chance that she accuses at least one?",
                1 - 0.95**games,
                3,
                "One minus 0.95 to the power of the number of games.",
                mistakes={"chances added": 0.05 * games},
            ),
        ],
        in_words="How should she test each game, to keep the chance in (c) to 5% or less? "
        "What does that cost?",
        model_answer="At 5% divided by the number of games, which is Bonferroni's correction. "
        "The stricter line costs power, so a dishonest game is more easily missed.",
        rubric=["Divides the level by the number of tests.", "Says that power is lost."],
    )


HOMEWORK = [
    Homework(lesson=7, chapters=[11, 12], draw=innkeeper),
    Homework(lesson=25, chapters=[12], draw=treasure),
]
