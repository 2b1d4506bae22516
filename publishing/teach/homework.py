"""Give each student a version of each problem.

For numbered sheets, a problem is drawn again and again from a stream of random numbers of its own,
and the nth sheet gets the nth version whose answers are new. A named student has a stream to
themselves. Either way, a sheet depends neither on the rest of the class nor on the other problems.

The streams' names are a promise: change one, and a seed gives other numbers than it has given.
"""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

import exercises
from exercises import Homework, Part, Problem
from exercises._exams import EXAMS
from publishing.teach import marking
from publishing.teach.people import Student

LESSONS = exercises.lessons()
MOST_STUDENTS = 500
BANK_VERSIONS = 30
_MOST_DRAWS = 20 * MOST_STUDENTS


class Assignment(NamedTuple):
    students: list[Student]
    seed: int
    versions: dict[int, list[Problem]]  # for each lesson, every student's version of its problem
    name: str = ""  # of the set
    exam: str = ""  # such as "midterm", or empty for homework

    def number(self, lesson: int) -> int:
        """What the problem is called on paper."""
        return list(self.versions).index(lesson) + 1 if self.exam else lesson

    def chapters(self, lesson: int) -> str:
        return name_chapters(find(lesson).chapters)

    def sheet(self, place: int) -> dict[int, Problem]:
        """The problems of `students[place]`."""
        return {lesson: problems[place] for lesson, problems in self.versions.items()}


def find(lesson: int) -> Homework:
    in_exams = {problem.lesson: problem for exam in EXAMS.values() for problem in exam}
    if found := LESSONS.get(lesson) or in_exams.get(lesson):
        return found
    raise ValueError(f"There is no problem {lesson} in exercises/.")


def name_chapters(chapters: Sequence[int]) -> str:
    *others, last = map(str, chapters)
    return f"Chapters {', '.join(others)} and {last}" if others else f"Chapter {last}"


def _can_be_marked(part: Part) -> bool:
    """Rule out an answer that rounds to nothing, or that has two fair roundings, as 0.125 has."""
    if isinstance(part.answer, str):
        return True
    units = abs(float(part.answer)) * 10.0**part.places
    return units >= 1 and abs(units % 1 - 0.5) > 0.001


def _versions(lesson: int, count: int, seed: int | str, stream: str = "") -> list[Problem]:
    rng, draw = Random(f"{seed}/{lesson}{stream}"), find(lesson).draw
    by_answers: dict[tuple[str, ...], Problem] = {}
    for _ in range(_MOST_DRAWS):
        problem = draw(rng)
        if isinstance(seed, str) and any(map(marking.passed_mistakes, problem.parts)):
            continue
        if all(map(_can_be_marked, problem.parts)):
            by_answers.setdefault(tuple(part.shown for part in problem.parts), problem)
        if len(by_answers) == count:
            return list(by_answers.values())
    raise ValueError(
        f"Problem {lesson} gave only {len(by_answers)} different versions, and {count} are "
        "needed. Let it draw its numbers from wider ranges."
    )


def assign(
    *, students: int | Sequence[Student], seed: int | str, lessons: Iterable[int], exam: str = ""
) -> Assignment:
    """`students` is the class, or a number of sheets with no names on them."""
    count = students if isinstance(students, int) else len(students)
    if not 1 <= count <= MOST_STUDENTS:
        raise ValueError(
            f"Homework can be set for 1 to {MOST_STUDENTS} students, not {count}. "
            "For a larger class, give each group a set and a seed of its own."
        )
    if isinstance(students, int):
        students = [Student(f"sheet {number}") for number in range(1, count + 1)]
        versions = {lesson: _versions(lesson, count, seed) for lesson in lessons}
    else:
        versions = {
            lesson: [_versions(lesson, 1, seed, f"/{s.identity}")[0] for s in students]
            for lesson in lessons
        }
    return Assignment(list(students), seed, versions, exam=exam)


def bank(assignment: Assignment) -> dict[int, list[Problem]]:
    """For each problem with parts to mark, the versions among which a learning platform chooses."""
    return {
        lesson: _versions(lesson, BANK_VERSIONS, assignment.seed, "/bank")
        for lesson, problems in assignment.versions.items()
        if any(part.marks for part in problems[0].parts)
    }
