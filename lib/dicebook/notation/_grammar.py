"""From text to a Term: make the text plain, parse it, and give each rule its meaning."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, product
from typing import TYPE_CHECKING, Any

from .._display import brief
from .._engine.limits import MAX_NESTING, MAX_OUTCOMES, MAX_TEXT
from ..die import Die
from . import _advice, _terms
from ._advice import SAY, Doubt, Refusal
from ._terms import Pool, Term

if TYPE_CHECKING:
    from lark import Lark, Token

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
FACE: /([<>≤≥] *=?|=) *-?[0-9]+|[0-9]+/
_LABEL: /L[L \n]*/
%ignore /[ \n]/
"""

# What pasted text holds, and the plain form that the grammar knows.
_PLAIN = {
    r"[➕﹢]": "+",
    r"[\u02d7\u2010-\u2015\u2043\u2212\u2796\ufe58\ufe63]": "-",
    r"[×·⋅∗✕✖⨯]": "*",
    r"[÷∕⁄➗]": "/",
    r"[\r\v\f\x85\u2028\u2029]": "\n",
    r"[^\S\n]|[\u200b-\u200f\u202a\u202c\u2060\u2066\u2069\ufe0f\ufeff`]": " ",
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
_WHOLE_TOTALS = "keep or drop each die's whole total"


@cache
def _parser() -> Lark:
    from lark import Lark  # slow to import in a browser, and most chapters read no dice text

    return Lark(_GRAMMAR, start="sum", parser="lalr")


def _quoted(text: str) -> str:
    return f'"{" ".join(text.split())}"'


class Reading:
    """Text, and the ``term`` that it means. Each rule of the grammar has a method of its name.

    A critical hit has two ``copies`` of each die, or else rolls each group of dice ``twice``.
    """

    def __init__(self, text: str, *, copies: int = 1, twice: bool = False) -> None:
        if not isinstance(text, str):
            raise TypeError(f'dice takes text, such as "2d6+3", not {brief(text)}')
        if len(text) > MAX_TEXT:
            size = f"This text has {len(text):,} characters, and the limit is {MAX_TEXT:,}."
            raise ValueError(f"{size} Gather like dice together: d6+d6+d6 is 3d6.")
        self.text, self.copies, self.twice = text, copies, twice
        self.remarks: list[str] = []
        self.cautions: set[str] = set()  # how else the text might be read
        self.clearer = list(text)  # a spelling that needs no cautions
        try:
            self.plain = self.made_plain()
            self.term = self.parse()
        except Refusal as refusal:
            raise ValueError(refusal.pointing_at(text)) from None

    def caption(self) -> str:
        ignored = ", ignoring " + ", ".join(map(_quoted, self.remarks)) if self.remarks else ""
        return f"{_quoted(self.text)} is read as {self.term.words}{ignored}."

    def warn(self, stacklevel: int) -> None:
        """Give the cautions, if there are dice. ``stacklevel`` counts from the caller."""
        if self.cautions and self.term.size.bits:
            read = f"{_quoted(self.text)} is read as {self.term.words}."
            write = f"Write {''.join(self.clearer)!r} for the same die with no warning."
            why = " ".join(sorted(self.cautions))
            warnings.warn(f"{read} {write} {why}", stacklevel=stacklevel + 1)

    def respell(self, first: Token, last: Token, spelling: str, caution: str) -> None:
        """Note a caution about these tokens, and a spelling of them that needs none."""
        stretch = slice(first.start_pos, last.end_pos)
        self.clearer[stretch] = [spelling] + [""] * (len(self.text[stretch]) - 1)
        self.cautions.add(caution)

    def made_plain(self) -> str:
        """Return the text in plain lower case. Nothing moves, so that errors can point at it."""
        plain = self.text
        for pattern, form in _PLAIN.items():
            plain = re.sub(pattern, form, plain)
        plain = re.sub("[！-～]", lambda full_width: chr(ord(full_width[0]) - 0xFEE0), plain)
        plain = re.sub("[A-Z]", lambda capital: capital[0].lower(), plain)
        plain = _PADDING.sub(lambda padding: re.sub(r"[^\[]", " ", padding[0]), plain)
        return re.sub(r"\bplus\b", "+   ", _REMARKS.sub(self.remark, plain))

    def remark(self, match: re.Match[str], offset: int = 0) -> str:
        place = offset + match.start()
        if not _ROLL.search(match[0]):
            self.remarks.append(self.text[place : place + len(match[0])])
            return "L" * len(match[0])
        if match[0][0] == "#":
            raise Refusal(SAY["not a remark"], place)
        # These brackets are for grouping, as in Roll20's [[2d6]].
        return f"[{_REMARKS.sub(lambda inner: self.remark(inner, place + 1), match[0][1:-1])}]"

    def parse(self) -> Term:
        from lark import Tree, UnexpectedInput

        for place, depth in enumerate(accumulate((x in "([") - (x in ")]") for x in self.plain)):
            if depth > MAX_NESTING:
                raise Refusal(f"Brackets can go at most {MAX_NESTING} deep.", place)
        _advice.refuse_lookalikes(self.text, self.plain)
        try:
            tree = _parser().parse(self.plain)
        except UnexpectedInput as error:
            at_end = getattr(getattr(error, "token", None), "type", "") == "$END"
            place = len(self.plain.rstrip()) if at_end else error.pos_in_stream or 0
            raise _advice.syntax_error(self.text, self.plain, place) from None
        # The browser's stack is too small to recurse on a deep tree, or to free one all at once.
        done: dict[int, Any] = {}
        for node in tree.iter_subtrees():  # children come first
            parts = [done.pop(id(x)) if isinstance(x, Tree) else x for x in node.children]
            done[id(node)] = parts if node.data == "option" else getattr(self, node.data)(*parts)
            node.children = []
        term: Term = done[id(tree)]
        return term

    def number(self, digits: Token) -> Term:
        return _terms.given(Die([int(digits)]))

    def group(self, term: Term) -> Term:
        return term if term.kind == "()" else term._replace(words=f"[{term.words}]", kind="()")

    def sign(self, sign: Token, term: Term) -> Term:
        return _terms.negative(term) if sign == "-" else term

    def pair(self, a: Term, token: Token, b: Term) -> Term:
        sign, place, x, y = token[0].replace("x", "*"), token.start_pos, a.size, b.size
        if token == "x":
            self.respell(token, token, "*", SAY["x repeats"])
        if sign == "/" and y.low == y.high == 0:
            raise Refusal("Cannot divide by 0.", place)
        if self.copies > 1 and sign in "*/" and (x.bits or y.bits):
            raise Refusal(SAY["critical"], place)
        if token == "/" and "()" not in (a.kind, b.kind) and (y.bits or 0 <= x.high < y.low):
            raise Refusal(SAY["slash"], place)
        if sign == "*" and (a.fraction or b.fraction):
            raise Refusal(SAY["rounding"], place)
        term = _terms.combined(a, sign, b)
        return term._replace(fraction=token == "/" and not term.size.bits and x.low % y.low != 0)

    def pool(self, count: Token | None, sides: Token, *options: list[Token]) -> Term:
        if sides.isdigit() and not 1 <= int(sides) <= MAX_OUTCOMES:
            raise Refusal(f"A die needs from 1 to {MAX_OUTCOMES:,} sides.", sides.start_pos)
        faces = range(-1, 2) if sides == "f" else range(1, int(sides.replace("%", "100")) + 1)
        # Try each way of settling what tools disagree about, so as to offer only those that work.
        offers, errors = {}, []
        for reroll, inclusive in product(("ro", "rr"), (True, False)):
            pool = Pool(int(count or 1) * self.copies, faces)
            doubts: list[Doubt] = []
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
                return _terms.combined(term, "+", term) if self.twice else term
            dice = f"{count or ''}d{sides.upper()}" if len(options) > 1 else ""
            keep = pool.keep_spelling() if pool.kept < pool.count else ""
            offers[dice + pool.rule_spelling() + keep] = doubts
        raise _advice.disputed(offers) if offers else errors[0]

    def note_chain(self, pool: Pool, keeps: list[list[Token]]) -> None:
        """Tools agree on one keep or drop, and on a drop from each end, but on no other chain."""
        names = sorted(token.replace(" ", "") for token, _ in keeps)
        if len(names) > 1 and names not in (["dh", "dl"], ["d", "dh"]):
            for token, value in keeps:
                spelling = pool.keep_spelling() if token is keeps[-1][0] else ""
                self.respell(token, value or token, spelling, SAY["chain"])

    def keep(self, pool: Pool, token: Token, value: Token | None) -> Iterator[Doubt]:
        """Keep or drop some of the pool's dice."""
        name, n, place = token.replace(" ", ""), int(value or 1), token.start_pos or 0
        if self.copies > 1:
            raise Refusal(SAY["critical"], place)
        if name == "d" and (value is None or (n > 1 and self.plain[place - 1] == " ")):
            raise Refusal(SAY["bare d"], place)
        if pool.rule == "!":
            yield "keeping dice that explode", _WHOLE_TOTALS, place
        verb, dropped = ("keep", pool.kept - n) if name[0] == "k" else ("drop", n)
        if not 0 <= dropped < pool.kept:
            raise Refusal(f"Cannot {verb} {n} of {pool.kept} dice.", place)
        if name in ("kl", "dh"):
            pool.above += dropped
        else:
            pool.below += dropped

    def rule(
        self, pool: Pool, token: Token, value: Token | None, reroll: str, inclusive: bool
    ) -> Iterator[Doubt]:
        """Reroll or explode, taking r to mean ``reroll``, and < or > to be ``inclusive`` or not."""
        name, place = token.replace(" ", ""), token.start_pos
        test = value.replace(" ", "") if value else str(pool.faces[-1])
        written, face = name + test, int(test.lstrip("<≤=≥>"))
        if value and written.startswith("!=") and face >= 0:  # dF!=-1 has no shorter spelling
            self.respell(token, value, f"!{face}", SAY["not equal"])
        if name == "r":
            name = reroll
            yield "r", "reroll once" if reroll == "ro" else "reroll always", place
        if re.match(r"[<>](?!=)", test):
            yield written, f"{'include' if inclusive else 'leave out'} {face}", place
            if not inclusive:
                face += 1 if test[0] == ">" else -1
        if pool.kept < pool.count:
            choice = _WHOLE_TOTALS if "!" in name else "keep or drop afterwards"
            yield f"{name} after keep or drop", choice, place
        if pool.rule not in ("", name):
            both = f"{pool.rule} together with {name}"
            raise Refusal(f"Dice tools disagree about {both}. Write only one of them.", place)
        low = pool.faces[0] if test[0] in "<≤" else max(face, pool.faces[0])
        high = pool.faces[-1] if test[0] in ">≥" else min(face, pool.faces[-1])
        if low > high:
            raise Refusal(f"No face of this die matches {written}.", place)
        pool.rule = name
        pool.mark(range(low, high + 1))
        if name != "ro" and pool.hits == len(pool.faces):
            raise Refusal("Every face would be rolled again, so this never stops.", place)
