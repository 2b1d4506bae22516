"""Chapter 5: the answers to its exercises, and its homework."""

from random import Random

import numpy as np

from dicebook import Race, dragon, markov, recursion
from exercises import Answer, Function, Homework, Part, Problem
from exercises._shared import slack_for, win_with_amulet

_WHELP = Race.from_faces([None, 0, 1, 2], target=3)


def _saved(good: int = 0, bad: int = 0, *, fumble: int = 2, revives: bool = True) -> float:
    if good >= 3 or bad >= 3:
        return float(good >= 3)
    success, failure, one = (
        _saved(good + up, bad + down, fumble=fumble, revives=revives)
        for up, down in [(1, 0), (0, 1), (0, fumble)]
    )
    return (10 * success + 8 * failure + one + (1 if revives else success)) / 20


ANSWERS = {
    "5.1": Answer(
        1,
        # A one-blow fight with these chances: 13 faces in 130 kill you, and 7 win.
        lambda: markov.expected_rolls(
            Race.from_faces([None, 1, 0], target=1, weights=[13, 7, 110])
        ),
        {
            "The identity uses the chance of death, not of winning.": lambda: 0.35 * 10,
            "That is the mean wait for a fatal roll, but a win ends the fight too.": lambda: 10,
        },
        units=["rolls"],
    ),
    "5.2": Answer(
        3,
        lambda: markov.expected_rolls(_WHELP, given="win"),
        {
            "That is the mean over all fights.": lambda: markov.expected_rolls(_WHELP),
            "Now divide by the chance of winning.": lambda: (
                markov.expected_rolls(_WHELP, given="win") * markov.win_chance(_WHELP)
            ),
        },
        units=["rolls"],
    ),
    "5.3": Answer(
        4,
        _saved,
        {
            "A 1 counts as two failures.": lambda: _saved(fumble=1),
            "A 20 revives her at once.": lambda: _saved(revives=False),
        },
        chance=True,
    ),
    "5.4": Answer(
        1,
        # Each round trip is a sound spell and a worn spell, and 2 in 7 of them end in failure.
        lambda: (1 / 0.1 + 1 / 0.7) * 7 / 2,
        {
            "You have left out the repairs.": lambda: 1 / 0.1 + 1 / 0.2,
            "That is the time for a pump that starts worn.": lambda: (10 + 1 / 0.7) * 3.5 - 10,
        },
        units=["months"],
    ),
    "5.5": Answer(
        3,
        # Before each safe roll there is one chance in 400 of a pair of 1s.
        lambda: recursion.win_chance(Race(dragon().die, target=250, death=0.0025)),
        {
            "Two 1s kill you only when they come in a row.": win_with_amulet,
        },
        chance=True,
    ),
    "5.6": Answer(
        2,
        lambda: 0.5 * (0.5 + 0.3) + 0.3 * (0.4 + 0.2),
        {
            "After one step it may be in state 1, which is riskier.": lambda: 0.8**2,
            "That is the chance of being in state 0. State 1 counts too.": lambda: 0.31,
            "Squaring a matrix is not squaring each entry.": lambda: 0.5**2 + 0.3**2,
            "That adds a column of Q squared. You want a row.": lambda: 0.31 + 0.18,
            "That is the chance that it has been absorbed.": lambda: 1 - 0.58,
        },
        chance=True,
    ),
}


def steps_left(Q: list[list[float]], start: int) -> float:
    """By the tail-sum formula."""
    return float(sum(np.linalg.matrix_power(Q, n)[start].sum() for n in range(2000)))


FUNCTIONS = {
    "5.8": Function(
        steps_left,
        [
            ([[0]], 0),
            ([[0.5]], 0),
            ([[0, 1], [0, 0]], 0),
            ([[0, 1], [0, 0]], 1),
            ([[0.9, 0.1], [0.5, 0.3]], 1),
            ([[0.25, 0.25, 0.25], [0, 0.25, 0.25], [0, 0, 0.25]], 0),
            ([[0, 0.5, 0], [0.5, 0, 0.5], [0.25, 0.25, 0]], 2),
        ],
    )
}


