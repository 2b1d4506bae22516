"""Chapter 9: the answers to its exercises, and its homework."""

from fractions import Fraction
from math import sqrt
from random import Random

from dicebook import Die
from exercises import Answer, Function, Homework, Part, Problem
from exercises._shared import hits_in, slack_for


def _streak(length: int, n: int, miss: float) -> float:
    """The chance of a run of misses, by where the first such run ends."""
    by = [0.0] * length + [miss**length]
    for last in range(length + 1, n + 1):
        by.append(by[-1] + (1 - by[last - length - 1]) * (1 - miss) * miss**length)
    return by[n]


def _reformed(gain: int) -> Fraction:
    evening = hits_in(41, 50)
    return sum(evening.p(k) * evening.at_least(k + gain) for k in range(15)) / evening.at_most(14)


ANSWERS = {
    "9.1": Answer(
        4,
        lambda: hits_in(5, 60).p(3),
        {
            "That is one order of hits and misses. Count them all.": lambda: 0.6**3 * 0.4**2,
            "That is three or more hits, not exactly three.": lambda: hits_in(5, 60).at_least(3),
        },
        chance=True,
    ),
    "9.2": Answer(
        3,
        lambda: hits_in(41, 5).p(0),
        {"That is the chance of at least one 20.": lambda: hits_in(41, 5).at_least(1)},
        chance=True,
    ),
    "9.3": Answer(
        3,
        lambda: _streak(7, 1000, 0.35),
        {
            "That is a run of hits. A miss has the other chance.": lambda: _streak(7, 1000, 0.65),
            "Adding over starting places counts long runs repeatedly.": lambda: 994 * 0.35**7,
            "Overlapping runs are not independent.": lambda: 1 - (1 - 0.35**7) ** 994,
        },
        chance=True,
    ),
    "9.4": Answer(
        2,
        lambda: hits_in(15, 50).at_least(10) / hits_in(45, 50).at_least(28),
        {
            "Exactly 60% is not more than 60%.": lambda: (
                hits_in(15, 50).at_least(9) / hits_in(45, 50).at_least(27)
            ),
            "The same percentage is not equally likely in both wards.": lambda: 1,
        },
        units=["times", "x", "as likely"],
    ),
    "9.5": Answer(
        3,
        lambda: _reformed(1),
        {
            "A tie is not an improvement.": lambda: _reformed(0),
            "The bad night may have had fewer than 14 hits.": lambda: hits_in(41, 50).at_least(15),
        },
        chance=True,
    ),
    "9.6": Answer(
        2,
        lambda: float(hits_in(60, 35).variance) ** 0.5,
        {
            "That is the variance. Take its square root.": lambda: 60 * 0.35 * 0.65,
            "That is for the hit rate, and not the number of hits.": lambda: (
                (0.35 * 0.65 / 60) ** 0.5
            ),
        },
        units=["hits"],
    ),
}


def hits_at_least(k: int, n: int, p: float) -> Fraction:
    return (n @ Die({1: p, 0: 1 - p})).at_least(k)


FUNCTIONS = {
    "9.8": Function(
        hits_at_least,
        [
            (1, 1, 0.25),
            (0, 2, 0.5),
            (1, 2, 0.25),
            (2, 2, 0.25),
            (4, 3, 0.5),
            (3, 5, 0.6),
            (2, 20, 0.05),
            (27, 41, 0.5),
        ],
    )
}


def slump(rng: Random) -> Problem:
    faces, attacks, players = rng.randint(8, 14), rng.randint(20, 60), rng.randint(4, 30)
    chance = faces / 20
    spread = sqrt(attacks * chance * (1 - chance))
    hits = round(attacks * chance - spread * rng.uniform(1.5, 2.5))
    record = hits_in(attacks, 5 * faces)
    tail = record.at_most(hits)
    anyone = 1 - (1 - tail) ** players
    return Problem(
        title="The unluckiest in the club",
        tools="code",
        story=f"Each of a club's {players} players makes {attacks} attacks, and each "
        f"attack hits with chance {faces}/20, independently. One player complains that "
        f"he hit only {hits} times.",
        numbers=f"{players} players, {hits} of {attacks}, {faces}/20",
        parts=[
            Part(
                "How many standard deviations below the mean is that? Make no continuity "
                "correction.",
                (attacks * chance - hits) / spread,
                2,
                "(np − k)/√(np(1 − p)).",
                mistakes={
                    "the observed rate's deviation": (attacks * chance - hits)
                    / sqrt(hits * (1 - hits / attacks))
                },
            ),
            Part(
                "What is the exact chance that a player named in advance does that badly or worse?",
                tail,
                4,
                "The binomial chances of 0 to k, added.",
                mistakes={"< for ≤": record.at_most(hits - 1)},
            ),
            Part(
                "What is the chance that at least one player does?",
                anyone,
                3,
                "1 − (1 − (b)) to the power of the number of players.",
                slack=slack_for(anyone, 1 - (1 - round(tail, 4)) ** players, places=3),
                mistakes={"chances added": players * tail},
            ),
        ],
        in_words="He expects to do better than the others next week, to make up for it. "
        "What should he expect?",
        model_answer="The same mean as everyone else. That is probably better than this week, "
        "which was picked for being bad, but the dice do not repay him.",
        rubric=[
            "Says the ordinary mean, with no repayment.",
            "Notes that this is still likely to be an improvement.",
        ],
    )


def drought(rng: Random) -> Problem:
    faces, run, attacks = rng.randint(7, 12), rng.randint(4, 6), rng.randint(15, 75)
    miss = 1 - faces / 20
    streaks = [1.0] + [0.0] * (run - 1)  # by the misses so far, with no drought yet
    for _ in range(attacks):
        streaks = [sum(streaks) * (1 - miss), *(chance * miss for chance in streaks[:-1])]
    return Problem(
        title="The drought",
        tools="code",
        story=f"You make {attacks} attacks, each of which hits with chance {faces}/20, "
        f"independently. A drought is an unbroken run of {run} or more misses, and a run "
        "counts once, however long.",
        numbers=f"{attacks} attacks, {faces}/20, {run} misses",
        parts=[
            Part(
                "What is the chance that you open with a drought?",
                miss**run,
                5,
                "qʳ, where q is the chance of a miss and r is the length.",
                mistakes={"exactly r misses": miss**run * (1 - miss)},
            ),
            Part(
                "What is the mean number of droughts?",
                miss**run * (1 + (attacks - run) * (1 - miss)),
                4,
                "A drought begins at the first attack, or straight after a hit at one of "
                "n − r others. Add those chances: qʳ(1 + (n − r)p).",
                mistakes={
                    "a hit before the first too": miss**run * (attacks - run + 1) * (1 - miss)
                },
            ),
            Part(
                "What is the chance of at least one?",
                1 - sum(streaks),
                4,
                "Carry forward a chain whose state is the present run of misses, absorbed at r.",
                mistakes={"independent starts": 1 - (1 - miss**run) ** (attacks - run + 1)},
            ),
        ],
        in_words="Why must (c) be less than (b)?",
        model_answer="A record with two droughts counts twice in the mean, but only once in "
        "the chance. Otherwise the two count alike.",
        rubric=[
            "Notes that there may be several droughts.",
            "Says that the mean counts each, and the chance only one.",
        ],
    )


HOMEWORK = [
    Homework(lesson=20, chapters=[9], draw=slump),
    Homework(lesson=21, chapters=[9], draw=drought),
]
