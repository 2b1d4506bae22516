"""Try a reader's function on an exercise's inputs, from the smallest upward."""

import traceback
from collections.abc import Callable
from copy import deepcopy
from math import isclose
from typing import Any, TypedDict

from .._display import brief


class Key(TypedDict):
    name: str
    parameters: list[str]
    cases: list[tuple[list[Any], float]]  # the arguments, and what they should give


def _fault(function: Callable[..., Any], name: str, given: list[Any], right: float) -> str | None:
    """Return the reply if the function gets this one input wrong."""
    call = f"{name}({', '.join(map(repr, given))})"
    wrong = f"Not right yet. The smallest input that fails is {call}, which"
    try:
        result = function(*deepcopy(given))  # a copy, in case the function changes its lists
    except Exception as error:
        theirs = traceback.extract_tb(error.__traceback__)[1:]  # the first frame is this one
        lines = [frame.lineno for frame in theirs if frame.filename == theirs[0].filename]
        place = f" at line {lines[-1]}" if lines else ""
        return f"{wrong} stops{place} with {type(error).__name__}: {error}"
    if result is ...:
        return f"Not answered yet. Fill in {name}, and have it return its answer."
    if result is None:
        advice = "A function must hand back its answer with return, not print it."
        return f"{wrong} returns nothing. {advice}"
    try:
        value = float(None if isinstance(result, str) else result)  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        return f"{wrong} returns {brief(result)}, but it should return one ordinary number."
    if isclose(value, right, rel_tol=1e-6, abs_tol=1e-9):
        return None
    return f"{wrong} returns {value:.8g}, but it should return {right:.8g}."


def first_fault(function: object, key: Key) -> str | None:
    """Return the reply to a function that is wrong, or None if it gets every input right."""
    name = key["name"]
    if not callable(function):
        return f"This exercise asks for a function. Give check its name, {name}, with no brackets."
    for given, right in key["cases"]:
        if fault := _fault(function, name, given, right):
            return fault
    return None
