"""What counts as a right answer, and what it is worth."""

from collections.abc import Iterable
from decimal import Decimal
from math import ceil
from string import ascii_lowercase as LETTERS

from exercises import Part, Problem


def lettered(problem: Problem) -> list[tuple[str, Part]]:
    return list(zip(LETTERS, problem.parts, strict=False))


def marked(problem: Problem) -> list[tuple[str, Part]]:
    """The parts that are not optional, with the letters that they have on paper."""
    return [(letter, part) for letter, part in lettered(problem) if part.marks]


def total(problems: Iterable[Problem]) -> int:
    return sum(len(each.rubric) + sum(part.marks for part in each.parts) for each in problems)


def answer(part: Part) -> str:
    """The rounded answer, with a minus sign that programs can read."""
    return part.shown.replace("−", "-")


def yes_or_no(part: Part) -> str:
    if (word := part.shown.lower()) not in ("yes", "no"):
        raise ValueError(f"An answer must be a number, yes or no, and {part.shown!r} is not.")
    return word


def unit(part: Part) -> Decimal:
    return Decimal(1).scaleb(-part.places)


def tolerance(part: Part) -> Decimal:
    """How far from `answer(part)` a number may lie.

    A more precise answer is within half a unit of the last place, and a wrongly rounded one is a
    whole unit away. Allowing 0.6 keeps both clear of the edge, where floating point would decide.
    """
    if isinstance(part.answer, str) or not (part.places or part.slack or part.answer % 1):
        return Decimal(0)
    units = ceil(Decimal(str(float(part.slack))) / unit(part))
    short_of_zero = int(abs(Decimal(answer(part))) / unit(part)) - 1
    return (min(units, short_of_zero) + Decimal("0.6")) * unit(part)


def passed_mistakes(part: Part) -> list[str]:
    """The part's likely mistakes that would be marked right, with this version's numbers."""
    return [
        mistake
        for mistake, value in part.mistakes.items()
        if abs(Decimal(float(value)) - Decimal(answer(part))) <= tolerance(part)
    ]
