"""Homework sheets that differ from student to student, and one key to them all.

Each lesson's problem is drawn again and again from a stream of random numbers of its own, and the
nth student gets the nth version whose answers are new. So a sheet depends on the seed and its own
number, and not on the size of the class or on which other lessons are set.
"""

import re
from collections.abc import Container, Iterable, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import exercises
from exercises import Part, Problem
from publishing.teach import write_page

LESSONS = exercises.lessons()
MOST_STUDENTS = 500
_MOST_DRAWS = 20 * MOST_STUDENTS


class Assignment(NamedTuple):
    students: int
    seed: int
    versions: dict[int, list[Problem]]  # for each lesson, every student's version of its problem
    chapters: dict[int, str]  # for each lesson, what it rests on, such as "Chapters 1 and 2"


def read_lessons(text: str) -> list[int]:
    """Read a choice of lessons such as "3", "1, 2" or "5-8"."""
    chosen: set[int] = set()
    for item in re.split(r"[\s,;]+", re.sub(r"\s*[-‐‑–—−]\s*", "-", text).strip(" ,;")):
        match = re.fullmatch(r"(\d{1,3})(?:-(\d{1,3}))?", item)
        span = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
        if not span or not LESSONS.keys() >= set(span):
            raise ValueError(
                f"{item!r} names no lessons. They run from 1 to {max(LESSONS)}: "
                "give one (3), a list (1,2) or a range (5-8)."
            )
        chosen.update(span)
    return sorted(chosen)


def _name(chapters: Sequence[int]) -> str:
    *others, last = map(str, chapters)
    return f"Chapters {', '.join(others)} and {last}" if others else f"Chapter {last}"


def in_book(chapters: Container[int], chosen: Sequence[int] | None = None) -> list[int]:
    """Of the chosen lessons, or of all, those that need no other chapters. Say what is left out."""
    kept = []
    for lesson in chosen or LESSONS:
        if missing := [number for number in LESSONS[lesson].chapters if number not in chapters]:
            print(f"Leaving out lesson {lesson}'s homework, which needs {_name(missing)}")
        else:
            kept.append(lesson)
    if chosen and not kept:
        raise ValueError(
            "Each lesson that you chose needs a chapter that is not in _toc.yml. "
            "Choose another lesson, or put the chapter back."
        )
    return kept


def _can_be_marked(part: Part) -> bool:
    """Rule out an answer that rounds to nothing, or that has two fair roundings, as 0.125 has."""
    if isinstance(part.answer, str):
        return True
    units = abs(float(part.answer)) * 10.0**part.places
    return units >= 1 and abs(units % 1 - 0.5) > 0.001


def _versions(lesson: int, students: int, seed: int) -> list[Problem]:
    rng = Random(f"{seed}/{lesson}")
    by_answers: dict[tuple[str, ...], Problem] = {}
    for _ in range(_MOST_DRAWS):
        problem = LESSONS[lesson].draw(rng)
        if all(map(_can_be_marked, problem.parts)):
            by_answers.setdefault(tuple(part.shown for part in problem.parts), problem)
        if len(by_answers) == students:
            return list(by_answers.values())
    raise ValueError(
        f"Lesson {lesson}'s problem gave only {len(by_answers)} different versions for {students} "
        "students. Let it draw its numbers from wider ranges."
    )


def assign(*, students: int, seed: int, lessons: Iterable[int]) -> Assignment:
    """Give each student a version of the problem of each of `lessons`."""
    if not 1 <= students <= MOST_STUDENTS:
        raise ValueError(
            f"Homework can be set for 1 to {MOST_STUDENTS} students, not {students}. "
            "For a larger class, give each group a seed of its own."
        )
    versions = {lesson: _versions(lesson, students, seed) for lesson in lessons}
    chapters = {lesson: _name(LESSONS[lesson].chapters) for lesson in versions}
    return Assignment(students, seed, versions, chapters)


def write(assignment: Assignment, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    write_page(folder / "sheets.html", **assignment._asdict())
    write_page(folder / "key.html", **assignment._asdict())
