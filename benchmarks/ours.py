"""The work, through dicebook's public API. ``peers`` does the same under the same names."""

from fractions import Fraction

# NumPy puts this import off until it is needed, and no side's imports are timed.
import numpy.random  # noqa: F401

from dicebook import Die, Race, combat, d, dice, dragon, recursion, simulation

# The first text to be read builds the grammar, which counts as an import.
dice("2d2kh1")


def exact_dragon(hp: int) -> float | Fraction:
    return recursion.win_chance(dragon(hp), exact=True)


def final_total(passed: int) -> dict[int, float | Fraction]:
    return recursion.final_total(Race(d(6), target=passed + 1), exact=True)


def sum_of_d6(count: int) -> Die:
    return count @ d(6)


def keep_highest(count: int) -> Die:
    return dice(f"{count}d20kh10")


def attacks_to_kill(hp: int) -> list[float]:
    """Return the chance of a kill within 1, 2, ... attacks, until it is within 1e-12 of 1."""
    attacks = combat.attacks_to_kill(combat.attack(bonus=3, ac=12, damage="2d6+5"), hp=hp)
    chances = [attacks.at_most(1)]
    while chances[-1] < 1 - 1e-12:
        chances.append(attacks.at_most(len(chances) + 1))
    return chances


def float_dragon(hp: int) -> float | Fraction:
    return recursion.win_chance(dragon(hp))


def simulated_fights(trials: int) -> float:
    return simulation.win_chance(dragon(), trials, seed=1).value
