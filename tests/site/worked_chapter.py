"""A chapter with an author's working left in it."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from publishing import ROOT
from publishing.reader_copies import has_tag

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
