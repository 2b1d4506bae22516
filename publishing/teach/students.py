"""Copies of the chapters to hand out, with the exercises and hints but no solutions."""

import shutil
from collections.abc import Mapping
from itertools import zip_longest
from pathlib import Path

import nbformat
from nbconvert.preprocessors import TagRemovePreprocessor
from nbformat import NotebookNode

from publishing import links, reader_copies, wheels
from publishing.contents import Contents
from publishing.reader_copies import has_tag
from publishing.teach import write_page


def student_copy(chapter: Path, contents: Contents) -> NotebookNode:
    """Return the chapter without its solutions, and with a place to answer each exercise."""
    notebook = reader_copies.notebook(chapter, contents)
    TagRemovePreprocessor(remove_cell_tags={"solution"}).preprocess(notebook, {})
    # Editors keep outputs in other metadata, such as the state of widgets.
    for key in notebook.metadata.keys() - {"kernelspec", "language_info"}:
        del notebook.metadata[key]

    cells = []
    for cell, following in zip_longest(notebook.cells, notebook.cells[1:]):
        cells.append(cell)
        if has_tag(cell, "exercise") and not (following and has_tag(following, "answer")):
            cells.append(nbformat.v4.new_markdown_cell("*Your answer:*", id=f"answer-{len(cells)}"))
        if cell.cell_type == "code":
            for numbered in (cell, *cell.outputs):
                if "execution_count" in numbered:
                    numbered.execution_count = None
    notebook.cells = cells
    return notebook


def write(notebooks: Mapping[str, NotebookNode], contents: Contents, folder: Path) -> None:
    """Write the copies, with the data and the package that they need, as a folder and a zip."""
    # Markdown pages stay behind: they need Sphinx to make sense, and one is the teacher's guide.
    reader_copies.copy_data(contents, folder)

    def place(file: str) -> str | None:
        is_there = file.removesuffix(".ipynb") in notebooks or (folder / file).exists()
        return file if is_there else None

    for name, copy in notebooks.items():
        notebook = nbformat.from_dict(copy)
        links.edit_markdown(notebook, lambda text: links.relink(text, place))
        nbformat.write(notebook, folder / f"{name}.ipynb")
    write_page(folder / "README.md", wheel=wheels.pack_dicebook(folder).name)
    shutil.make_archive(str(folder), "zip", folder.parent, folder.name)
