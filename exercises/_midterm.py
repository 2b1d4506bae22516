"""The midterm's problems, on the first five weeks. Each part carries its own working."""

from fractions import Fraction
from math import comb, exp, sqrt
from random import Random

from exercises import Part, Problem
from exercises._shared import slack_for


def jury(rng: Random) -> Problem:
    elves, dwarves, humans = rng.randint(3, 9), rng.randint(3, 9), rng.randint(6, 14)
    size, town = rng.randint(4, 6), elves + dwarves + humans
    every = comb(town, size)
    two = comb(elves, 2) * comb(town - elves, size - 2)
    no_elf, no_dwarf, neither = (
        comb(town - out, size) for out in (elves, dwarves, elves + dwarves)
    )
    return Problem(
        title="The council",
        tools="pencil",
        story=f"A village has {elves} elves, {dwarves} dwarves and {humans} humans. A "
        f"council of {size} different villagers is chosen, with every such group equally "
        "likely.",
        numbers=f"{elves}, {dwarves}, {humans}; choose {size}",
        parts=[
            Part(
                "What is the chance that it has exactly two elves?",
                Fraction(two, every),
                4,
                "Choose two elves, choose the rest from the others, and divide by all "
                "the councils.",
                f"C({elves}, 2) × C({town - elves}, {size - 2}) / C({town}, {size}) = "
                f"{two}/{every}",
                mistakes={
                    "with replacement": comb(size, 2)
                    * (elves / town) ** 2
                    * (1 - elves / town) ** (size - 2)
                },
            ),
            Part(
                "What is the chance that it has at least one elf and at least one dwarf?",
                1 - Fraction(no_elf + no_dwarf - neither, every),
                4,
                "Count the failures by inclusion-exclusion: no elf, plus no dwarf, less neither.",
                f"1 − ({no_elf} + {no_dwarf} − {neither})/{every}",
                marks=3,
                mistakes={
                    "neither not put back": 1 - (no_elf + no_dwarf) / every,
                    "independent events": (1 - no_elf / every) * (1 - no_dwarf / every),
                },
            ),
            Part(
                "Given that it has at least one elf, what is the chance that it has exactly two?",
                Fraction(two, every - no_elf),
                4,
                "Two elves is part of at least one, so divide the two counts.",
                f"{two}/({every} − {no_elf})",
                marks=3,
                mistakes={"the unconditional chance": two / every},
            ),
        ],
        in_words="Are the events that it has no elf and that it has no dwarf independent? "
        "Give a reason, with no calculation.",
        model_answer="No. With no elf, all the seats go to the others, which makes it less "
        "likely that the dwarves get none.",
        rubric=["Says no.", "Says how one event changes the chance of the other."],
    )


def two_forges(rng: Random) -> Problem:
    tenths, good, bad = rng.randint(5, 9), rng.randint(2, 10), rng.randrange(15, 41, 5)
    swords = rng.randint(4, 8)
    prior, p, q = tenths / 10, good / 100, bad / 100
    flawed = prior * p + (1 - prior) * q
    north, south = (swords * x * (1 - x) ** (swords - 1) for x in (p, q))
    posterior = prior * north / (prior * north + (1 - prior) * south)
    again, carried = posterior * p + (1 - posterior) * q, round(posterior, 3)
    return Problem(
        title="Two forges",
        tools="pencil",
        story="An unmarked crate of swords comes from the north forge with chance "
        f"{tenths}/10, and otherwise from the south. A northern sword is flawed with "
        f"chance {good}/100, and a southern one with chance {bad}/100, independently "
        "given the forge.",
        numbers=f"{tenths}/10; {good} and {bad} in 100; {swords} swords",
        parts=[
            Part(
                "What is the chance that the first sword out is flawed?",
                flawed,
                3,
                "Total probability, over the two forges.",
                f"{prior:g} × {p:g} + {1 - prior:g} × {q:g}",
                mistakes={"equal weights": (p + q) / 2},
            ),
            Part(
                f"You test {swords} swords, and exactly one is flawed. What is the chance "
                "that the crate is northern?",
                posterior,
                3,
                "Each forge's likelihood is the binomial chance of one flaw. Multiply by "
                "the priors, and normalise.",
                f"{prior:g} × {north:.5f} / ({prior:g} × {north:.5f} + {1 - prior:g} × "
                f"{south:.5f})",
                marks=4,
                mistakes={
                    "the prior left out": north / (north + south),
                    "the sound swords left out": prior * p / flawed,
                },
            ),
            Part(
                "Given those tests, what is the chance that the next sword is flawed?",
                again,
                3,
                "As (a), with the posterior in place of the prior.",
                f"{posterior:.5f} × {p:g} + {1 - posterior:.5f} × {q:g}",
                slack=slack_for(again, carried * p + (1 - carried) * q, places=3),
                mistakes={"the prior for the posterior": flawed},
            ),
        ],
        in_words="Would it change (b) to learn that the flawed sword was the first one "
        "tested? Why?",
        model_answer="No. It would take the same binomial coefficient out of both "
        "likelihoods, and leave their ratio as it was.",
        rubric=["Says no.", "Says that both likelihoods change by the same factor."],
    )


