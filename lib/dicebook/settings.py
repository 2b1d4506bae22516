"""Check the values that a reader has put in a chapter's settings cell.

A value out of range raises a `ValueError`. Jupyter shows it as one sentence with no traceback,
and Run All stops there, before any figure can mislead.

>>> from dicebook import d, settings
>>> settings.number("HP", 250, 1, 1000)
>>> settings.die("WEAPON", 2 @ d(6), 1, 100)
>>> settings.text("DAMAGE", "2d6+3", 1, 100)
>>> settings.require(27 <= 41, "There cannot be more hits than attacks.")
"""

from numbers import Integral

import numpy as np

from ._display import brief
from .die import Die
from .notation import dice

__all__ = ["die", "number", "require", "text"]


class _SettingError(ValueError):
    def _render_traceback_(self) -> list[str]:
        return [str(self)]


def require(condition: object, message: str) -> None:
    """Stop with `message` unless `condition` is true."""
    if not condition:
        raise _SettingError(message)


def number(name: str, value: object, least: float, most: float) -> None:
    """Require a number from `least` to `most`, and a whole one if `least` is an int."""
    if isinstance(value, np.generic):
        value = value.item()
    whole = isinstance(least, Integral)
    kind = "a whole number" if whole else "a decimal"
    message = f"{name} must be {kind} from {least} to {most}, not {brief(value)}."
    if isinstance(value, bool) or not isinstance(value, Integral if whole else (int, float)):
        raise _SettingError(f"{message} Write it in plain digits, like {most}.")
    require(least <= value <= most, message)  # type: ignore[operator]


def die(name: str, value: object, least: int, most: int) -> None:
    """Require a `Die` whose outcomes are all from `least` to `most`."""
    if not isinstance(value, Die):
        raise _SettingError(
            f"{name} must be a die, written like d(8) or 2 @ d(6) + 3, not {brief(value)}."
        )
    low, high = value.outcomes[0], value.outcomes[-1]
    require(
        least <= low and high <= most,
        f"{name} must roll from {least} to {most}, but it can roll from {low} to {high}.",
    )


def text(name: str, value: str, least: int, most: int) -> None:
    """Require dice notation whose outcomes are all from `least` to `most`."""
    try:
        read = dice(value)
    except (TypeError, ValueError) as error:
        raise _SettingError(f"{name} cannot be read. {error}") from None
    die(name, read, least, most)
