"""The parts of a dice expression: what each means, and how large it will be.

Every part knows its range and cost before any die is worked out. So a whole expression can be
refused at once, and not after its first hundred terms.
"""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from .._engine import limits, pools
from ..die import Die

_NEGLIGIBLE = 1e-12  # an exploding die is followed until going on has less chance than this
_OPERATORS = {
    "+": ("plus", operator.add),
    "-": ("minus", operator.sub),
    "*": ("times", operator.mul),
    "/": ("divided by", operator.floordiv),
}


class Term(NamedTuple):
    """Part of an expression, with bounds on its outcomes and the steps that work it out."""

    words: str
    size: limits.Size
    steps: list[tuple[Callable[..., Die], int]]  # in postfix order: a function and its arity
    kind: str = ""  # the last operation, or "()" or "negative"
    fraction: bool = False  # a quotient of plain numbers, such as 3/2, that was rounded

    def bracketed(self, *kinds: str) -> str:
        """Return the words, in brackets if the term is of one of these kinds."""
        return f"[{self.words}]" if self.kind in kinds else self.words

    def die(self) -> Die:
        # A stack, unlike recursion, puts no limit on how deep the brackets go.
        stack: list[Die] = []
        for function, arity in self.steps:
            stack.append(function(*[stack.pop() for _ in range(arity)][::-1]))
        return stack[0]


def given(die: Die) -> Term:
    """Return the term for a die that is already worked out."""
    words = str(die.outcomes[0]) if len(die.outcomes) == 1 else "a die"
    return Term(words, limits.size_of(die.weights), [(lambda: die, 0)])


def negative(a: Term) -> Term:
    size = limits.paired(a.size, operator.mul, limits.size_of({-1: 1}))
    return Term(f"minus {a.words}", size, [*a.steps, (operator.neg, 1)], "negative")


def combined(a: Term, sign: str, b: Term) -> Term:
    name, operation = _OPERATORS[sign]
    # Words have no precedence, so brackets show what is worked out first.
    first = ("*", "/") if sign in "+-" else ("negative",)
    words = f"{a.bracketed(*first)} {name} {b.bracketed(*first)}"
    words += " (rounding down)" * (sign == "/")
    size = limits.paired(a.size, operation, b.size)
    return Term(words, size, [*a.steps, *b.steps, (operation, 2)], sign)


@dataclass
class Pool:
    """Several like dice. Each may be rerolled or explode, and then some may be dropped."""

    count: int
    faces: range
    rule: str = ""  # "ro", "rr", "!" or "!!"
    runs: list[range] = field(default_factory=list)  # the faces that the rule applies to
    above: int = 0
    below: int = 0

    @property
    def kept(self) -> int:
        return self.count - self.above - self.below

    def mark(self, faces: range) -> None:
        """Apply the rule to more faces, keeping the runs in order and with no overlaps."""
        runs: list[range] = []
        for run in sorted([*self.runs, faces], key=lambda run: run.start):
            if runs and run.start <= runs[-1].stop:
                runs[-1] = range(runs[-1].start, max(run.stop, runs[-1].stop))
            else:
                runs.append(run)
        self.runs = runs

    @property
    def hits(self) -> int:
        return sum(map(len, self.runs))

    @property
    def depth(self) -> int:
        """How many explosions in a row are followed."""
        if "!" not in self.rule:
            return 0
        return math.ceil(math.log(_NEGLIGIBLE) / math.log(self.hits / len(self.faces)))

    def rule_spelling(self) -> str:
        """Write the rule in a form that has one meaning."""
        rule = "!!" if "!" in self.rule and self.kept < self.count else self.rule
        if rule == "!!" and self.runs == [self.faces[-1:]]:
            return rule
        tests = []
        for run in self.runs:
            if len(run) > 1 and run[0] == self.faces[0]:
                tests.append(f"<={run[-1]}")
            elif len(run) > 1 and run[-1] == self.faces[-1]:
                tests.append(f">={run[0]}")
            else:
                tests += [f"={face}" if face < 0 else str(face) for face in run]
        return "".join(rule + test for test in tests)

    def keep_spelling(self) -> str:
        """Write which dice are kept in a form that has one meaning."""
        if self.above and self.below:
            return f"dh{self.above}dl{self.below}"
        return f"k{'l' if self.above else 'h'}{self.kept}"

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
        return Die(pools.keep(one.weights, self.count, self.above, self.below))

    def _words(self) -> str:
        name = "Fate die" if self.faces[0] < 0 else f"d{len(self.faces)}"
        faces = " or ".join(f"{r[0]} to {r[-1]}" if len(r) > 1 else str(r[0]) for r in self.runs)
        notes = ["showing -1, 0 or 1"] * (self.faces[0] < 0)
        if self.depth:
            notes.append(f"exploding on {faces}, cut off after {self.depth} explosions in a row")
        elif self.rule:
            notes.append(f"rerolling {faces} {'once' if self.rule == 'ro' else 'every time'}")
        if self.above and self.below:
            notes.append(f"dropping the highest {self.above} and the lowest {self.below}")
        elif self.kept < self.count:
            notes.append(f"keeping the {'lowest' if self.above else 'highest'} {self.kept}")
        dice = f"{self.count} roll{'s' * (self.count != 1)} of a {name}"
        return f"{dice} ({'; '.join(notes)})" if notes else dice

    def term(self) -> Term:
        sides, rolls = len(self.faces), self.depth + 1
        low, high = self.faces[0] * (rolls if self.faces[0] < 0 else 1), self.faces[-1] * rolls
        bits = math.log2(sides) * (rolls + (self.rule == "ro"))
        one = limits.rerolled(low, high, bits, passes=self.depth * (self.hits + 1))
        # A run of equal weights adds only a few terms to the recurrence for a sum.
        few = 3 + 6 * len(self.runs) * rolls if self.hits < 2 or rolls == 1 else one.outcomes
        if self.kept < self.count:
            size = limits.kept(one, self.count, self.above, self.below)
        else:
            size = limits.repeated(one, self.count, terms=min(few, one.outcomes))
        return Term(self._words(), size, [(self._die, 0)])
