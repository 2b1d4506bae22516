"""One homework problem for each lesson of the teaching guide.

A problem is a function that draws its numbers, words its questions and has the package answer
them. Its ranges must leave well over 500 versions, so that every student can have their own.
All text is plain, so that a sheet prints from any browser with no scripts.
"""

from collections.abc import Callable
from fractions import Fraction
from math import sqrt
from random import Random
from statistics import NormalDist
from typing import NamedTuple

from dicebook import (
    Die,
    Race,
    binomial,
    combat,
    d,
    fairness,
    markov,
    mixture,
    partitions,
    recursion,
)


class Part(NamedTuple):
    question: str
    answer: Fraction | float | str  # text for a question that is answered yes or no
    places: int
    method: str  # the same in every version, since the key prints it once

    @property
    def shown(self) -> str:
        if isinstance(self.answer, str):
            return self.answer
        return f"{float(self.answer):.{self.places}f}".replace("-", "−")

    @property
    def precision(self) -> str:
        if isinstance(self.answer, str):
            return "yes or no"
        return {0: "a whole number", 1: "1 decimal place"}.get(
            self.places, f"{self.places} decimal places"
        )


class Problem(NamedTuple):
    title: str
    chapters: str
    tools: str
    story: str
    numbers: str  # this version's numbers in brief, for the key
    parts: list[Part]
    in_words: str  # a closing question, with the same answer for everyone
    model_answer: str


def flail(rng: Random) -> Problem:
    small, large = sorted(rng.sample([4, 6, 8, 10, 12], 2))
    bonus, need = rng.randint(1, 4), rng.randint(6, 15)
    hp = small + large + bonus - rng.randint(2, 5)
    trials = rng.choice([400, 900, 1600, 2500])
    hit, damage = d(20).at_least(need), d(small) + d(large) + bonus
    kill = hit * damage.at_least(hp)
    return Problem(
        title="The flail",
        chapters="Chapters 1 and 2",
        tools="pencil",
        story=f"You attack by rolling a d20, and hit on {need} or more. A hit deals "
        f"d{small} + d{large} + {bonus} damage, and a miss deals none. There are no critical hits. "
        f"The ogre in front of you has {hp} hit points left.",
        numbers=f"hit on {need}, d{small} + d{large} + {bonus}, {hp} hp, {trials:,} trials",
        parts=[
            Part(
                "What is the mean damage of one attack, counting misses?",
                hit * damage.mean,
                3,
                "The chance of a hit times the sum of the two dice's means and the bonus.",
            ),
            Part(
                "What is the chance that one attack kills the ogre?",
                kill,
                4,
                "The chance of a hit times the share of pairs of faces that deal at least the "
                "ogre's hit points.",
            ),
            Part(
                f"A friend estimates that chance by simulating {trials:,} attacks. What is the "
                "standard error of her estimate?",
                sqrt(kill * (1 - kill) / trials),
                4,
                "√(p(1 − p)/n), with p from (b).",
            ),
        ],
        in_words="She doubles the number of attacks, hoping to halve the standard error. "
        "Will it work?",
        model_answer="No. The standard error falls like 1/√n, so doubling divides it by about 1.4. "
        "Halving it takes four times the attacks.",
    )


def spinner(rng: Random) -> Problem:
    ones, twos, threes = (rng.randint(2, 9) for _ in range(3))
    square = rng.randint(4, 6)
    die = Die({1: ones, 2: twos, 3: threes})
    final = partitions.final_total(Race(die, target=square + 1))
    return Problem(
        title="The spinner",
        chapters="Chapter 3",
        tools="pencil",
        story=f"A board game's spinner has {ones + twos + threes} equal sectors, of which {ones} "
        f"show a one, {twos} show a two and {threes} show a three. You start on square 0 and move "
        f"forward by whatever you spin, until you are beyond square {square}. Then you stop.",
        numbers=f"sectors {ones}, {twos}, {threes}; beyond {square}",
        parts=[
            Part(
                f"List the partitions of {square} into parts of at most 3, with the number of "
                "orderings of each. What is the chance that you ever land on that square?",
                partitions.final_total(Race(die, target=square))[square],
                4,
                "For each partition, multiply its parts' chances together and by its number of "
                "orderings, and add. Call this u(t), where t is the square to be passed.",
            ),
            Part(
                f"What is the chance that you stop on square {square + 1}?",
                final[square + 1],
                4,
                "u(t + 1) = p(1) u(t) + p(2) u(t − 1) + p(3) u(t − 2), where p(w) is the chance of "
                "spinning w.",
            ),
            Part(
                f"What is the chance that you stop on square {square + 2}?",
                final[square + 2],
                4,
                "p(2) u(t) + p(3) u(t − 1). A step from t + 1 does not count, as the game ends "
                "there.",
            ),
        ],
        in_words="A friend works out (a) by treating all the ordered ways of reaching the square "
        "as equally likely. What is wrong with that?",
        model_answer="A way's chance is the product of its spins' chances, so it depends on how "
        "many spins it takes and on which they are. Only reorderings of one partition are sure "
        "to be equally likely.",
    )


