"""Chapter 14: the answers to its exercises, and its homework."""

from fractions import Fraction
from functools import cache
from random import Random

from dicebook import Die, combat, d
from exercises import Answer, Function, Homework, Part, Problem

_DEMAND = Die({0: 3, 1: 4, 2: 2, 6: 1})


ANSWERS = {
    "14.1": Answer(
        3,
        lambda: combat.attack(bonus=4, ac=15, damage="1d8+2").mean,
        {
            "A natural 20 rolls the damage dice twice.": lambda: 10 * 6.5 / 20,
            "A critical hit doubles the dice, but not the +2.": lambda: (9 * 6.5 + 13) / 20,
            "Equalling the armour class is a hit.": lambda: (8 * 6.5 + 11) / 20,
        },
        units=["damage", "hit points", "hp", "points", "per attack"],
    ),
    "14.2": Answer(
        4,
        lambda: combat.attacks_to_kill(d(4), hp=3).mean,
        {
            "The sequences are not equally likely.": lambda: (2 + 14 + 12) / 13,
            "Hit points over mean damage ignores the overshoot.": lambda: 3 / d(4).mean,
        },
        units=["blows", "rolls"],
    ),
    "14.3": Answer(
        3,
        lambda: combat.attacks_to_kill(d(8) + 4, hp=34).at_most(4),
        {
            "Exactly 34 damage is enough.": lambda: (4 @ (d(8) + 4)).at_least(35),
            "Three hits may do it too.": lambda: combat.attacks_to_kill(d(8) + 4, hp=34).p(4),
        },
        chance=True,
    ),
    "14.4": Answer(
        3,
        lambda: combat.attacks_to_kill(_DEMAND, hp=40).at_most(20),
        {"A demand of exactly 40 takes the last dose.": lambda: (20 @ _DEMAND).at_least(41)},
        chance=True,
    ),
    "14.5": Answer(
        3,
        # Each round must be as likely to end with Bo's shot as with Ada's.
        lambda: next(b for b in range(1000) if 800 * b == 200 * 1000) / 1000,
        {"With equal skill, whoever shoots first is the favourite.": lambda: 0.2},
        chance=True,
    ),
    "14.6": Answer(
        2,
        lambda: (200 + 4.5 / 2 + 8.25 / 11) / 5.5,
        {
            "That is the mean overshoot. Now find the blows.": lambda: 4.5 / 2 + 8.25 / 11,
            "That is the quick sum. Add the overshoot first.": lambda: 200 / 5.5,
            "The overshoot has a second term, from the variance.": lambda: (200 + 4.5 / 2) / 5.5,
        },
        units=["blows", "hits", "rolls"],
    ),
}


def first_wins(my_hits: int, my_chance: float, its_hits: int, its_chance: float) -> float:
    me = combat.Fighter(hp=its_hits, attack=Die({1: my_chance, 0: 1 - my_chance}))
    it = combat.Fighter(hp=my_hits, attack=Die({1: its_chance, 0: 1 - its_chance}))
    return combat.duel(me, it)


FUNCTIONS = {
    "14.8": Function(
        first_wins,
        [
            (1, 0.5, 1, 0.5),
            (1, 0.2, 1, 0.25),
            (1, 1, 1, 1),
            (2, 1, 1, 0.5),
            (1, 0.5, 2, 0.5),
            (2, 0.5, 2, 0.75),
            (5, 0.6, 4, 0.45),
            (5, 0.01, 5, 0.01),
        ],
    )
}


