"""A set's pages: the sheets, each student's solutions, and the teacher's key."""

from statistics import NormalDist

from publishing.teach import marking, render
from publishing.teach.homework import Assignment


def _page(template: str, assignment: Assignment, **values: object) -> bytes:
    return render(template, assignment=assignment, marking=marking, **values).encode()


def sheets(assignment: Assignment, only: int | None = None) -> bytes:
    """Everyone's sheets, or those of `students[only]`."""
    places = range(len(assignment.students)) if only is None else [only]
    return _page("sheets.html", assignment, places=places)


def solutions(assignment: Assignment, place: int) -> bytes:
    return _page("solutions.html", assignment, place=place)


def key(assignment: Assignment) -> bytes:
    return _page("exam-key.html" if assignment.exam else "key.html", assignment)


def normal_table() -> bytes:
    return render("normal-table.html", cdf=NormalDist().cdf).encode()
