"""What an author types and opens in `make lab` is taken out again."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from worked_chapter import CHAPTER, read, worked

from publishing import ROOT
from publishing.reader_copies import unanswered


def test_a_worked_chapter_comes_back_as_it_was_written(capsys):
    chapter = worked()
    before = nbformat.writes(chapter)
    assert unanswered(chapter) == unanswered(read(ROOT / CHAPTER))
    assert nbformat.writes(chapter) == before
    [note] = capsys.readouterr().err.splitlines()
    assert "Exercise 4.5" in note


@pytest.mark.chapter("04-recursion")
def test_a_function_that_was_written_is_taken_out():
    chapter, written = read(ROOT / CHAPTER), read(ROOT / CHAPTER)
    [cell] = [cell for cell in written.cells if cell.source.startswith("def beat_dragon")]
    cell.source = "def mine(hp, sides):\n    return 0.27\n\ncheck('4.8', mine)"
    assert unanswered(written) == unanswered(chapter)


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
