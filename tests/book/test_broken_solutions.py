"""A solution that cannot run shows a reader no code, and does not slip past an author."""

import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from publishing import ROOT, outputs

pytestmark = pytest.mark.chapter("16-which-die")

SENTENCE = "This solution could not run"


@pytest.fixture
def exercises():
    """Chapter 16 from its exercises on, without the cells on which their solutions rest."""
    notebook = nbformat.read(ROOT / "chapters/16-which-die.ipynb", as_version=4)
    del notebook.cells[: [cell.source for cell in notebook.cells].index("## Exercises")]
    return notebook


def tagged(notebook, tag):
    code = (cell for cell in notebook.cells if cell.cell_type == "code")
    return [cell for cell in code if tag in cell.metadata.get("tags", [])]


def test_on_a_fresh_kernel_each_says_one_sentence_and_later_answers_are_checked(exercises):
    answer = tagged(exercises, "answer")[-2]
    answer.source = 'check("16.7", 17.15)'
    NotebookClient(exercises, timeout=120, coalesce_streams=True).execute()
    assert answer.outputs[0].data["text/plain"] == "Right."
    said = [output for cell in tagged(exercises, "solution") for output in cell.outputs]
    assert len(said) == len(tagged(exercises, "solution"))
    [sentence] = {each.text for each in said if "<details>" not in str(each.get("data"))}
    assert sentence.startswith(SENTENCE) and sentence.count(".") == 1


def test_neither_a_warning_nor_an_interrupt_quotes_the_code(exercises):
    start = "import warnings\nfrom dicebook.exercises import guarded\nwith guarded():\n    "
    lines = ["warnings.warn('SECRET')", "raise KeyboardInterrupt  # SECRET"]
    exercises.cells = [new_code_cell(start + line) for line in lines]
    NotebookClient(exercises, timeout=120, allow_errors=True).execute()
    warned, stopped = (cell.outputs for cell in exercises.cells)
    assert warned == [] and stopped[0].traceback == ["The solution was interrupted."]


def test_nbval_fails_it_and_make_outputs_will_not_store_it(exercises, tmp_path):
    exercises.cells = tagged(exercises, "solution")[:1]
    nbformat.write(exercises, path := tmp_path / "broken.ipynb")
    command = [sys.executable, "-m", "pytest", "-c", "pyproject.toml", "-pno:cacheprovider", path]
    assert "1 failed" in subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    before = path.read_bytes()
    with pytest.raises(SystemExit, match="Exercise 16.1 failed"):
        outputs.refresh(path)
    assert path.read_bytes() == before
