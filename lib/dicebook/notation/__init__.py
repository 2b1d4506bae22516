"""Dice notation: text such as "4d6kh3 + 2", read as an exact die.

Every group of dice in an expression is rolled independently. Dice tools do not all agree about
what a form means, and a wrong guess would give believable but wrong odds. So a disputed form is
refused, with the spellings that say each meaning, or read with a warning that says how.
"""

import re
import warnings
from collections.abc import Iterator
from functools import cache, partial
from itertools import product
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

from .._display import brief
from ..die import Die
from . import _terms
from ._terms import Pool, Term

if TYPE_CHECKING:
    from lark import Lark, Token

__all__ = ["dice"]

_MAX_LENGTH = 4000
_MAX_NESTING = 100

_GRAMMAR = r"""
?sum: product | sum SIGN product -> pair
?product: signed | product TIMES signed -> pair
?signed: atom _LABEL? | SIGN signed -> sign
?atom: leading -> number | "(" sum ")" -> group | "[" sum "]" -> group | pool
?leading: _LABEL? NUMBER
pool: [leading] _D (NUMBER | NAMED) option*
option: KEEP [NUMBER] | REROLL FACE | EXPLODE [FACE]
_D: /[dw]/
NUMBER: /[0-9]+/
NAMED: /[%f]/
SIGN: /[-+]/
TIMES: /[*x]|\/\/?/
KEEP: /[kd]( *[hl])?/
REROLL: /r( *[or])?/
EXPLODE: /!!?/
FACE: /([<>] *=?|=) *-?[0-9]+|[0-9]+/
_LABEL: /L[L \n]*/
%ignore /[ \n]/
"""

# Most text is this simple, and building the parser takes far longer than working out its die.
_SIMPLE = re.compile(
    r"([0-9]{0,6})d(?!66)([1-9][0-9]{0,5})(?:k([hl])([0-9]{0,6}))?(?: ?([-+]) ?([0-9]{1,6}))?"
)

# Each character stands for one other, so that an error can point at the place in the original.
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {
    ord(character): ord(plain)
    for plain, characters in {
        "+": "➕﹢",
        "-": "\u02d7\u2010\u2011\u2012\u2013\u2014\u2015\u2043\u2212\u2796\ufe58\ufe63",
        "*": "×·⋅∗✕✖⨯",
        "/": "÷∕⁄➗",
        " ": "\u200b\u200c\u200d\u200e\u200f\u202a\u202c\u2060\u2066\u2069\ufe0f\ufeff`",
        "\n": "\r\v\f\x85\u2028\u2029",
    }.items()
    for character in characters
}
_PADDING = re.compile(
    r"^\s*+(?:\[\[(?=/))?[/!.]?(?:(?:gm|blind|self)?roll|(?:gm|[gbs])?r)(?![a-z])"  # a chat command
    r"|\.\s*\Z"  # a full stop
)
# A remark is replaced by Ls. The grammar lets these stand beside a term, but never for one.
_REMARKS = re.compile(
    r"\[[^\[\]]*\]|#.*"
    r"|(?<![a-z])(?:acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic"
    r"|radiant|slashing|thunder|damage)\b"
)
# Dice, an operator and its number, or arithmetic alone: none of these is safe to ignore.
_ROLL = re.compile(
    r"(?<![a-z])(?:[dw] *[0-9%]|df\b|[-x] *[0-9])|(?:[+*/]|plus|minus) *[0-9]|[0-9][^\W\d][0-9]"
    r"|^\[[-+*/()0-9.,\s]*\]$"
)
_ADVANTAGE = "Write 2d20kh for advantage, and 2d20kl for disadvantage."
_SEVERAL_FACES = "For several faces, write d6ro<=2, d6rr1rr2 or d10!>=9."
_WHOLE_TOTALS = "keep or drop each die's whole total"
_ABOUT_X = (
    "Dice tools disagree about x. Write * to multiply, as in d6*6, or ! to explode, as in d6! "
    "or 4d6!!kh3."
)
_X_IS_TIMES = (
    "Here x multiplies, but in some tools it repeats the roll. For the sum of several rolls, "
    'use @, as in 6 @ dice("4d6kh3").'
)
_IN_TURN = (
    "Here each keep or drop chooses from the dice that are left, but in some tools each chooses "
    "from all the dice."
)
_NOT_A_REMARK = (
    "A label or comment is ignored, but this one looks like part of the roll. "
    "Add it to the roll, as in 1d8 + 1d6 [fire], or leave it out."
)

