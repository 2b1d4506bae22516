"""What the student copies and the slides both need to know about a chapter's cells."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from nbformat import NotebookNode

# The first two branches step over code and maths, in which `f[0](x)` is no link.
_LINK = re.compile(
    r"(`+).+?\1|(\$\$?)[^$]+\2|(?<!!)\[(?P<words>[^][]+)\]\((?P<target>[^()\s]+)\)", re.DOTALL
)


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


def relink(markdown: str, place: Callable[[str], str | None]) -> str:
    """Point each link to a file of the book at `place(file)`.

    A link whose file has no place in the kit becomes words that say where to find it.
    """

    def replace(link: re.Match[str]) -> str:
        address = urlsplit(link["target"] or "")
        if address.scheme or not address.path:
            return link[0]
        file = unquote(address.path)
        new = place(file)
        if new is None:
            return f"{link['words']} (on the book's website)"
        return link[0] if new == file else f"[{link['words']}]({new})"

    return _LINK.sub(replace, markdown)
