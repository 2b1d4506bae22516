"""Work out a calculation by recursive descent, with one method for each line of this grammar.

    ratio   = sum ["in" sum]
    sum     = product {("+" | "-") product}
    product = sign power {("*" | "/") sign power | power}
    power   = count ["^" sign count]
    count   = atom [("c" | "p") atom] ["!" | "%" | "k"]
    atom    = number | "e" | "pi" | "(" ratio ")" | ("sqrt" | "exp" | "ln") atom

[ ] is optional, { } repeats, and a sign is "+", "-" or nothing. Every value is a finite float, so
no calculation is slow. The website takes the same steps, in publishing/answers/static/grammar.js.
"""

import math
import re
import tomllib
from collections.abc import Callable
from pathlib import Path

WORDS = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))

_CONSTANTS = {"e": math.e, "pi": math.pi}
_FUNCTIONS: dict[str, Callable[..., float]] = {"sqrt": math.sqrt, "exp": math.exp, "ln": math.log}
_TIMES = ("*", "x", "·")
_OPENERS = {"(", *_CONSTANTS, *_FUNCTIONS}
_KNOWN = {*_OPENERS, *_TIMES, *"+-/^!%)cpk", "in"}


def say(name: str, detail: object = "") -> str:
    return str(WORDS["replies"][name].format(detail))


def _is_number(token: str) -> bool:
    return bool(re.match(r"\.?[0-9]", token))


def _finite(value: float) -> float:
    if not math.isfinite(value):
        raise ValueError(say("size"))
    return value


def _divide(top: float, bottom: float) -> float:
    if not bottom:
        raise ValueError(say("by_zero"))
    return _finite(top / bottom)


def _apply(function: Callable[..., float], *arguments: float) -> float:
    try:
        return function(*arguments)
    except OverflowError:
        raise ValueError(say("size")) from None
    except ValueError:
        raise ValueError(say("undefined")) from None


def _ways(n: float, k: float, *, ordered: bool) -> float:
    """The ways to pick k things from n. A huge count overflows within about a thousand steps."""
    if n % 1 or k % 1 or not 0 <= k <= n:
        raise ValueError(say("counting"))
    ways = 1.0
    for picked in range(int(k if ordered else min(k, n - k))):
        ways = _finite(ways * (n - picked) / (1 if ordered else picked + 1))
    return ways


class _Parser:
    def __init__(self, tokens: list[str]) -> None:
        self.rest, self.last, self.depth = [*tokens, ""], "", 0  # "" marks the end

    def take(self, *wanted: str) -> str:
        """Take the next token and return it, if it is one of these."""
        if self.rest[0] not in wanted:
            return ""
        self.last = self.rest.pop(0)
        return self.last

    def atom_follows(self) -> bool:
        return self.rest[0] in _OPENERS or _is_number(self.rest[0])

    def sign(self) -> int:
        return -1 if self.take("+", "-") == "-" else 1

    def ratio(self) -> float:
        value = self.sum()
        return _divide(value, self.sum()) if self.take("in") else value

    def sum(self) -> float:
        value = self.product()
        while self.rest[0] in ("+", "-"):
            value = _finite(value + self.sign() * self.product())
        return value

    def product(self) -> float:
        value, operator = self.sign() * self.power(), ""
        while self.rest[0] in (*_TIMES, "/") or self.atom_follows():
            if _is_number(self.rest[0]) and self.last not in (")", "!"):
                raise ValueError(say("several"))
            if operator == "/" and self.atom_follows():
                raise ValueError(say("after_bar"))
            before, operator = self.last, self.take(*_TIMES, "/")
            factor = self.sign() * self.power()
            if operator == "/" and self.last in ("%", "k") and self.last != before:
                raise ValueError(say("after_bar"))
            value = _divide(value, factor) if operator == "/" else _finite(value * factor)
        return value

    def power(self) -> float:
        base = self.count()
        if not self.take("^"):
            return base
        exponent = self.sign() * self.count()
        if self.take("^"):
            raise ValueError(say("tower"))
        if base == 0 and exponent < 0:
            raise ValueError(say("by_zero"))
        return _apply(math.pow, base, exponent)

    def count(self) -> float:
        value = self.atom()
        if kind := self.take("c", "p"):
            value = _ways(value, self.atom(), ordered=kind == "p")
        if self.take("!"):
            if self.take("!"):
                raise ValueError(say("double_factorial"))
            return _ways(value, value, ordered=True)
        if self.take("%"):
            return value / 100
        return _finite(value * 1000) if self.take("k") else value

    def atom(self) -> float:
        if not self.atom_follows():
            raise ValueError(say("unreadable"))
        token = self.take(self.rest[0])
        if _is_number(token):
            return _finite(float(token.replace(" ", "")))
        if token in _CONSTANTS:
            return _CONSTANTS[token]
        return self.bracket() if token == "(" else self.function(token)

    def bracket(self) -> float:
        self.depth += 1
        if self.depth > WORDS["deepest"]:
            raise ValueError(say("too_deep", WORDS["deepest"]))
        value = self.ratio()
        if not self.take(")"):
            raise ValueError(say("unreadable"))
        self.depth -= 1
        return value

    def function(self, name: str) -> float:
        if self.rest[0] in _FUNCTIONS:
            raise ValueError(say("reach", name))
        argument = self.atom()
        if self.last != ")" and (self.atom_follows() or self.rest[0] in ("^", "!", "%", *"cpk")):
            raise ValueError(say("reach", name))
        return _apply(_FUNCTIONS[name], argument)


def calculate(text: str) -> float:
    """The value of lower-case text, or a `ValueError` that holds the reply.

    >>> calculate("2(3 + 4) - 5c2")
    4.0
    """
    tokens = re.findall(WORDS["token"], text, flags=re.ASCII)
    for token in tokens:
        if token not in _KNOWN and not _is_number(token):
            raise ValueError(say("word", token))
    if tokens.count("(") != tokens.count(")"):
        raise ValueError(say("brackets"))
    parser = _Parser(tokens)
    value = parser.ratio()
    if parser.rest != [""]:
        raise ValueError(say("unreadable"))
    return value
