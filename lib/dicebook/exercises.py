"""Check an answer to one of the book's exercises, without giving the answer away."""

import json
import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from html import escape
from numbers import Number
from pathlib import Path

__all__ = ["Verdict", "check", "folded"]

_KEY = json.loads(Path(__file__).with_name("answer_key.json").read_bytes())
_HOW = 'Give one number, such as 0.278, "5/18" or "27.8%".'
_DECIMAL = r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,3})?"
_NUMBER = re.compile(rf"([-+]?{_DECIMAL})(?:/({_DECIMAL}))? ?(%?)")


@dataclass(frozen=True, repr=False)
class Verdict:
    """What `check` made of an answer. It is true when the answer is right."""

    correct: bool
    message: str

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        return f'<p class="dicebook-verdict">{escape(self.message)}</p>'


class _Folded(tuple[object, ...]):
    def __repr__(self) -> str:
        return "\n".join(map(str, self))

    def _repr_html_(self) -> str:
        # Jupyter reopens a collapsed output whenever its cell runs, but leaves <details> shut.
        lines = "\n".join(str(line) for line in self if not isinstance(line, Verdict))
        parts = [f"<pre>{escape(lines)}</pre>"] if lines else []
        parts += [line._repr_html_() for line in self if isinstance(line, Verdict)]
        return f"<details><summary>Result of the solution</summary>{''.join(parts)}</details>"


def folded(*results: object) -> object:
    """End a worked solution. Its lines and verdicts stay out of sight until the reader opens them.

    >>> from dicebook.exercises import check, folded
    >>> folded("15 pairs of 36", check("1.1", 15 / 36))
    15 pairs of 36
    Right.
    """
    return _Folded(results)


def _from_text(text: str) -> Fraction:
    if len(text) > 200:
        raise ValueError(f"An answer may have up to 200 characters. {_HOW}")
    garbled = re.search(r"\d[¼-¾⅐-⅞]|[²³¹⁰-⁹]", text)  # normalising turns 1½ into 11/2
    tidy = re.sub(r"[\s\ufeff]+", " ", unicodedata.normalize("NFKC", text)).strip()
    tidy = re.sub(r" ?[/⁄] ?", "/", re.sub("[−–]", "-", tidy))
    tidy = re.sub(r"\d", lambda digit: str(int(digit[0])), tidy)  # the digits of any script
    if not garbled and re.search(r"(?<![\d.,])[1-9]\d{0,2},\d{3}(?![\d.,])", tidy):
        whole, decimal = tidy.replace(",", ""), tidy.replace(",", ".")
        raise ValueError(f"{text!r} could be {whole} or {decimal}. Write it without the comma.")
    match = _NUMBER.fullmatch(tidy.replace(",", "."))
    if garbled or not match or not Fraction(match[2] or 1):
        raise ValueError(f"I cannot read {text!r}. {_HOW}")
    return Fraction(match[1]) / Fraction(match[2] or 1) / (100 if match[3] else 1)


def _from_number(given: object) -> Fraction:
    if isinstance(given, bool) or not (isinstance(given, Number) or hasattr(given, "evalf")):
        raise ValueError(f"That is a {type(given).__name__}, not a number. {_HOW}")
    try:
        return Fraction(float(given))  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        raise ValueError(f"That is not a finite number of ordinary size. {_HOW}") from None


def check(exercise: str, answer: object = ...) -> Verdict:
    """Say whether `answer` is right, to the precision that the exercise states.

    The answer may be a number, or text holding a fraction, a decimal or a percentage. A likely
    mistake is named. Leaving the answer as ``...`` is no error, so Run All carries on.

    >>> from dicebook.exercises import check
    >>> check("1.1", "5/12")
    Right.
    >>> check("1.1", "41.7%").correct
    True
    >>> check("1.1", ...)
    Not answered yet. Put your answer in place of the three dots.
    """
    if not (key := _KEY.get(str(exercise))):
        remedy = 'Give its number in quotes, like "4.2".'
        raise ValueError(f"There is no numeric exercise {exercise!r}. {remedy}")
    if answer is ... or answer is None:
        return Verdict(False, "Not answered yet. Put your answer in place of the three dots.")
    try:
        given = _from_text(answer) if isinstance(answer, str) else _from_number(answer)
    except ValueError as unreadable:
        return Verdict(False, str(unreadable))
    for value, reply in key["replies"]:  # the right answer, and then each likely mistake
        if abs(given - Fraction(value)) <= key["slack"]:
            return Verdict(reply == "Right.", reply)
    if not key["places"]:
        return Verdict(False, "Not right yet. The answer is a whole number, and the hint may help.")
    rounding = f"Round only at the end, to {key['places']} or more decimal places"
    percentages = 'write a percentage in quotes with its sign ("12.5%")'
    return Verdict(False, f"Not right yet. {rounding}, and {percentages}. The hint may help.")