# Text that the grammar would accept, though its writer may well mean something else.
_LOOKALIKES = {
    r"[0-9a-z%!] *\n\s*([0-9dw])": "Give one roll at a time, or join the lines with +.",
    r"[dw] *(66)(?![0-9])": "Dice tools disagree about d66. Write 10*d6+d6 for tens and units, "
    "or use d(66) for a die with that many sides.",
    r"[dw] *(666)(?![0-9])": "Dice tools disagree about d666. Write 100*d6+10*d6+d6 for three "
    "digits, or use d(666) for a die with that many sides.",
    r"[dw] *(00)(?![0-9])": "For percentile dice, write d% or d100.",
    r"[0-9%fhkl!](x)(?: *[-+<>=L]|o|\s*\Z)": _ABOUT_X,
    r"!( +)[0-9]": "Write d6!5 with no space to explode on a 5, or d6!+5 to add 5.",
    r"(?<!/)(/) *(?:\+|1[0-9] *- *20(?![0-9]))": "This looks like a list of attacks or a "
    "critical range. Give one roll at a time, or write // to divide.",
}
# What to say about a syntax error. In each pattern, § marks the place.
_HINTS = {
    r"^[\sL]*§[\sL]*\Z": 'There are no dice here. Write them as in "2d6+3".',
    r"§(?:dis)?adv|§dis\b": _ADVANTAGE,
    r"§(?:keep|drop)|- *§[lh]\b|[0-9][kd]§[<>≤≥=]": "Keep and drop take a number of dice. "
    "Write 4d6kh3 to keep the highest 3, or 4d6dl1 to drop the lowest.",
    r"[0-9%f] *r[or]? *§": "Say which faces to reroll, as in d6ro1, d6rr<=2 or dFro=-1.",
    r"! *§[<>≤≥=](?!=? *-?[0-9])": "Say which faces explode, as in d6!5 or d10!>=9.",
    r"(?:r[or]?|!) *[0-9]+ *§, *[0-9]+(?![0-9dw])": _SEVERAL_FACES,
    r"[dw] *f§\.?[0-9]": "Write dF for the usual Fate die, which some tools call dF.2. "
    "For their dF.1, with four blank faces, use Die([-1, 0, 0, 0, 0, 1]).",
    r"(?:^|[-+*x/(\[])\s*L[L\s]*§": "Expected a number here. A label has no value, so it goes "
    "after the dice or number that it describes.",
    r"(?<![a-z])[dw] *§(?!\()": "Say how many sides the die has, as in 3d6.",
    r"§\Z": 'The text ends too soon. Expected dice or a number, as in "2d6+3", or a ")".',
    r"[0-9](?:§[,.']| §)[0-9]{3}(?![0-9])": "Write a number with no separators, as in 1000d6.",
    r"§[,;]": "Give one roll at a time, in whole numbers.",
    r"§(?:\.[0-9]|[¼-¾⅐-⅞])": "Only whole numbers can be used. Write d6/2 for half a roll, "
    "or d6*3/2 for 1.5 times.",
    r"\) *§[dw]|[dw] *§\(": "The number of dice, and of sides, must be a plain number.",
    r"§[(0-9]": 'Expected + - * or / here. From a stat block\'s "7 (2d6)", give only "2d6".',
    r"§\[[^\[\]]*\]": _NOT_A_REMARK,
    r"(?:\)|[-+*/] *[0-9]+) *§(?:!|k[hl0-9]|d[hl]|r[or0-9])": "An option goes straight after "
    "its dice, as in 2d20kh+5.",
    r"L\s*§[dkrw!]": "A label goes after the dice and their options, as in 4d6kh3 [Strength].",
    r"[-+*/]\s*§[a-z@]": "Expected dice or a number here. Replace a name with its value.",
}


class _Doubt(NamedTuple):
    """A form that dice tools disagree about, and one choice of what it means."""

    form: str
    choice: str
    place: int | None


class _Written(Die):
    """A die that remembers how its text was read."""

    _reading: str

    def __init__(self, reader: "_Reader") -> None:
        term = reader.read()
        reader.warn(term, stacklevel=4)
        super().__init__(term.die())
        ignored = ", ignoring " + ", ".join(map(_quoted, reader.remarks)) if reader.remarks else ""
        vars(self).update(_reading=f"{_quoted(reader.text)} is read as {term.words}{ignored}.")

    def _caption(self) -> str:
        return f"{self._reading} {super()._caption()}."

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(self._caption())


