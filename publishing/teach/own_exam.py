"""An exam from a teacher's own file of problems, which no student can look up."""

import re
import runpy
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from exercises import Homework, Problem
from publishing.teach import marking

NAME = "own"  # what set.json calls such an exam
FILE = "exam.py"  # the set's copy, with which it can take a late joiner


class OwnExam(NamedTuple):
    source: bytes
    problems: dict[int, Homework]  # numbered from 1


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    """Turn whatever goes wrong into a refusal that names the file, and the line if there is one."""
    try:
        yield
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == str(path)]
        raise ValueError(f"Cannot use {path}{''.join(lines[-1:])}: {error}") from None


def _for_everyone(problem: Problem) -> object:
    """What the key prints only once."""
    methods = [(part.method, part.marks) for part in problem.parts]
    return problem.title, methods, problem.model_answer, problem.rubric


def _check_slips(problem: Problem, variables: Sequence[str]) -> None:
    """Refuse what Python accepts, but would make a wrong paper."""
    if isinstance(problem.rubric, str):
        raise ValueError('a rubric is a list, as in rubric=["Names the product."].')
    for part in problem.parts:
        if isinstance(part.answer, bool | np.bool_):
            raise ValueError('an answer is a number, "yes" or "no", and not True or False.')
        if isinstance(part.answer, str):
            marking.yes_or_no(part)
    texts = [problem.story, problem.numbers, *(p.question + p.working for p in problem.parts)]
    for name in re.findall(r"\{(\w+)(?::\S+)?\}", " ".join(texts)):
        if name in variables:
            raise ValueError(f"{{{name}}} would be printed as it is. Put an f before its text.")


def _checked(draw: Callable[[Random], Problem], path: Path) -> Callable[[Random], Problem]:
    if not isinstance(first := draw(Random(0)), Problem):
        raise ValueError(f"{draw.__name__} must return a Problem.")
    if draw(Random(0)) != first:
        raise ValueError(f"{draw.__name__} must draw all its numbers from the Random it is given.")

    def checked(rng: Random) -> Problem:
        with _blaming(path):
            problem = draw(rng)
            if _for_everyone(problem) != _for_everyone(first):
                raise ValueError(
                    f"{draw.__name__} must give everyone the same title, methods, marks, model "
                    "answer and rubric. Put a student's own numbers in a part's `working`."
                )
            _check_slips(problem, draw.__code__.co_varnames)
        return problem

    return checked


def read(path: Path) -> OwnExam:
    with _blaming(path):
        source, draws = path.read_bytes(), runpy.run_path(str(path)).get("PROBLEMS")
        if not (isinstance(draws, list | tuple) and draws and all(map(callable, draws))):
            raise ValueError("it must list its functions, as in PROBLEMS = [first, second].")
        problems = [Homework(n, [], _checked(draw, path)) for n, draw in enumerate(draws, start=1)]
    return OwnExam(source, {problem.lesson: problem for problem in problems})