def angler(rng: Random) -> Problem:
    rare, casts, fish = rng.randrange(20, 61, 2), rng.randrange(40, 121, 5), rng.randint(2, 5)
    mean = casts / rare
    none = (1 - 1 / rare) ** casts
    error = sqrt(none * (1 - none) / 400)
    poisson = exp(-mean)  # after (b), it is fair to use this for the chance of no fish
    return Problem(
        title="The angler",
        tools="pencil",
        story=f"Each of an angler's casts catches a fish with chance 1/{rare}, "
        f"independently. A day's fishing is {casts} casts.",
        numbers=f"1/{rare}; {casts} casts; {fish} fish",
        parts=[
            Part(
                f"She casts until she has {fish} fish. What is the standard deviation of "
                "the number of casts?",
                sqrt(fish * rare * (rare - 1)),
                1,
                "Each wait has variance (1 − p)/p², and the waits are independent.",
                f"√({fish} × {rare} × {rare - 1})",
                marks=3,
                mistakes={"1 − p left out": sqrt(fish) * rare},
            ),
            Part(
                "By the Poisson approximation, what is the chance of at least two fish in a day?",
                1 - exp(-mean) * (1 + mean),
                3,
                "One minus the chances of 0 and 1, with λ = np.",
                f"λ = {mean:.4f}; 1 − (1 + λ) exp(−λ)",
                mistakes={"> for ≥": 1 - exp(-mean) * (1 + mean + mean**2 / 2)},
            ),
            Part(
                "A friend simulates 400 days, cast by cast, to estimate the chance of a "
                "day with no fish. What is the standard error of the estimate?",
                error,
                4,
                "The true chance is c = (1 − p)ⁿ, and the standard error is √(c(1 − c)/400).",
                f"c = ({rare - 1}/{rare})^{casts} = {none:.5f}; √(c(1 − c)/400)",
                marks=3,
                slack=slack_for(error, sqrt(poisson * (1 - poisson) / 400), places=4),
                mistakes={
                    "casts for days": sqrt(none * (1 - none) / casts),
                    "1 − c left out": sqrt(none / 400),
                },
            ),
        ],
        in_words="Her last hundred casts have caught nothing. What does the model say "
        "about her wait for the next fish?",
        model_answer="That it is just like any other, with mean 1/p. The casts are "
        "independent, so the geometric wait has no memory.",
        rubric=[
            "Says that it is unchanged.",
            "Gives independence, or lack of memory, as the reason.",
        ],
    )


def goblin(rng: Random) -> Problem:
    death, one, two = rng.randint(2, 5), rng.randint(2, 9), rng.randint(2, 9)
    sides = rng.choice([24, 30, 36, 40, 50])
    moves = death + one + two
    win = [1.0, 1.0]  # against −1 and 0 hit points
    for _ in range(3):
        win.append((one * win[-1] + two * win[-2]) / moves)
    carried = [1.0, round(win[2], 4)]
    for _ in range(2):
        carried.append((one * carried[-1] + two * carried[-2]) / moves)
    rolls = sides / moves * (1 + one / moves)
    return Problem(
        title="The goblin",
        tools="pencil",
        story=f"You fight a goblin by rolling a fair die with {sides} faces again and "
        f"again. Of those, {death} kill you. There are {one} that deal "
        f"1 damage and {two} that deal 2, and the rest do nothing.",
        numbers=f"{death}, {one}, {two} of {sides}",
        parts=[
            Part(
                "What is your chance against 1 hit point?",
                win[2],
                4,
                "Reroll the blanks, and take the wounding faces' share of what is left.",
                f"{one + two}/{moves}",
                mistakes={"blanks not rerolled": (one + two) / sides},
            ),
            Part(
                "What is your chance against 3?",
                win[4],
                4,
                "Split by the first roll that is not blank, to get W(2) and then W(3).",
                f"W(2) = ({one} W(1) + {two})/{moves} = {win[3]:.5f}; W(3) = ({one} W(2) "
                f"+ {two} W(1))/{moves}",
                marks=3,
                slack=slack_for(win[4], carried[-1], places=4),
                mistakes={"a step too few": win[3]},
            ),
            Part(
                "What is the mean number of rolls in a fight against 2 hit points, "
                "counting the last?",
                rolls,
                3,
                "Each state lasts for a geometric wait. You are sure to be in the first, "
                "and reach the second if the first roll that counts deals 1.",
                f"({sides}/{moves}) × (1 + {one}/{moves})",
                marks=3,
                mistakes={"the last roll not counted": rolls - 1},
            ),
        ],
        in_words="More blank faces are added to the die. Which of your answers change, and why?",
        model_answer="Only (c), which grows. A blank leaves the state as it was, so it adds "
        "rolls without changing how the fight ends.",
        rubric=["Names (c) alone.", "Says that a blank leaves the state unchanged."],
    )
