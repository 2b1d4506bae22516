import pytest

from publishing import contents
from publishing.teach import homework, kit


@pytest.fixture(scope="session")
def teach(build_once):
    """The folder that `make teach STUDENTS=3` writes."""

    def build(folder):
        book = contents.read()
        assignment = homework.assign(students=3, seed=1, lessons=homework.in_book(book.numbers))
        kit.build(book, assignment, folder / "teach")
        return folder / "teach"

    return build_once("kit", build)