def wyvern(rng: Random) -> Problem:
    sides, glance = rng.choice([10, 12, 20]), rng.randint(2, 4)
    weak, hp = glance + rng.randint(2, 3), rng.randint(30, 120)
    faces = [None, *[0] * (glance - 1), *range(glance + 1, sides + 1)]
    glancing = {2: "A 2", 3: "A 2 or 3", 4: "A 2, 3 or 4"}[glance]

    def win(hit_points: int) -> Fraction:
        return recursion.win_chance(Race.from_faces(faces, target=hit_points), exact=True)

    fair = 1
    while win(fair + 1) > Fraction(1, 2):
        fair += 1
    return Problem(
        title="The wyvern",
        chapters="Chapter 4",
        tools="pencil, then code",
        story=f"You fight a wyvern by rolling a d{sides} again and again. A 1 kills you. "
        f"{glancing} glances off its hide and does nothing. A roll from {glance + 1} to {sides} "
        "deals that much damage.",
        numbers=f"d{sides}, wounds from {glance + 1}; {weak} hp and {hp} hp",
        parts=[
            Part(
                f"By hand: what is your chance of beating a wyvern with {weak} hit points?",
                win(weak),
                4,
                "Leave out the glancing faces, so that k faces remain, death among them. A wyvern "
                "that any wound kills is beaten with chance (k − 1)/k. Split by the first roll.",
            ),
            Part(
                f"What is your chance against {hp} hit points?",
                win(hp),
                4,
                "W(T) is the sum of W(T − w) over the wounding faces w, divided by k, and "
                "W(T) = 1 for T ≤ 0. Fill a list upward.",
            ),
            Part(
                "What is the most hit points against which your chance is above one half?",
                fair,
                0,
                "The last T in the same list with W(T) > 1/2.",
            ),
        ],
        in_words="Your table decides to reroll every glancing blow at once. How do your answers "
        "change?",
        model_answer="Not at all. A glancing blow leaves the state as it was, so it puts W(T) on "
        "both sides of the equation, and solving for W(T) is the same as rerolling it.",
    )


def lock(rng: Random) -> Problem:
    alarm, slip, double = rng.randint(1, 4), rng.randint(2, 9), rng.randint(2, 6)
    pins = rng.randint(3, 6)
    single = 20 - alarm - slip - double
    race = Race.from_faces([None, 0, 1, 2], target=pins, weights=[alarm, slip, single, double])
    return Problem(
        title="The lock",
        chapters="Chapter 5",
        tools="code",
        story=f"A thief must set all {pins} pins of a lock. Each try, independently, sounds the "
        f"alarm with chance {alarm}/20, does nothing with chance {slip}/20, sets one pin with "
        f"chance {single}/20, and sets two (or the only one left) with chance {double}/20. She "
        "goes on until the lock opens or the alarm sounds. Draw the chain, and write down Q and b.",
        numbers=f"{pins} pins; chances {alarm}, {slip}, {single}, {double} in 20",
        parts=[
            Part(
                "What is the chance that the lock opens?",
                markov.win_chance(race),
                4,
                "The state is the number of pins set. With V = (I − Q)⁻¹, take the first entry of "
                "w = Vb.",
            ),
            Part(
                "What is the mean number of tries, counting the last?",
                markov.expected_rolls(race),
                3,
                "The sum of the first row of V. It also equals (1 − w) over the chance of an alarm "
                "on one try.",
            ),
            Part(
                "What is the mean number of tries, given that the lock opens?",
                markov.expected_rolls(race, given="win"),
                3,
                "The first entry of Vw, divided by the first entry of w.",
            ),
        ],
        in_words="Her last three tries have done nothing. Is she now any more likely to open the "
        "lock than she was before them?",
        model_answer="No. She is in the same state, and the tries are independent, so her chance "
        "is just what it was.",
    )