def ranger(rng: Random) -> Problem:
    role, con, gain = rng.choice([6, 8, 10]), rng.randint(10, 16), rng.randint(9, 19)
    level, bonus, ac = rng.randint(2, 5), rng.randint(4, 7), rng.randint(13, 17)
    sides, extra = rng.choice([6, 8, 10, 12]), rng.randint(2, 5)
    attack = combat.attack(bonus=bonus, ac=ac, damage=f"1d{sides}+{extra}")
    hp = role * (level + 1) + con
    attacks = combat.attacks_to_kill(attack, hp=hp)
    within = int(attacks.mean)
    return Problem(
        title="The ranger and the troll",
        tools="pencil, then code",
        story=f"A troll of level L has {role}(L + 1) + {con} hit points. A ranger meets one of "
        f"level {level}, with armour class {ac}. She attacks at +{bonus} and deals d{sides} + "
        f"{extra}. A natural 1 misses. A natural 20 hits, and she rolls the damage die twice but "
        "adds the fixed part once.",
        numbers=f"{role}(L + 1) + {con}, level {level}, AC {ac}; +{bonus}, d{sides} + {extra}; "
        f"within {within}; gain {gain}",
        parts=[
            Part(
                "What is her mean damage per attack, counting misses and critical hits?",
                attack.mean,
                3,
                "The chance of a hit times its mean damage, plus 1/20 of the die's mean for the "
                "critical hit's second die.",
                mistakes={
                    "no second die": attack.mean - d(sides).mean / 20,
                    "the fixed part doubled too": attack.mean + extra / 20,
                },
            ),
            Part(
                "What is the mean number of attacks that she needs to kill it?",
                attacks.mean,
                2,
                "Add, over n = 0, 1, 2, …, the chance that n attacks deal less than the troll's "
                "hit points. Each chance comes from the last by a convolution.",
                mistakes={"the overshoot left out": hp / attack.mean},
            ),
            Part(
                f"What is the chance that it is dead within {within} attacks?",
                attacks.at_most(within),
                3,
                "The chance that the sum of that many attacks is at least its hit points.",
                mistakes={"< for ≤": attacks.at_most(within - 1)},
            ),
            Part(
                f"Her mean damage per hit rises by {gain} in every 20 levels, and she always meets "
                "trolls of her own level. What is the limit of her hits to kill?",
                Fraction(20 * role, gain),
                2,
                "The ratio of the slopes: hit points per level over damage per level.",
                mistakes={"the gain taken as per level": role / gain},
            ),
        ],
        in_words="Why is (b) more than the troll's hit points divided by (a)?",
        model_answer="The last blow usually overshoots. By Wald's identity, (a) times (b) is the "
        "mean of all the damage dealt, which is the hit points plus the mean overshoot.",
        rubric=[
            "Names the overshoot of the last blow.",
            "Says that this damage is dealt as well as the hit points.",
        ],
    )


@cache
def _outlasts(need: int, p: float, she_needs: int, q: float, *, first: bool) -> float:
    """Your chance from the start of a round. Rounds in which both miss are rerolled."""
    if not need or not she_needs:
        return not need and (first or she_needs > 0)
    cases = {(1, 1): p * q, (1, 0): p * (1 - q), (0, 1): (1 - p) * q}
    onward = sum(
        chance * _outlasts(need - mine, p, she_needs - hers, q, first=first)
        for (mine, hers), chance in cases.items()
    )
    return onward / sum(cases.values())


def fencers(rng: Random) -> Problem:
    mine, hers = rng.randint(6, 16), rng.randint(6, 16)
    need = rng.randint(3, 7)
    she_needs = max(2, round(need * hers / mine) + rng.randint(-1, 1))  # a close match
    p, q = mine / 20, hers / 20
    first, second = (_outlasts(need, p, she_needs, q, first=order) for order in (True, False))
    return Problem(
        title="The fencers",
        tools="code",
        story="You and a rival fencer attack in turn, independently. Each of your "
        f"attacks touches with chance {mine}/20, and you win at {need} touches. Each of "
        f"hers touches with chance {hers}/20, and she wins at {she_needs}.",
        numbers=f"{need} at {mine}/20 against {she_needs} at {hers}/20",
        parts=[
            Part(
                "If she never fought back, how many attacks would you need, on average?",
                need / p,
                2,
                "The touches needed, over the chance of one.",
                mistakes={"only the misses": need * (1 - p) / p},
            ),
            Part(
                "What is your chance of winning if you attack first?",
                first,
                4,
                "Let each roll on regardless. You win if your number of attacks is at most hers.",
                mistakes={"a tie lost": second},
            ),
            Part(
                "What is it if she attacks first?",
                second,
                4,
                "Your number must now be strictly less than hers.",
                mistakes={"a tie won": first},
            ),
        ],
        in_words="The difference between (b) and (c) is the chance of an event. Which?",
        model_answer="That the two, each rolling on regardless, would need the same number of "
        "attacks. Only then does the order decide who wins.",
        rubric=[
            "Names a tie in the numbers of attacks needed.",
            "Says that the order matters only then.",
        ],
    )


HOMEWORK = [
    Homework(lesson=8, chapters=[13, 14], draw=ranger),
    Homework(lesson=28, chapters=[14], draw=fencers),
]
