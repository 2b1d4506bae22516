"""Showing a result that is a few sentences and a table, as plain text or as HTML."""

import html
import textwrap
from collections.abc import Sequence

from . import _display


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def text(paragraphs: Sequence[str]) -> str:
    return "\n".join(textwrap.fill(paragraph, 80) for paragraph in paragraphs)


def page(
    paragraphs: Sequence[str],
    caption: str,
    headings: Sequence[str],
    rows: Sequence[tuple[Sequence[str], float]],
) -> str:
    """Return the sentences, and under them the table, folded if it is long."""
    # The classes keep MathJax from reading dollar signs in a user's text as mathematics.
    words = "".join(f"<p>{html.escape(paragraph)}</p>" for paragraph in paragraphs)
    table = _display.bar_table(caption, headings, rows) if len(rows) <= 1000 else ""
    if table and len(rows) > 8:
        table = f"<details><summary>Show the table</summary>{table}</details>"
    return f'<div class="tex2jax_ignore mathjax_ignore">{words}{table}</div>'
