"""Check an answer to one of the book's exercises, without giving the answer away."""

import builtins
import json
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from html import escape
from math import isfinite
from numbers import Number, Rational
from pathlib import Path

from . import _function, _reply
from ._grammar import say
from ._text import Reading, read

__all__ = ["Verdict", "check", "folded", "guarded"]

_KEY = json.loads(Path(__file__).with_name("answer_key.json").read_bytes())
_FUNCTIONS = json.loads(Path(__file__).with_name("function_key.json").read_bytes())
_HOW = 'Give one number, such as 0.278, "5/18" or "27.8%".'
_COMMA = (
    "Python takes a comma to part two values, so that is not a number. "
    'Put it in quotes, as in "1,234", or write it with no comma.'
)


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


def folded(*results: object) -> None:
    """End a worked solution. Its lines and verdicts stay out of sight until the reader opens them.

    >>> from dicebook.exercises import check, folded
    >>> folded("15 pairs of 36", check("1.1", 15 / 36))
    15 pairs of 36
    Right.
    """
    show = getattr(builtins, "display", print)  # Jupyter supplies `display`.
    show(_Folded(results))


@contextmanager
def guarded() -> Iterator[None]:
    """Run a worked solution with no traceback or warning, since either would quote its code.

    If it fails, Run All carries on. In Jupyter, ``%tb`` then shows the error.

    >>> from dicebook.exercises import guarded
    >>> with guarded():
    ...     1 / 0  # doctest: +ELLIPSIS
    This solution could not run: ...
    """
    try:
        with warnings.catch_warnings(record=True):
            yield
    except KeyboardInterrupt as stop:
        vars(stop)["_render_traceback_"] = lambda: ["The solution was interrupted."]
        raise
    except Exception:
        sys.last_type, sys.last_value, sys.last_traceback = sys.exc_info()
        print(
            "This solution could not run: it needs the chapter's cells to have been run from the "
            "top, and their names, such as d, to keep their values."
        )


def _from_number(given: object) -> Reading:
    if isinstance(given, tuple):
        # Joining the parts would be a guess: 4,000 and 4,0 arrive alike, and 5/1,296 as 5.0, 296.
        raise ValueError(_COMMA)
    if isinstance(given, bool) or not (isinstance(given, Number) or hasattr(given, "evalf")):
        raise ValueError(f"That is a {type(given).__name__}, not a number. {_HOW}")
    try:
        value = float(given)  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        raise ValueError(say("size")) from None
    if not isfinite(value):
        raise ValueError(say("size"))
    if isinstance(given, Rational):
        return Reading(value, largest=max(abs(int(given.numerator)), int(given.denominator)))
    return Reading(value)


def _verdict(answer: object, key: _reply.Key) -> Verdict:
    if answer is ... or answer is None:
        return Verdict(False, "Not answered yet. Put your answer in place of the three dots.")
    try:
        if isinstance(answer, str):
            return Verdict(*_reply.mark(read(answer, key["units"], key["bound"]), key))
        correct, reply = _reply.mark([[_from_number(answer)]], key)
    except ValueError as unreadable:
        return Verdict(False, str(unreadable))
    if reply == say("add_percent"):
        reply += ' It then needs quotes: "12.5%".'
    return Verdict(correct, reply)


def check(exercise: str, answer: object = ..., *after_a_comma: object) -> Verdict:
    """Say whether `answer` is right, to the precision that the exercise states.

    The answer may be a number, or text such as "5/12", "41.7%", "1 - (5/6)^4" or "C(10, 5)". The
    reply names a likely mistake, and says what a calculation came to. Leaving the answer as ``...``
    is no error, so Run All carries on. Nor is a comma outside quotes, which is explained.

    >>> from dicebook.exercises import check
    >>> check("1.1", 0.417)
    Right.
    >>> check("1.1", "(1 - 1/6)/2")
    Right. I read that as 0.41666667.
    >>> check("1.1", "41.7%").correct
    True
    >>> check("1.1", 1.5)
    Not right yet. A chance cannot be more than 1, or 100%.
    >>> check("1.1", ...)
    Not answered yet. Put your answer in place of the three dots.

    Where the exercise asks for a function, give the function itself. It is tried on several
    inputs, and the smallest that it gets wrong is shown.

    >>> check("1.8", lambda first, second: 0.5).correct
    False
    """
    if function_key := _FUNCTIONS.get(str(exercise)):
        fault = _function.first_fault(answer, function_key)
        return Verdict(not fault, fault or say("right"))
    if not (key := _KEY.get(str(exercise))):
        remedy = 'Give its number in quotes, like "4.2".'
        raise ValueError(f"There is no numeric exercise {exercise!r}. {remedy}")
    return _verdict((answer, *after_a_comma) if after_a_comma else answer, key)
