"""Attacks and duels under d20 rules.

One attack is a die: 0 for a miss, and otherwise the damage of a hit or of a critical hit. The
number of attacks needed to kill is then the length of a race to the target's hit points. In a
duel the two fighters' numbers N and M are independent, and whoever starts wins when N <= M.
"""

import math
from collections import Counter
from dataclasses import dataclass

from . import _sums, markov
from ._checks import afford, whole
from ._display import brief
from .die import Die, d
from .notation import _terms
from .notation._grammar import Reading
from .race import Race

__all__ = ["Fighter", "attack", "attacks_to_kill", "critical", "duel"]

_MAX_HP = 10**18


def attack(
    *,
    bonus: int,
    ac: int,
    damage: str | int | Die,
    critical: str | int | Die | None = None,
    roll: Die = d(20),  # noqa: B008 (a Die cannot be changed)
) -> Die:
    """Return the damage that one attack deals, with 0 for a miss.

    The attack hits when ``roll`` plus ``bonus`` is at least the armour class ``ac``. A natural 1
    always misses. A natural 20 always hits, and deals ``critical``. Damage is never below 0.

    >>> from dicebook import combat, dice
    >>> sword = combat.attack(bonus=5, ac=15, damage="2d6+3")
    >>> sword.p(0), sword.mean
    (Fraction(9, 20), Fraction(117, 20))

    By default ``critical`` is ``damage`` with its dice doubled: 4d6+3 here. It must be given
    where that is unclear: with keep, drop, products or division, or when ``damage`` is a Die.

    For advantage, pass ``roll=dice("2d20kh")``, and for disadvantage ``dice("2d20kl")``.

    >>> combat.attack(bonus=5, ac=15, damage=7, roll=dice("2d20kh")).p(7)
    Fraction(319, 400)
    """
    needed = whole(ac, "ac") - whole(bonus, "bonus")
    if not isinstance(roll, Die):
        raise TypeError(f'roll must be a Die, such as dice("2d20kh"), not {brief(roll)}')
    if roll.outcomes[0] < 1 or roll.outcomes[-1] > 20:
        raise ValueError(
            f"roll is the natural roll, from 1 to 20, but it runs from {roll.outcomes[0]} to "
            f"{roll.outcomes[-1]}. Put what is added to it in bonus."
        )
    if critical is None and isinstance(damage, Die):
        raise ValueError(
            "A ready-made Die has no dice to double for a critical hit. Give critical= as "
            'well, or give damage as text, such as "2d6+3".'
        )
    usual = _damage(damage, "damage")
    double = _damage(damage, "damage", 2) if critical is None else _damage(critical, "critical")
    outcomes = usual.outcomes + double.outcomes
    bits = usual.bits + double.bits + _sums.bits(roll._weights)
    _sums.afford_die(outcomes, bits, usual.work + double.work + outcomes * 2000)
    hit, crit = usual.die(), double.die()
    hits = sum(weight for face, weight in roll._weights.items() if max(needed, 2) <= face < 20)
    crits, common = roll._weights.get(20, 0), math.lcm(hit._total, crit._total)
    weights = Counter({0: (roll._total - hits - crits) * common})
    for die, weight in ((hit, hits), (crit, crits)):
        scale = weight * (common // die._total)
        for dealt, ways in die._weights.items():
            weights[max(dealt, 0)] += scale * ways
    return Die._of(weights)


def critical(damage: str) -> Die:
    """Return a critical hit's damage, with each group of dice rolled twice and added.

    >>> from dicebook import combat, dice
    >>> combat.critical("2d6+3") == dice("4d6+3")
    True
    >>> combat.critical("2d6kh1+3") == dice("2d6kh1 + 2d6kh1 + 3")
    True
    """
    Reading(damage).warn(stacklevel=2)  # as dice(damage) would
    return Reading(damage, twice=True).term.die()


def attacks_to_kill(attack: Die, hp: int) -> markov.Rolls:
    """Return the distribution of the number of attacks that remove ``hp`` hit points.

    No tail is cut off. If the attack can never do damage, the mean is ``inf``.

    >>> from dicebook import combat, dice
    >>> hits = combat.attacks_to_kill(dice("d8+4"), hp=34)
    >>> round(hits.mean, 3), round(hits.at_most(4), 6)
    (4.478, 0.541992)
    """
    race = Race(_dealt(attack), whole(hp, "hp", most=_MAX_HP))
    try:
        return markov.rolls(race)
    except ValueError as error:
        raise ValueError(f"{error} Here the race is Race(attack, target=hp).") from None


@dataclass(frozen=True, kw_only=True)
class Fighter:
    """One side of a duel: its hit points, and the damage of its attack on the other side."""

    hp: int
    attack: Die

    def __post_init__(self) -> None:
        vars(self).update(hp=whole(self.hp, "hp", 1, _MAX_HP), attack=_dealt(self.attack))


def duel(first: Fighter, second: Fighter) -> float:
    """Return the chance that ``first``, who starts, wins when the two take turns to attack.

    >>> from dicebook import Die, combat
    >>> coin = combat.Fighter(hp=1, attack=Die([0, 1]))
    >>> round(combat.duel(coin, coin), 6)
    0.666667

    If neither can ever do damage there is no winner, and a ValueError says so. With an ordinary
    weapon, each fighter can have up to about 40,000 hit points.
    """
    for fighter in (first, second):
        if not isinstance(fighter, Fighter):
            raise TypeError(f"duel takes two of Fighter(hp=..., attack=...), not {brief(fighter)}")
    harmless = [fighter.attack.outcomes == (0,) for fighter in (first, second)]
    if all(harmless):
        raise ValueError("Neither fighter can ever do damage, so the duel never ends")
    if any(harmless):
        return float(harmless[1])
    (my_hits, my_work), (hits, work) = (
        _size(first.attack, second.hp),
        _size(second.attack, first.hp),
    )
    afford(
        "Working out this duel",
        "In so long a fight, the fighter who needs fewer attacks (the other's hp / attack.mean) "
        "nearly always wins. If that is close, compare normal curves for the attacks each needs.",
        work=my_work + work + (my_hits + hits) * (10_000 + 10 * my_hits),
    )
    mine = attacks_to_kill(first.attack, second.hp)
    return mine._no_later_than(attacks_to_kill(second.attack, first.hp))


def _size(attack: Die, hp: int) -> tuple[float, float]:
    """Return upper bounds on the hits that a kill can take, and on the cost of following them.

    These let a duel be refused before either fighter's attacks are worked out.
    """
    unit, total = math.gcd(*attack.outcomes), attack._total - attack._weights.get(0, 0)
    hp = -(-hp // unit)
    blows = [(min(x // unit, hp), weight / total) for x, weight in attack._weights.items() if x]
    mean, square = (sum(x**power * chance for x, chance in blows) for power in (1, 2))
    least, spread = blows[0][0], blows[-1][0] - blows[0][0]
    # Needing more hits than this has a chance too small for a float.
    hits = min(hp / least, 2 * hp / mean + 1500 * square / mean**2) + 3
    width = min(hp, spread * min(hits, 40 * math.sqrt(hits))) + 1
    step = min(width * (10 + spread / 4), len(blows) * (2000 + width))
    return hits, hits * (20_000 + 3 * (width + spread) + step)


def _damage(value: str | int | Die, name: str, copies: int = 1) -> _terms.Term:
    if isinstance(value, str):
        reading = Reading(value, copies=copies)
        if copies == 1:  # doubled text has had its warning already
            reading.warn(stacklevel=3)
        return reading.term
    return _terms.given(value if isinstance(value, Die) else Die([whole(value, name)]))


def _dealt(attack: Die) -> Die:
    """Return an attack's damage, counting any below 0 as 0."""
    if not isinstance(attack, Die):
        raise TypeError(
            f'attack must be a Die, from combat.attack or such as dice("d8+4"), not {brief(attack)}'
        )
    return attack if attack.outcomes[0] >= 0 else attack.map(lambda damage: max(damage, 0))
