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
from publishing.teach.own_exam import OwnExam
from publishing.teach.people import Student

LESSONS = exercises.lessons()
MOST_STUDENTS = 500
BANK_VERSIONS = 30
_MOST_DRAWS = 20 * MOST_STUDENTS

# A new set's seed is text, and passes over the versions in which a likely mistake would be marked
# right. A whole number cannot, since it must go on giving the sheets that it has given.
Seed = str | int


class Assignment(NamedTuple):
    students: list[Student]
    seed: Seed
    versions: dict[int, list[Problem]]  # for each lesson, every student's version of its problem
    name: str = ""  # of the set
    exam: str = ""  # such as "midterm", or empty for homework
    own: OwnExam | None = None

    @property
    def title(self) -> str:
        return "Exam" if self.own else f"Specimen {self.exam}" if self.exam else "Homework"

    def number(self, lesson: int) -> int:
        """What the problem is called on paper."""
        return list(self.versions).index(lesson) + 1 if self.exam else lesson

    def chapters(self, lesson: int) -> str:
        return "" if self.own else name_chapters(find(lesson).chapters)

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


def _can_be_marked(part: Part, seed: Seed) -> bool:
    """Rule out an answer that rounds to nothing, or that has two fair roundings, as 0.125 has."""
    if isinstance(part.answer, str):
        return True
    units = abs(float(part.answer)) * 10.0**part.places
    rounds_well = units >= 1 and abs(units % 1 - 0.5) > 0.001
    return rounds_well and (isinstance(seed, int) or not marking.passed_mistakes(part))


def _versions(problem: Homework, count: int, seed: Seed, stream: str = "") -> list[Problem]:
    rng = Random(f"{seed}/{problem.lesson}{stream}")
    by_answers: dict[tuple[str, ...], Problem] = {}
    for _ in range(_MOST_DRAWS):
        version = problem.draw(rng)
        if all(_can_be_marked(part, seed) for part in version.parts):
            by_answers.setdefault(tuple(part.shown for part in version.parts), version)
        if len(by_answers) == count:
            return list(by_answers.values())
    if not by_answers:
        raise ValueError(
            f"Problem {problem.lesson} gave no version that can be marked. No answer may be zero "
            "or half-way between two roundings, or be so near a listed mistake that both pass."
        )
    raise ValueError(
        f"Problem {problem.lesson} gave only {len(by_answers)} different versions, and {count} "
        "are needed. Let it draw its numbers from wider ranges."
    )


def assign(
    *,
    students: int | Sequence[Student],
    seed: Seed,
    lessons: Iterable[int],
    exam: str = "",
    own: OwnExam | None = None,
) -> Assignment:
    """`students` is the class, or a number of sheets with no names on them."""
    count = students if isinstance(students, int) else len(students)
    if not 1 <= count <= MOST_STUDENTS:
        raise ValueError(
            f"Homework can be set for 1 to {MOST_STUDENTS} students, not {count}. "
            "For a larger class, give each group a set of its own."
        )
    if isinstance(students, int):
        students = [Student(f"sheet {number}") for number in range(1, count + 1)]
    versions = {}
    for lesson in lessons:
        problem = own.problems[lesson] if own else find(lesson)
        if own or students[0].named:  # A teacher's own problem may have few versions, or just one.
            versions[lesson] = [_versions(problem, 1, seed, f"/{s.identity}")[0] for s in students]
        else:
            versions[lesson] = _versions(problem, count, seed)
    return Assignment(list(students), seed, versions, exam=exam, own=own)


def bank(assignment: Assignment) -> dict[int, list[Problem]]:
    """For each problem with parts to mark, the versions among which a learning platform chooses."""
    return {
        lesson: _versions(find(lesson), BANK_VERSIONS, assignment.seed, "/bank")
        for lesson, problems in assignment.versions.items()
        if any(part.marks for part in problems[0].parts)
    }
