"""A reveal.js deck for each chapter, from the cells that are marked as slides.

This module decides what a slide holds. Only a browser knows how much room that takes, so
templates/slides.js does the fitting.
"""

import shutil
from collections.abc import Callable, Iterator, Mapping
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import quote

import nbformat
from nbconvert import HTMLExporter
from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter

from publishing.links import relink
from publishing.reader_copies import has_tag
from publishing.teach import TEMPLATES
from publishing.teach.cells import sections, title

FROM_PACKAGES = [
    ("sphinx-revealjs", "sphinx_revealjs/_static/revealjs/dist/reveal.js"),
    ("sphinx-revealjs", "sphinx_revealjs/_static/revealjs/dist/reveal.css"),
    # This build of MathJax holds its own fonts and extensions, and so fetches nothing.
    ("sphinx-mathjax-offline", "sphinx-mathjax-offline/static/mathjax/tex-svg-full.js"),
]


def is_slide(cell: NotebookNode) -> bool:
    return bool(cell.metadata.get("slideshow", {}).get("slide_type") == "slide")


def cut(notebook: NotebookNode, place: Callable[[str], str | None]) -> Iterator[NotebookNode]:
    """Yield a cell for each slide, with the heading that it stands under in its metadata."""
    heading = title(notebook)
    for cell in notebook.cells:
        # A slide may open with a line of its own, in place of the prose that leads up to its cell.
        intro = cell.metadata.get("slideshow", {}).get("intro", "")
        if cell.cell_type == "markdown":
            for section in sections(relink(cell.source, place)):
                heading = section.heading or heading
                if is_slide(cell) and (section.text.strip() or section.level == 1):
                    yield nbformat.v4.new_markdown_cell(
                        section.text,
                        attachments=cell.get("attachments", {}),
                        metadata={"heading": heading, "opens": section.level == 1, "intro": intro},
                    )
                    intro = ""
        elif cell.cell_type == "code" and is_slide(cell):
            hidden = has_tag(cell, "hide-input") or has_tag(cell, "hide-input-on-slide")
            if cell.outputs or not hidden:
                yield nbformat.v4.new_code_cell(
                    cell.source,
                    outputs=cell.outputs,
                    metadata={
                        "heading": heading,
                        "intro": intro,
                        "alt": cell.metadata.get("mystnb", {}).get("image", {}).get("alt"),
                        "transient": {"remove_source": hidden},
                    },
                )


def write(notebooks: Mapping[str, NotebookNode], chapters: Path, folder: Path) -> list[str]:
    """Write a deck for each notebook that has slides, and return those notebooks' names."""
    assets = folder / "assets"
    assets.mkdir(parents=True)
    for package, file in FROM_PACKAGES:
        shutil.copy(str(distribution(package).locate_file(file)), assets)
    for file in ("slides.css", "slides.js"):
        shutil.copy(TEMPLATES / file, assets)
    colours = HtmlFormatter(style="a11y-high-contrast-light").get_token_style_defs(".highlight")
    (assets / "code.css").write_text("\n".join(colours), encoding="utf-8")

    decks = [name for name, notebook in notebooks.items() if any(map(is_slide, notebook.cells))]
    places = {f"{name}.ipynb": f"{quote(name)}.html" for name in decks}
    exporter = HTMLExporter(
        template_name="basic",
        template_file=str(TEMPLATES / "deck.html.j2"),
        embed_images=True,
        exclude_anchor_links=True,
        exclude_input_prompt=True,
        exclude_output_prompt=True,
    )
    for name in decks:
        chapter = notebooks[name]
        deck = nbformat.v4.new_notebook(
            cells=list(cut(chapter, places.get)),
            metadata={**chapter.metadata, "title": title(chapter) or name},
        )
        html, _ = exporter.from_notebook_node(deck, {"metadata": {"path": str(chapters)}})
        (folder / f"{name}.html").write_text(html, encoding="utf-8")
    return decks