def dice(text: str) -> Die:
    """Return the exact die that a piece of dice notation describes.

    >>> from dicebook import dice
    >>> dice("2d6 + 3").mean
    Fraction(10, 1)
    >>> dice("4d6kh3").at_least(18)
    Fraction(7, 432)

    These forms are understood, in any case and with or without spaces::

        3d6  d20  d%  4dF  2W6    dice; d% is 1 to 100, and dF is -1, 0 or 1
        + - * / ( )               arithmetic; each division rounds down
        4d6kh3  4d6k3  2d20kl     keep the highest or the lowest (one, if no number)
        4d6dl1  4d6d1  5d6dh1dl1  drop the lowest, the highest or both
        2d6ro1  2d6ro<=2          reroll once, and take the new roll
        1d6rr1  4d6rr1rr2kh3      reroll as often as it takes
        1d6!  1d10!>=9  3d6!!kh2  explode: roll again and add (with keep, write !!)
        /roll 1d8 [sword] fire    chat commands, labels and damage types are ignored

    An exploding die is cut off where going on has a chance below 1e-12. In a notebook, the
    die's display says in words how the text was read, and what was ignored.

    Two forms mean something else in other tools, and give a warning with a clearer spelling.
    The x in 6x4d6 multiplies one roll. In a chain such as 4d8kh3dl1, each keep or drop chooses
    from the dice that are left.

    A ValueError points at a syntax error, offers clear spellings for a form that dice tools
    disagree about, or refuses work that is too large. Text can have 4,000 characters and
    brackets 100 deep. 1000d6 and 100d20kh10 are well within the limits.

    >>> dice("1d6r1")
    Traceback (most recent call last):
    ValueError: Dice tools disagree about r. Write ro1 to reroll once, or rr1 to reroll always.
      1d6r1
         ^
    """
    return _Written(_Reader(text))


def _term(text: str, copies: int = 1, stacklevel: int = 5) -> Term:
    """Read text without working it out. A critical hit has two ``copies`` of each die."""
    reader = _Reader(text, copies)
    term = reader.read()
    if copies == 1:
        reader.warn(term, stacklevel)  # by default, at the line that called combat.attack
    return term


def _comparison(marked: str) -> str | None:
    """Say how to ask what text such as 3d6>=4 may be asking, with its own numbers if it can."""
    marked = marked.replace("=>", ">=").replace("=<", "<=")
    if not (match := re.search(r"§(?:cs *([<>]=?|[≤≥=])?|([<>]=?|[≤≥=]))", marked)):
        return None
    own = re.fullmatch(
        r"\s*([1-9][0-9]?)?[dw]([1-9][0-9]{0,2}) *§(?:cs *)?[<>=≤≥]?=? *([0-9]+)", marked
    )
    count, sides, n = map(int, own.groups("1")) if own else (3, 6, 4)
    sign, say = match[1] or match[2] or ">=", "" if own else ", say,"
    sign = {"≤": "<=", "≥": ">=", "=": "=="}.get(sign, sign)
    words, chance = {
        "==": ("exactly", f"p({n})"),
        ">=": ("at least", f"at_least({n})"),
        ">": ("more than", f"at_least({n + 1})"),
        "<=": ("at most", f"at_most({n})"),
        "<": ("less than", f"at_most({n - 1})"),
    }[sign]
    return (
        "Dice tools disagree on whether this compares the sum or counts successes, so give the "
        f"roll without its result or target. The chance that {count}d{sides}{say} "
        f'totals {words} {n} is dice("{count}d{sides}").{chance}. The number of dice that show '
        f"{words} {n} is {count} @ d({sides}).map(lambda face: int(face {sign} {n}))."
    )


def _quoted(text: str) -> str:
    return f'"{" ".join(text.split())}"'


@cache
def _parser() -> "Lark":
    from lark import Lark

    return Lark(_GRAMMAR, start="sum", parser="lalr")


