"""What an author types and opens in `make lab` reaches no reader."""

import shutil
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from publishing import ROOT
from publishing.blank import has_tag, unanswered
from publishing.teach import homework, kit

CHAPTER = "chapters/04-recursion.ipynb"


def read(path):
    return nbformat.read(path, as_version=4)


def worked():
    """Chapter 4, as someone might leave it who had tried its exercises."""
    notebook = read(ROOT / CHAPTER)
    answers = [cell for cell in notebook.cells if has_tag(cell, "answer")]
    answers[0].source = 'check("4.1", "TYPED")'
    answers[0].outputs = [new_output("stream", text="TYPED")]
    answers[1].source = "x = 'TYPED'\ncheck('4.2', x)  # at last"
    answers[2].source = "TYPED"
    retyped = new_markdown_cell("TYPED", id=answers[3].id, metadata=answers[3].metadata)
    notebook.cells[notebook.cells.index(answers[3])] = retyped
    place = notebook.cells.index(answers[4])
    notebook.cells[place + 1 : place + 1] = [
        new_code_cell("TYPED", metadata={"tags": ["answer"]}),  # split off the answer cell
        new_markdown_cell("TYPED"),
    ]
    notebook.cells.insert(place, new_code_cell("TYPED"))
    for cell in notebook.cells:
        if has_tag(cell, "solution") and cell.cell_type == "code":
            del cell.metadata["jupyter"]
    return notebook


def test_a_worked_chapter_comes_back_as_it_was_written(capsys):
    chapter = worked()
    before = nbformat.writes(chapter)
    assert unanswered(chapter) == unanswered(read(ROOT / CHAPTER))
    assert nbformat.writes(chapter) == before
    [note] = capsys.readouterr().err.splitlines()
    assert "Exercise 4.5" in note


def test_an_authors_own_exercise_keeps_its_scaffold_and_its_data():
    cells = [
        new_markdown_cell("**Exercise 99.1.** Mine", metadata={"tags": ["exercise"]}),
        new_code_cell("rolls = [1, 2]", metadata={"tags": ["exercise"]}),
        new_code_cell("mean = ...", metadata={"tags": ["answer"]}),
        new_markdown_cell("1.5", metadata={"tags": ["solution"]}),
        new_markdown_cell("An exercise with no solution", metadata={"tags": ["exercise"]}),
        new_markdown_cell("The end."),
    ]
    assert unanswered(nbformat.v4.new_notebook(cells=cells)).cells == cells


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    """The site and the teaching kit of a book that holds only the worked chapter."""
    book = tmp_path_factory.mktemp("worked")
    (book / "chapters").mkdir()
    nbformat.write(worked(), book / CHAPTER)
    shutil.copy(ROOT / "_config.yml", book)
    shutil.copytree(ROOT / "publishing", book / "publishing")
    for name in ("pyproject.toml", "README.md", "LICENSE", "lib"):
        (book / name).symlink_to(ROOT / name)
    (book / "_toc.yml").write_text(f"format: jb-book\nroot: {CHAPTER}\n")
    command = "from jupyter_book.cli.main import main; main()"
    subprocess.run([sys.executable, "-c", command, "build", ".", "-q"], cwd=book, check=True)
    kit.build(book / "chapters", homework.assign(students=1, seed=1), book / "_build/teach")
    return book / "_build"


@pytest.mark.parametrize(
    ("file", "blank"),
    [
        ("html/chapters/04-recursion.html", 'class="answer-box"'),
        (f"html/_sources/{CHAPTER}", '", ...)'),
        ("html/lite/files/04-recursion.ipynb", '", ...)'),
        ("teach/student/04-recursion.ipynb", '", ...)'),
    ],
)
def test_every_published_copy_starts_blank(published, file, blank):
    text = (published / file).read_text(encoding="utf-8")
    assert "TYPED" not in text
    assert text.count(blank) == 5