def lock(rng: Random) -> Problem:
    alarm, slip, double = rng.randint(1, 4), rng.randint(2, 9), rng.randint(2, 6)
    pins = rng.randint(3, 6)
    single = 20 - alarm - slip - double
    race = Race.from_faces([None, 0, 1, 2], target=pins, weights=[alarm, slip, single, double])
    opens, tries = markov.win_chance(race), markov.expected_rolls(race)
    return Problem(
        title="The lock",
        tools="code",
        story=f"A thief must set all {pins} pins of a lock. Each try, independently, sounds the "
        f"alarm with chance {alarm}/20, does nothing with chance {slip}/20, sets one pin with "
        f"chance {single}/20, and sets two (or the only one left) with chance {double}/20. She "
        "goes on until the lock opens or the alarm sounds. Draw the chain, and write down Q and b.",
        numbers=f"{pins} pins; chances {alarm}, {slip}, {single}, {double} in 20",
        parts=[
            Part(
                "What is the chance that the lock opens?",
                opens,
                4,
                "The state is the number of pins set. With V = (I − Q)⁻¹, take the first entry of "
                "W = Vb.",
                mistakes={"one pin at a time": ((single + double) / (20 - slip)) ** pins},
            ),
            Part(
                "What is the mean number of tries, counting the last?",
                tries,
                3,
                "The sum of the first row of V. It also equals (1 − W) over the chance of an alarm "
                "on one try.",
                slack=slack_for(tries, (1 - round(opens, 4)) * 20 / alarm, places=3),
                mistakes={"the last try not counted": tries - 1},
            ),
            Part(
                "What is the mean number of tries, given that the lock opens?",
                markov.expected_rolls(race, given="win"),
                3,
                "The first entry of VW, divided by the first entry of W.",
                mistakes={"the unconditional mean": tries},
            ),
        ],
        in_words="Her last three tries have done nothing. Is she now any more likely to open the "
        "lock than she was before them?",
        model_answer="No. She is in the same state, and the tries are independent, so her chance "
        "is just what it was.",
        rubric=["Says no.", "Appeals to the unchanged state, or to independence."],
    )


def windmill(rng: Random) -> Problem:
    wear, storm, mend, fail = (rng.randint(*ends) for ends in [(2, 8), (1, 3), (2, 9), (4, 9)])
    stays = np.array([[20 - wear - storm, wear], [mend, 20 - mend - fail]]) / 20
    visits = np.linalg.inv(np.eye(2) - stays)
    months = rng.randint(3, 5)
    standing = np.linalg.matrix_power(stays, months - 1)[0]
    return Problem(
        title="The windmill",
        tools="pencil",
        story="In each month a windmill is sound, worn or wrecked. A sound one is worn "
        f"next month with chance {wear}/20, and wrecked with chance {storm}/20. A worn "
        f"one is sound next month with chance {mend}/20, and wrecked with chance "
        f"{fail}/20. Otherwise it stays as it is, and a wreck stays a wreck. It is sound "
        "in month 1.",
        numbers=f"{wear}, {storm}, {mend}, {fail} in 20; month {months}",
        parts=[
            Part(
                "For how many months, on average, is it sound or worn, counting month 1?",
                visits[0].sum(),
                2,
                "The sum of the first row of V = (I − Q)⁻¹.",
                mistakes={"month 1 not counted": visits[0].sum() - 1},
            ),
            Part(
                "For how many of those is it worn?",
                visits[0, 1],
                2,
                "The second entry of that row.",
                mistakes={"a column for a row": visits[1, 0]},
            ),
            Part(
                f"What is the chance that it is not a wreck in month {months}?",
                standing.sum(),
                4,
                "For month n, the sum of the first row of Qⁿ⁻¹.",
                mistakes={"a step too many": (standing @ stays).sum()},
            ),
        ],
        in_words="Why can (a) not be found by filling in a table from the easiest state "
        "upward, as for the dragon?",
        model_answer="Repairs make an arrow that points backwards. Each of the two states' "
        "answers depends on the other's, so neither can be found first, and the "
        "equations must be solved together.",
        rubric=[
            "Points to the loop between sound and worn.",
            "Says that the equations are solved together.",
        ],
    )


HOMEWORK = [
    Homework(lesson=4, chapters=[5], draw=lock),
    Homework(lesson=14, chapters=[5], draw=windmill),
]