class _Reader:
    """Turns text into a Term. Each rule of the grammar has a method of the same name."""

    plain: str

    def __init__(self, text: str, copies: int = 1) -> None:
        if not isinstance(text, str):
            raise TypeError(f'dice takes text, such as "2d6+3", not {brief(text)}')
        if len(text) > _MAX_LENGTH:
            raise ValueError(
                f"This text has {len(text):,} characters, and the limit is {_MAX_LENGTH:,}. "
                "Gather like dice together: d6+d6+d6 is 3d6."
            )
        self.text, self.copies = text, copies
        self.remarks: list[str] = []
        # For each stretch of text that other tools read differently: its end, a clearer
        # spelling, and the difference.
        self.unclear: dict[int, tuple[int, str, str]] = {}

    def read(self) -> Term:
        return self.simple() or self.parse()

    def warn(self, term: Term, stacklevel: int) -> None:
        if not (self.unclear and term.bits):
            return
        clear = self.text
        for start, (end, spelling, _) in sorted(self.unclear.items(), reverse=True):
            clear = clear[:start] + spelling + clear[end:]
        reasons = " ".join(sorted({reason for _, _, reason in self.unclear.values()}))
        warnings.warn(
            f"{_quoted(self.text)} is read as {term.words}. Write {clear!r} for the same die "
            f"with no warning. {reasons}",
            stacklevel=stacklevel,
        )

    def simple(self) -> Term | None:
        """Read text such as 4d6kh3+2, but leave anything doubtful to the parser."""
        if not (match := _SIMPLE.fullmatch(self.text)):
            return None
        count, sides, side, kept, sign, number = match.groups()
        pool = Pool(int(count or 1) * self.copies, range(1, int(sides) + 1))
        if side:
            dropped = pool.count - int(kept or 1)
            if self.copies > 1 or not 0 <= dropped < pool.count:
                return None
            pool.above, pool.below = (dropped, 0) if side == "l" else (0, dropped)
        return _terms.combined(pool.term(), sign, self.number(number)) if sign else pool.term()

    def simplified(self) -> str:
        """Return the text in lower-case ASCII, with every character still in its place."""
        plain = re.sub("[A-Z]", lambda match: match[0].lower(), self.text.translate(_PLAIN))
        plain = re.sub(r"[^\S\n]", " ", plain)
        plain = _PADDING.sub(lambda match: re.sub(r"[^\[]", " ", match[0]), plain)
        return re.sub(r"\bplus\b", "+   ", _REMARKS.sub(self.remark, plain))

    def remark(self, match: re.Match[str], offset: int = 0) -> str:
        place = offset + match.start()
        if not _ROLL.search(match[0]):
            self.remarks.append(self.text[place : place + len(match[0])])
            return "L" * len(match[0])
        if match[0][0] == "#":
            self.refuse(_NOT_A_REMARK, place)
        # These brackets are for grouping, as in Roll20's [[2d6]].
        return f"[{_REMARKS.sub(partial(self.remark, offset=place + 1), match[0][1:-1])}]"

    def refuse(self, message: str, place: int | None) -> NoReturn:
        place = place or 0
        start = max(place - 40, 0)
        line = re.sub(r"\s", " ", self.text[start : place + 30])
        raise ValueError(f"{message}\n  {line}\n  {' ' * (place - start)}^") from None

    def parse(self) -> Term:
        from lark import Tree, UnexpectedInput

        self.plain = self.simplified()
        depth = 0
        for place, character in enumerate(self.plain):
            depth += (character in "([") - (character in ")]")
            if depth > _MAX_NESTING:
                self.refuse(f"Brackets can go at most {_MAX_NESTING} deep.", place)
        if long := re.search(r"[0-9]{19}", self.plain):
            self.refuse("A number can have at most 18 digits.", long.start())
        self.refuse_lookalikes()
        try:
            tree = _parser().parse(self.plain.replace("≤", "<").replace("≥", ">"))
        except UnexpectedInput as error:
            at_end = getattr(getattr(error, "token", None), "type", "") == "$END"
            self.explain(len(self.plain.rstrip()) if at_end else error.pos_in_stream or 0)
        done: dict[int, Any] = {}
        for node in tree.iter_subtrees():  # children come first
            parts = [done.pop(id(x)) if isinstance(x, Tree) else x for x in node.children]
            done[id(node)] = parts if node.data == "option" else getattr(self, node.data)(*parts)
            node.children = []  # Freeing a deep tree all at once overflows the browser's stack.
        term: Term = done[id(tree)]
        return term

    def refuse_lookalikes(self) -> None:
        asks = re.search(r"(?i)\b(?:(?:dis)?adv(?:antage)?|dis)\b", self.text)
        if asks and not re.search(r"k|d *[hl]", self.plain):
            self.refuse(_ADVANTAGE, asks.start())
        for pattern, message in _LOOKALIKES.items():
            if match := re.search(pattern, self.plain):
                self.refuse(message, match.start(1))
        for match in re.finditer(r"[dw] *([0-9]+)[dhklor!<=>0-9]*+(x)([0-9]+)", self.plain):
            if int(match[3]) <= int(match[1]):
                self.refuse(_ABOUT_X, match.start(2))
        for match in re.finditer(r"(r[or]?|!) *([0-9]+)(-)([0-9]++)(?![dw])", self.plain):
            if int(match[2]) < int(match[4]):
                self.refuse(
                    f"{_SEVERAL_FACES} To subtract {match[4]}, put spaces around the minus.",
                    match.start(3),
                )
        match = re.fullmatch(r"[\sL]*([0-9]+) *(-) *([0-9]+)[\sL]*", self.plain)
        if match and int(match[1]) < int(match[3]):
            self.refuse(
                "A range does not say which dice to roll. For 2-12, write 2d6.", match.start(2)
            )

    def explain(self, place: int) -> NoReturn:
        # The parser may have taken the start of a word, such as the d of "drop", for notation.
        while place and re.fullmatch("[a-z]{2}", self.plain[place - 1 : place + 1]):
            place -= 1
        marked = f"{self.plain[:place].replace('§', '?')}§{self.plain[place:].replace('§', '?')}"
        for pattern, hint in _HINTS.items():
            if re.search(pattern, marked.rstrip()):
                self.refuse(hint, place)
        if advice := _comparison(marked.rstrip()):
            self.refuse(advice, place)
        word = re.match(r"(?s)[^\W\d]+|.", self.text[place:])
        self.refuse(
            f"Did not expect {brief(word and word[0])} here. help(dice) lists the forms that are "
            "read. A label goes in [square brackets].",
            place,
        )

    def number(self, token: str) -> Term:
        return _terms.given(Die([int(token)]))

    def group(self, term: Term) -> Term:
        return term._replace(
            words=term.words if term.kind == "()" else f"[{term.words}]", kind="()"
        )

    def sign(self, sign: "Token", term: Term) -> Term:
        return _terms.negative(term) if sign == "-" else term

    def pair(self, a: Term, token: "Token", b: Term) -> Term:
        sign, place = token[0].replace("x", "*"), token.start_pos or 0
        if token == "x":
            self.unclear[place] = place + 1, "*", _X_IS_TIMES
        if sign == "/" and b.low == b.high == 0:
            self.refuse("Cannot divide by 0.", place)
        if self.copies > 1 and sign in "*/" and a.bits + b.bits:
            self.cannot_double(token)
        if token == "/" and "()" not in (a.kind, b.kind) and (b.bits or 0 <= a.high < b.low):
            self.refuse(
                "This looks like a choice, as in 1d8/1d10, or a fraction. Give one roll at a "
                "time. To halve it, write 1d6/2. To divide here and round down, write //.",
                place,
            )
        if sign == "*" and (a.fraction or b.fraction):
            self.refuse(
                "Dice tools disagree on when a fraction is rounded. Write 1d6*3/2 to round last, "
                "or 3//2*1d6 to round first.",
                place,
            )
        term = _terms.combined(a, sign, b)
        return term._replace(fraction=token == "/" and not term.bits and a.low % b.low != 0)

    def cannot_double(self, token: "Token") -> NoReturn:
        self.refuse(
            "It is not clear how a critical hit doubles these dice. Give critical= as well. "
            "To roll each group of dice twice, that is critical=combat.critical(damage).",
            token.start_pos,
        )

    def pool(self, count: "Token | None", sides: "Token", *options: "list[Token]") -> Term:
        if sides.isdigit() and not 1 <= int(sides) <= 1_000_000:
            self.refuse("A die needs from 1 to 1,000,000 sides.", sides.start_pos)
        faces = range(-1, 2) if sides == "f" else range(1, int(sides.replace("%", "100")) + 1)
        # Try each way of settling what tools disagree about, so as to offer only those that work.
        offers: dict[str, list[_Doubt]] = {}
        errors = []
        for reroll, inclusive in product(("ro", "rr"), (True, False)):
            pool = Pool(int(count or 1) * self.copies, faces)
            doubts: list[_Doubt] = []
            try:
                for token, value in options:
                    if token.type == "KEEP":
                        doubts += self.keep(pool, token, value)
                    else:
                        doubts += self.rule(pool, token, value, reroll, inclusive)
                term = pool.term()
            except ValueError as error:
                errors.append(error)
                continue
            if not doubts:
                self.note_chain(pool, [option for option in options if option[0].type == "KEEP"])
                return term
            start = f"{count or ''}d{sides.upper()}" if len(options) > 1 else ""
            offers[
                start
                + pool.rule_spelling()
                + (pool.keep_spelling() if pool.kept < pool.count else "")
            ] = doubts
        if not offers:
            raise errors[0]
        spellings = ", or ".join(
            f"{spelling} to {' and '.join(dict.fromkeys(doubt.choice for doubt in doubts))}"
            for spelling, doubts in offers.items()
        )
        first = next(iter(offers.values()))[0]
        self.refuse(f"Dice tools disagree about {first.form}. Write {spellings}.", first.place)

    def note_chain(self, pool: Pool, keeps: "list[list[Token]]") -> None:
        """Tools agree on one keep or drop, and on a drop from each end, but on no other chain."""
        names = sorted(token.replace(" ", "") for token, _ in keeps)
        if len(names) > 1 and names not in (["dh", "dl"], ["d", "dh"]):
            for token, value in keeps:
                spelling = pool.keep_spelling() if token is keeps[-1][0] else ""
                end = (value or token).end_pos or 0
                self.unclear[token.start_pos or 0] = end, spelling, _IN_TURN

    def keep(self, pool: Pool, token: "Token", value: "Token | None") -> Iterator[_Doubt]:
        name, n, place = token.replace(" ", ""), int(value or 1), token.start_pos or 0
        if self.copies > 1:
            self.cannot_double(token)
        if name == "d" and (value is None or (n > 1 and self.plain[place - 1] == " ")):
            self.refuse("Write 8d6+d4 to add a die, or 4d6dl1 to drop the lowest.", place)
        if pool.rule == "!":
            yield _Doubt("keeping dice that explode", _WHOLE_TOTALS, place)
        dropped = pool.kept - n if name[0] == "k" else n
        if not 0 <= dropped < pool.kept:
            verb = "keep" if name[0] == "k" else "drop"
            self.refuse(f"Cannot {verb} {n} of {pool.kept} dice.", place)
        if name in ("kl", "dh"):
            pool.above += dropped
        else:
            pool.below += dropped

    def rule(
        self, pool: Pool, token: "Token", value: "Token | None", reroll: str, inclusive: bool
    ) -> Iterator[_Doubt]:
        """Apply a rule, taking r to mean ``reroll``, and < or > to be ``inclusive`` or not."""
        name, place = token.replace(" ", ""), token.start_pos
        test = value.replace(" ", "") if value else str(pool.faces[-1])
        face = int(test.lstrip("<=>"))
        if value and self.plain[value.start_pos or 0] in "≤≥":
            test = f"{test[0]}={face}"
        written = name + test
        if name == "r":
            name = reroll
            yield _Doubt("r", "reroll once" if reroll == "ro" else "reroll always", place)
        if re.match(r"[<>](?!=)", test):
            yield _Doubt(written, f"{'include' if inclusive else 'leave out'} {face}", place)
            if not inclusive:
                face += 1 if test[0] == ">" else -1
        if pool.kept < pool.count:
            choice = _WHOLE_TOTALS if "!" in name else "keep or drop afterwards"
            yield _Doubt(f"{name} after keep or drop", choice, place)
        if pool.rule not in ("", name):
            self.refuse(
                f"Dice tools disagree about {pool.rule} together with {name}. "
                "Write only one of them.",
                place,
            )
        low, high = pool.faces[0], pool.faces[-1]
        marked = range(
            low if test[0] == "<" else max(face, low),
            1 + (high if test[0] == ">" else min(face, high)),
        )
        if not marked:
            self.refuse(f"No face of this die matches {written}.", place)
        pool.rule = name
        pool.mark(marked)
        if name != "ro" and pool.hits == len(pool.faces):
            self.refuse("Every face would be rolled again, so this never stops.", place)


class _Twice(_Reader):
    """Reads text with each group of dice rolled twice and added."""

    def pool(self, count: "Token | None", sides: "Token", *options: "list[Token]") -> Term:
        once = super().pool(count, sides, *options)
        return _terms.combined(once, "+", once)
