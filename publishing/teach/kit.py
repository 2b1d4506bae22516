"""Put the three parts of the kit in one folder, with a page that leads to them."""

import shutil
from pathlib import Path

import nbformat

from publishing.teach import cells, homework, slides, students, write_page


def build(chapters: Path, assignment: homework.Assignment, folder: Path) -> None:
    """Replace `folder` with the kit for the notebooks in `chapters`."""
    # Slides are cut from the student copies, so that neither can show a solution.
    copies = {
        path.stem: students.student_copy(nbformat.read(path, as_version=4))
        for path in sorted(chapters.glob("[!.]*.ipynb"))
    }
    shutil.rmtree(folder, ignore_errors=True)
    students.write(copies, chapters, folder / "student")
    decks = slides.write(copies, chapters, folder / "slides")
    homework.write(assignment, folder / "homework")
    titles = {name: cells.title(notebook) or name for name, notebook in copies.items()}
    write_page(folder / "index.html", titles=titles, decks=decks, assignment=assignment)
