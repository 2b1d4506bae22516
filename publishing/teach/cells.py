"""A chapter's title and headings, for the slides and the kit's index."""

from itertools import pairwise
from typing import NamedTuple

from markdown_it import MarkdownIt
from nbformat import NotebookNode


class Section(NamedTuple):
    level: int  # 0 for the text above a cell's first heading
    heading: str
    text: str


def sections(markdown: str) -> list[Section]:
    """Cut Markdown at its headings."""
    lines = markdown.split("\n")
    found, level, heading, start = [], 0, "", 0
    for token, words in pairwise(MarkdownIt().parse(markdown)):
        if token.type == "heading_open" and token.level == 0 and token.map:
            found.append(Section(level, heading, "\n".join(lines[start : token.map[0]])))
            level, heading, start = int(token.tag[1]), words.content, token.map[1]
    return [*found, Section(level, heading, "\n".join(lines[start:]))]


def title(notebook: NotebookNode) -> str:
    """Return the first top-level heading, or "" if there is none."""
    prose = (cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    return next((part.heading for text in prose for part in sections(text) if part.level == 1), "")
