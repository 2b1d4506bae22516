"""Put the student notebooks and the slides in one folder, which holds nothing private."""

import shutil
from pathlib import Path

from filelock import FileLock

from publishing.contents import Contents
from publishing.teach import cells, slides, students, write_page


def build(contents: Contents, folder: Path) -> None:
    """Replace `folder` with the kit for the book's notebooks."""
    # Slides are cut from the student copies, so that neither can show a solution.
    copies = {path.stem: students.student_copy(path, contents) for path in contents.notebooks}
    titles = {name: cells.title(notebook) or name for name, notebook in copies.items()}
    with FileLock(folder.with_suffix(".lock")):
        shutil.rmtree(folder, ignore_errors=True)
        students.write(copies, contents, folder / "student")
        decks = slides.write(copies, contents.folder, folder / "slides")
        write_page(folder / "index.html", titles=titles, decks=decks)