def rover(rng: Random) -> Problem:
    lifetime, sides = rng.randrange(15, 61, 5), rng.choice([4, 6, 8, 10, 12])
    days = rng.randint(12, 30)
    mean, variance = days * d(sides).mean, days * d(sides).variance
    crater = int(mean) + rng.randint(2, sides + 2)
    far = 1000 * rng.randint(10, 40)
    death = Fraction(1, lifetime)
    return Problem(
        title="The rover",
        chapters="Chapters 6 and 7",
        tools="code",
        story=f"Each morning a rover on Mars breaks down for good with chance 1/{lifetime}. If it "
        f"does not, it drives a whole number of kilometres from 1 to {sides} that day, all equally "
        f"likely. Days are independent. A crater lies {crater} km ahead.",
        numbers=f"1/{lifetime}, 1 to {sides} km; {crater} km, {days} days, {far:,} km",
        parts=[
            Part(
                "Use the geometric mixture to find the chance that the rover gets as far as the "
                "crater.",
                mixture.win_chance(Race(d(sides), target=crater, death=death)),
                4,
                "Add (1 − p)ⁿ p P(Sₙ ≥ T) over n, where p is the chance of a breakdown, until "
                "(1 − p)ⁿ is negligible.",
            ),
            Part(
                f"Suppose that it lasts for {days} days of driving. Use the normal curve, with the "
                "continuity correction, to estimate the chance that it has got that far by then.",
                1 - NormalDist(float(mean), sqrt(variance)).cdf(crater - 0.5),
                3,
                "1 − Φ((T − ½ − nμ)/(σ√n)), where a die with s sides has μ = (s + 1)/2 and "
                "σ² = (s² − 1)/12. A table of Φ may differ by 0.002.",
            ),
            Part(
                "Optional, for those who have read Chapter 8. What is the base-10 logarithm of "
                f"the chance that it ever covers {far:,} km?",
                recursion.log10_win_chance(Race(d(sides), target=far, death=death)),
                1,
                "Find r > 1 with (1 − p)(r + r² + … + rˢ)/s = 1, and C = W(T) rᵀ from a T of a few "
                "hundred. The answer is log C − T log r.",
            ),
        ],
        in_words="Suppose that the crater were 10,000 km ahead. Would it be good enough to stop "
        "the mixture's sum at an absolute error of one in a million?",
        model_answer="No. The whole answer is far below one in a million, and lies in the terms "
        "that were dropped. The tolerance must be relative to the answer.",
    )


def sword(rng: Random) -> Problem:
    faces, attacks, bonus = rng.randint(7, 13), rng.randint(50, 130), rng.randint(2, 3)
    null = Fraction(faces, 20)
    spread = sqrt(attacks * null * (1 - null))
    hits = round(attacks * null + spread * rng.uniform(1, 3))
    p_value = binomial.p_value(hits, attacks, null=null)
    return Problem(
        title="The pedlar's sword",
        chapters="Chapters 9 and 10",
        tools="code",
        story=f"With an ordinary sword you hit on {faces} of the d20's faces. A pedlar sells you "
        f"one that he swears is magic. You resolve to test it over {attacks} attacks, and you hit "
        f"{hits} times.",
        numbers=f"{faces} faces, {hits} hits in {attacks}, +{bonus}",
        parts=[
            Part(
                "By the normal approximation, an ordinary sword's hit rate over that many attacks "
                "falls within what margin of its true chance, 95% of the time?",
                1.96 * spread / attacks,
                3,
                "1.96 √(p(1 − p)/n), with the ordinary sword's p.",
            ),
            Part(
                "What is the p-value of your result, by the exact two-sided test?",
                p_value,
                4,
                "Twice the binomial chance of that many hits or more with an ordinary sword.",
            ),
            Part(
                "Is it significant at the 5% level?",
                "yes" if p_value <= 0.05 else "no",
                0,
                "Yes if (b), before rounding, is at most 0.05.",
            ),
            Part(
                f"If the sword is really a +{bonus}, what was the power of your test?",
                binomial.power(attacks, null + Fraction(bonus, 20), null=null),
                3,
                "List the counts that the test calls significant, and add their binomial chances "
                "with p raised by 0.05 for each point of bonus.",
            ),
        ],
        in_words="The pedlar says that (b) is the chance that the sword is ordinary. Is he right?",
        model_answer="No. It is the chance of so extreme a result given an ordinary sword. The "
        "chance that the sword is ordinary also depends on how often pedlars sell magic ones.",
    )


