"""The answers to the book's exercises, and its homework. None of this folder reaches students.

chapters/04-recursion.ipynb has the file 04-recursion.py here, which may define three names:
ANSWERS, an `Answer` for each exercise number; FUNCTIONS, a `Function` for each exercise that asks
for one; and HOMEWORK, a list of `Homework`.
"""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from importlib import import_module
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any, NamedTuple

Computed = Callable[[], float | Fraction]


class Answer(NamedTuple):
    """If it can, `value` takes another route than the solution, so that each checks the other."""

    places: int  # the decimal places that the exercise asks for; 0 for a whole number
    value: Computed
    mistakes: Mapping[str, Computed]  # what to tell a reader who arrives at each wrong value
    chance: bool = False  # whether it is a chance, and so lies between 0 and 1
    units: Sequence[str] = ()  # lower-case words that a reader may put before or after it
    scale: float = 1  # the size of the first unit, such as 1000, if it may also be given in full
    bound: str = ""  # "at least" or "at most", if the exercise asks for such a bound


class Function(NamedTuple):
    """An exercise in which the reader writes `solve`, under the same name and parameters."""

    solve: Callable[..., float | Fraction]
    inputs: Sequence[tuple[Any, ...]]  # of numbers and lists, small enough for a slow method


class Part(NamedTuple):
    question: str
    answer: Fraction | float | str  # text for a question that is answered yes or no
    places: int
    method: str  # the same in every version, since the key prints it once
    working: str = ""  # the method with this version's numbers in it, for an exam's key
    marks: int = 2  # 0 for an optional part
    slack: float = 0  # how far a fair method, such as a printed table, may be from the answer
    mistakes: Mapping[str, Fraction | float] = {}  # likely slips, and the value that each gives

    @property
    def shown(self) -> str:
        if isinstance(self.answer, str):
            return self.answer
        return f"{float(self.answer):.{self.places}f}".replace("-", "−")

    @property
    def precision(self) -> str:
        if isinstance(self.answer, str):
            return "yes or no"
        return {0: "a whole number", 1: "1 decimal place"}.get(
            self.places, f"{self.places} decimal places"
        )


class Problem(NamedTuple):
    """One student's version. Its text is plain, so that a sheet prints with no scripts."""

    title: str
    tools: str
    story: str
    numbers: str  # this version's numbers in brief, for the key
    parts: list[Part]
    in_words: str  # a closing question, with the same answer for everyone
    model_answer: str
    rubric: Sequence[str] = ()  # the points to look for in that answer, at one mark each


class Homework(NamedTuple):
    """A problem to set. `draw` must have well over 500 versions, one for each student."""

    lesson: int  # the problem's number, which with the seed chooses what is on every sheet
    chapters: Sequence[int]  # the problem is set only if all of these are in the book
    draw: Callable[[Random], Problem]


def files() -> dict[str, ModuleType]:
    """Every chapter's file, by its notebook's name, whether or not the chapter is in the book."""
    names = sorted(path.stem for path in Path(__file__).parent.glob("[!._]*.py"))
    return {name: import_module(f"{__name__}.{name}") for name in names}


def _by_number(table: str) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, file in files().items():
        for number, answer in getattr(file, table, {}).items():
            if found.setdefault(number, answer) is not answer:
                raise ValueError(f"Exercise {number} is answered twice. Renumber it in {name}.py.")
    return found


def answers() -> dict[str, Answer]:
    return _by_number("ANSWERS")


def functions() -> dict[str, Function]:
    return _by_number("FUNCTIONS")


def lessons() -> dict[int, Homework]:
    found: dict[int, Homework] = {}
    for name, file in files().items():
        for problem in getattr(file, "HOMEWORK", []):
            if found.setdefault(problem.lesson, problem) is not problem:
                raise ValueError(f"Lesson {problem.lesson} is set twice. Renumber it in {name}.py.")
    return dict(sorted(found.items()))
