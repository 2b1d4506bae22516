"""How a die, a race's length and a report are shown in a notebook."""

import html
from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate

from ._display import is_short

_Rows = Sequence[tuple[Sequence[str], float]]  # each row's cells, and the length of its bar
MAX_ROWS = 40
# Everything takes the colour of the surrounding text, so it reads in light and dark themes.
_CELL = "padding:0.1em 0.6em;text-align:right;white-space:nowrap"
_BAR = "display:block;height:0.8em;background:currentColor;opacity:0.55"


def die_table(caption: str, weights: Mapping[int, int]) -> str:
    outcomes, below = list(weights), [0, *accumulate(weights.values())]
    total, ranges = below[-1], [(x, x) for x in outcomes]
    if len(outcomes) > MAX_ROWS:
        # Each thin tail gets one row, which leaves the other rows for the shape.
        start = outcomes[bisect_right(below, total // 10_000) - 1]
        end = outcomes[bisect_left(below, total - total // 10_000) - 1]
        ranges = [(outcomes[0], start - 1), *groups(start, end), (end + 1, outcomes[-1])]
    exact, rows = is_short(total, 9), []
    for low, high in ranges:
        if weight := below[bisect_right(outcomes, high)] - below[bisect_left(outcomes, low)]:
            cells = [str(Fraction(weight, total))] if exact else []
            share = 1.0 if weight == total else min(weight / total, 1 - 1e-9)
            rows.append(([span(low, high), *cells, percent(share)], share))
    return bar_table(caption, ["Outcome", *["Exactly"] * exact, "Chance"], rows)


def report(paragraphs: Sequence[str], caption: str, headings: Sequence[str], rows: _Rows) -> str:
    """Return the sentences, and under them the table, folded if it is long."""
    words = "".join(f"<p>{html.escape(paragraph)}</p>" for paragraph in paragraphs)
    table = bar_table(caption, headings, rows) if len(rows) <= 1000 else ""
    if table and len(rows) > 8:
        table = f"<details><summary>Show the table</summary>{table}</details>"
    # The classes keep MathJax from reading dollar signs in a user's text as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">{words}{table}</div>'


def bar_table(caption: str, headings: Sequence[str], rows: _Rows) -> str:
    caption = html.escape(caption)
    if "$" in caption or "\\" in caption:  # a reader's own words are not to be typeset as maths
        caption = f'<span class="tex2jax_ignore mathjax_ignore">{caption}</span>'
    longest = max(chance for _, chance in rows) or 1
    head = "".join(f'<th scope="col" style="{_CELL}">{html.escape(h)}</th>' for h in headings)
    body = "".join(
        f'<tr><th scope="row" style="{_CELL}">{html.escape(label)}</th>'
        + "".join(f'<td style="{_CELL}">{html.escape(cell)}</td>' for cell in cells)
        + f'<td style="{_CELL};width:7em;min-width:3em;vertical-align:middle">'
        + f'<span style="{_BAR};width:{chance / longest:.1%}"></span></td></tr>\n'
        for (label, *cells), chance in rows
    )
    return (
        '<div class="dicebook-table"><table style="width:auto">'
        f'<caption style="caption-side:top;text-align:left;color:inherit">{caption}'
        f"</caption>\n<thead><tr>{head}<td></td></tr></thead>\n<tbody>{body}</tbody></table></div>"
    )


def percent(chance: float) -> str:
    """Write a chance as a percentage, without rounding a small one to nothing."""
    return "<0.01%" if chance < 0.00005 else ">99.99%" if 0.99995 < chance < 1 else f"{chance:.2%}"


def groups(start: int, end: int) -> list[tuple[int, int]]:
    """Cut start..end into few enough ranges of equal width to make a table."""
    width = 1 if end - start < MAX_ROWS else (end - start) // 20 + 1
    return [(low, min(low + width - 1, end)) for low in range(start, end + 1, width)]


def span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low} to {high}"