def innkeeper(rng: Random) -> Problem:
    rolls = rng.choice([120, 180, 240])
    # Some students get a die that is nearly fair, and some a loaded one.
    thrown = rng.choices(range(1, 7), [1, 1, 1, 1, 1, rng.uniform(1, 1.5)], k=rolls)
    counts = {face: thrown.count(face) for face in range(1, 7)}
    low, high = binomial.interval(counts[6], rolls)
    result = fairness.assess(counts, d(6))
    tally = ", ".join(map(str, counts.values()))
    return Problem(
        title="The innkeeper's die",
        chapters="Chapters 11 and 12",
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
            ),
            Part(
                "Find its upper end.",
                high,
                3,
                "The p at which k or fewer have chance 0.025, which is the 0.975 quantile of "
                "Beta(k + 1, n − k).",
            ),
            Part(
                "Find the chi-square statistic that compares all six counts with a fair die.",
                result.statistic,
                2,
                "Add (observed − expected)²/expected over the six faces, with n/6 expected.",
            ),
            Part(
                "Find its p-value, from the chi-square curve.",
                result.p_value,
                3,
                "The area above (c) under the chi-square curve with 5 degrees of freedom.",
            ),
        ],
        in_words="Suppose that there had been no rumour, and you had picked whichever face came up "
        "most. Why would that face's interval mislead you?",
        model_answer="Picking the most extreme of six faces gives luck six tries, so a fair die "
        "would be ruled out far more often than 5% of the time. The chi-square test allows for "
        "all six at once.",
    )


def ranger(rng: Random) -> Problem:
    role, con, gain = rng.choice([6, 8, 10]), rng.randint(10, 16), rng.randint(9, 19)
    level, bonus, ac = rng.randint(2, 5), rng.randint(4, 7), rng.randint(13, 17)
    sides, extra = rng.choice([6, 8, 10, 12]), rng.randint(2, 5)
    attack = combat.attack(bonus=bonus, ac=ac, damage=f"1d{sides}+{extra}")
    attacks = combat.attacks_to_kill(attack, hp=role * (level + 1) + con)
    within = int(attacks.mean)
    return Problem(
        title="The ranger and the troll",
        chapters="Chapters 13 and 14",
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
            ),
            Part(
                "What is the mean number of attacks that she needs to kill it?",
                attacks.mean,
                2,
                "Add, over n = 0, 1, 2, …, the chance that n attacks deal less than the troll's "
                "hit points. Each chance comes from the last by a convolution.",
            ),
            Part(
                f"What is the chance that it is dead within {within} attacks?",
                attacks.at_most(within),
                3,
                "The chance that the sum of that many attacks is at least its hit points.",
            ),
            Part(
                f"Her mean damage per hit rises by {gain} in every 20 levels, and she always meets "
                "trolls of her own level. What is the limit of her hits to kill?",
                Fraction(20 * role, gain),
                2,
                "The ratio of the slopes: hit points per level over damage per level.",
            ),
        ],
        in_words="Why is (b) more than the troll's hit points divided by (a)?",
        model_answer="The last blow usually overshoots. By Wald's identity, (a) times (b) is the "
        "mean of all the damage dealt, which is the hit points plus the mean overshoot.",
    )


LESSONS: dict[int, Callable[[Random], Problem]] = dict(
    enumerate([flail, spinner, wyvern, lock, rover, sword, innkeeper, ranger], start=1)
)
