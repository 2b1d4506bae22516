"""The parts of a dice expression: the die that each means, and the words that say so."""

import math
import operator
from dataclasses import dataclass, field
from typing import NamedTuple

from .._checks import SMALLER_DICE, cap, die_size
from ..die import Die
from ._keep import keep

_NEGLIGIBLE = 1e-12  # an exploding die is followed until going on has less chance than this
_OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}
_WORDS = {"+": "plus {}", "-": "minus {}", "*": "times {}", "/": "divided by {} (rounding down)"}


class Term(NamedTuple):
    """Part of an expression."""

    words: str
    die: Die
    rolled: bool = False  # whether chance plays a part, or it is made of plain numbers
    kind: str = ""  # the last operation, or "()" or "negative"
    fraction: bool = False  # a quotient of plain numbers, such as 3/2, that was rounded


def number(value: int) -> Term:
    return Term(str(value), Die([value]))


def combined(a: Term, sign: str, b: Term) -> Term:
    # Words have no precedence, so brackets show what is worked out first.
    sooner = ("*", "/") if sign in "+-" else ("negative",)
    left, right = (f"[{x.words}]" if x.kind in sooner else x.words for x in (a, b))
    die = _OPERATIONS[sign](a.die, b.die)
    return Term(f"{left} {_WORDS[sign].format(right)}", die, a.rolled or b.rolled, sign)


@dataclass
class Pool:
    """Several like dice. Each may be rerolled or explode, and then some may be dropped."""

    count: int
    faces: range
    rule: str = ""  # "ro", "rr", "!" or "!!"
    runs: list[range] = field(default_factory=list)  # the faces that the rule applies to
    above: int = 0  # how many of the highest dice are dropped
    below: int = 0

    @property
    def kept(self) -> int:
        return self.count - self.above - self.below

    def mark(self, new: range) -> None:
        """Apply the rule to more faces, joining them to any runs that they touch."""
        apart = [run for run in self.runs if run.stop < new.start or new.stop < run.start]
        touching = [new, *(run for run in self.runs if run not in apart)]
        joined = range(min(run.start for run in touching), max(run.stop for run in touching))
        self.runs = sorted([*apart, joined], key=lambda run: run.start)

    @property
    def depth(self) -> int:
        """How many explosions in a row are followed."""
        if "!" not in self.rule:
            return 0
        again = sum(map(len, self.runs)) / len(self.faces)
        return math.ceil(math.log(_NEGLIGIBLE) / math.log(again))

    def check_size(self) -> None:
        sides, rolls = len(self.faces), self.depth + 1  # one die may be rolled so many times
        cap(sides * self.depth**2, 10**6, "A die's sides × its explosions²", SMALLER_DICE)
        die_size(self.kept * (sides * rolls - 1) + 1, int(self.count * rolls * math.log10(sides)))
        if self.kept < self.count and sides > 1:
            placed = self.count - max(self.above, self.below)  # those kept, and the nearer end
            size = self.count * (sides * rolls * placed) ** 2
            cap(size, 4 * 10**8, "The dice × (their sides × the dice kept)²", SMALLER_DICE)

    def term(self) -> Term:
        return Term(self._words(), self._die(), rolled=self.count > 0 and len(self.faces) > 1)

    def _die(self) -> Die:
        plain = one = Die(self.faces)
        marked = {face for run in self.runs for face in run}

        def if_marked(roll: Die) -> Die:
            return plain.map(lambda face: roll if face in marked else face)

        if self.rule == "ro":
            one = if_marked(plain)
        elif self.rule == "rr":
            one = plain.given(lambda face: face not in marked)
        for _ in range(self.depth):
            one = if_marked(Die(marked) + one)
        if self.kept == self.count:
            return self.count @ one
        return Die(keep(one.weights, self.count, self.above, self.below))

    def _words(self) -> str:
        name = "Fate die" if self.faces[0] < 0 else f"d{len(self.faces)}"
        faces = " or ".join(f"{r[0]} to {r[-1]}" if len(r) > 1 else str(r[0]) for r in self.runs)
        notes = ["showing -1, 0 or 1"] if self.faces[0] < 0 else []
        if depth := self.depth:
            notes.append(f"exploding on {faces}, cut off after {depth} explosions in a row")
        elif self.rule:
            notes.append(f"rerolling {faces} {'once' if self.rule == 'ro' else 'every time'}")
        if self.above and self.below:
            notes.append(f"dropping the highest {self.above} and the lowest {self.below}")
        elif self.kept < self.count:
            notes.append(f"keeping the {'lowest' if self.above else 'highest'} {self.kept}")
        dice = f"{self.count} roll{'s' * (self.count != 1)} of a {name}"
        return f"{dice} ({'; '.join(notes)})" if notes else dice
