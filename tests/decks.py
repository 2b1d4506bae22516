"""Make a small deck of slides for a test."""

from nbformat.v4 import new_markdown_cell, new_notebook, new_output

from publishing.teach import slides


def slide(make, source, *outputs, tags=()):
    cell = make(source, metadata={"slideshow": {"slide_type": "slide"}, "tags": list(tags)})
    if outputs:
        cell.outputs = list(outputs)
    return cell


def shown(mime, data):
    return new_output("display_data", {mime: data})


def deck_of(folder, *cells):
    notebook = new_notebook(cells=[new_markdown_cell("# Title"), *cells])
    slides.write({"deck": notebook}, folder, folder / "slides")
    return folder / "slides" / "deck.html"
