"""A race: add up rolls of a die until the total reaches a target, unless death comes first.

Each roll first kills with a fixed chance. A roll that does not kill adds one outcome of the
*truncated die*, the die given no death. The race is won once the total is at least the target.
"""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from fractions import Fraction

from ._checks import MAX_OUTCOMES, Number, cap, chance, digits, expect, listed, whole
from ._display import brief, is_short
from .die import Die

__all__ = ["Race", "dragon"]

MAX_TARGET = 10**15


@dataclass(frozen=True, init=False, repr=False)
class Race:
    """Roll ``die`` until the total is at least ``target``; each roll kills with chance ``death``.

    A total that must *exceed* 12 has a target of 13. A target of 0 or less is won at once.

    >>> from dicebook import Race, d
    >>> Race(d(6), target=13, death=0.05)
    Race(d(6), target=13, death=Fraction(1, 20))
    """

    die: Die
    """The truncated die, which is what a roll adds, given that it does not kill."""
    target: int
    """The total to reach or pass."""
    death: Fraction
    """The chance that any one roll kills."""

    def __init__(self, die: Die, target: int, death: Number = 0) -> None:
        expect(die, Die, 'die must be a Die, such as d(6) or dice("2d6")')
        if die.outcomes[0] < 0:
            raise ValueError(
                f"A race cannot have negative faces, but this die can show {die.outcomes[0]}. "
                "To count them as 0, use die.map(lambda face: max(face, 0))."
            )
        target = whole(target, "target", least=-MAX_TARGET, most=MAX_TARGET)
        death = chance(death, "death")
        cap(digits(death.denominator), 1000, "The number of digits in death", "Use float(death).")
        vars(self).update(die=die, target=target, death=death)

    @classmethod
    def from_faces(
        cls, faces: Iterable[int | None], target: int, *, weights: Iterable[Number] | None = None
    ) -> "Race":
        """Make a race from the faces of one die, where ``None`` marks a death face.

        >>> from dicebook import Race
        >>> Race.from_faces([None, 2, 3, 0], target=10)
        Race(Die([0, 2, 3]), target=10, death=Fraction(1, 4))
        >>> Race.from_faces([None, 5], target=10, weights=[0.1, 0.9]).death
        Fraction(1, 10)
        """
        if isinstance(faces, Mapping) or (
            weights is not None and any(isinstance(x, Mapping | Set) for x in (faces, weights))
        ):
            raise TypeError("Give faces as a list, and weights= as a second list in the same order")
        faces = listed(faces)
        given = [1] * len(faces) if weights is None else listed(weights)
        if len(given) != len(faces):
            raise ValueError(f"There are {len(faces)} faces but {len(given)} weights")
        numbered = Die(dict(enumerate(given)))  # Die checks the weights
        living = {i: whole(faces[i], "a face") for i in numbered.outcomes if faces[i] is not None}
        if not living:  # the truncated die is never rolled, so any die will do
            return cls(Die([0]), target, death=1)
        death = numbered.map(lambda i: i not in living).p(1)
        return cls(numbered.given(lambda i: i in living).map(lambda i: living[i]), target, death)

    def __repr__(self) -> str:
        death = repr(self.death) if is_short(self.death, 20) else f"<{brief(self.death)}>"
        return f"Race({self.die!r}, target={self.target}{f', death={death}' if self.death else ''})"


def dragon(hp: int = 250, sides: int = 20) -> Race:
    """Return the dragon fight: a 1 kills you, the top face deals nothing, the rest deal damage.

    >>> from dicebook import dragon
    >>> dragon(hp=10, sides=6)
    Race(Die([0, 2, 3, 4, 5]), target=10, death=Fraction(1, 6))
    """
    if whole(sides, "sides", most=MAX_OUTCOMES) < 2:
        raise ValueError(f"A dragon's die needs at least 2 sides, not {brief(sides)}")
    die = Die(dict.fromkeys([0, *range(2, sides)], 1))
    return Race(die, whole(hp, "hp"), death=Fraction(1, int(sides)))
