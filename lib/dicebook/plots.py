"""The book's figures and tables, in one style.

Matplotlib is imported when the first figure is drawn, so tables work without it.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from html import escape
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from .die import Die

__all__ = ["BLUE", "GREEN", "GREY", "ORANGE", "PALE", "Table", "axes", "bars", "show", "table"]

# Three of Okabe and Ito's colours, which stay distinct in the common forms of colour blindness.
BLUE, ORANGE, GREEN = "#0072b2", "#d55e00", "#009e73"
GREY, PALE = "#555555", "#a8cfe8"

_STYLE: dict[Any, Any] = {
    "font.size": 11.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.axisbelow": True,
    "grid.color": "#e6e6e6",
    "legend.frameon": False,
    "legend.columnspacing": 1.2,
    "lines.linewidth": 2,
    "lines.markersize": 5,
}


def _literal(text: str) -> str:
    """Stop Matplotlib from reading dollar signs as mathematics, or hiding a `_label`."""
    return ("\u200b" if text.startswith("_") else "") + text.replace("$", r"\$")


def axes(xlabel: str, ylabel: str, *, height: float = 3.6) -> Axes:
    """Start a labelled figure, `height` inches tall, and put Matplotlib in the book's style."""
    import matplotlib.pyplot as plt
    from cycler import cycler

    series = cycler(color=[BLUE, ORANGE, GREEN, GREY], linestyle=["-", "--", "-.", ":"])
    plt.rcParams.update({**_STYLE, "axes.prop_cycle": series})
    _, ax = plt.subplots(figsize=(6.2, height), dpi=150, layout="constrained")
    ax.set(xlabel=_literal(xlabel), ylabel=_literal(ylabel))
    return ax


def bars(
    ax: Axes,
    chances: Die | Mapping[int, float] | Mapping[int, Fraction],
    *,
    label: str = "",
    shift: float = 0,
    **style: Any,
) -> None:
    """Draw a die, or a mapping from outcomes to heights, as bars.

    `shift` moves the bars sideways, to stand two series together. Other options go to
    Matplotlib's `bar`.
    """
    from matplotlib.ticker import MaxNLocator

    pairs: list[tuple[int, float | Fraction]] = list(chances.items())
    # Thin bars that are snapped to whole pixels come out in stripes, or not at all.
    style = {"color": BLUE, "snap": len(pairs) <= 100, **style}
    places = [outcome + shift for outcome, _ in pairs]
    ax.bar(places, [float(height) for _, height in pairs], label=_literal(label), **style)
    ticks = MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10], min_n_ticks=1)
    ax.xaxis.set_major_locator(ticks)


def _add_legend(ax: Axes) -> None:
    """Name the series above the plot, where the legend can hide no data."""
    handles, labels = ax.get_legend_handles_labels()
    if labels:
        one_row = sum(len(label) + 7 for label in labels) <= 64
        columns = len(labels) if one_row else 2
        ax.legend(handles, labels, loc="lower center", bbox_to_anchor=(0.5, 1), ncols=columns)


def show(ax: Axes) -> None:
    """Finish a figure: add a legend if any series has a label, and display it."""
    import matplotlib.pyplot as plt

    _add_legend(ax)
    plt.show()


class Table:
    """Rows of text that display as a table. Make one with `table`."""

    def __init__(self, rows: Sequence[Sequence[str]]) -> None:
        self._rows = rows

    def __repr__(self) -> str:
        widths = [max(map(len, column)) for column in zip(*self._rows, strict=True)]
        return "\n".join("  ".join(map(str.rjust, row, widths)) for row in self._rows)

    def _repr_html_(self) -> str:
        head = "".join(f'<th scope="col">{escape(cell)}</th>' for cell in self._rows[0])
        body = "\n".join(
            "<tr>" + "".join(f"<td>{escape(cell)}</td>" for cell in row) + "</tr>"
            for row in self._rows[1:]
        )
        return (
            '<div class="dicebook-table"><table class="tex2jax_ignore mathjax_ignore">\n'
            f"<thead><tr>{head}</tr></thead>\n<tbody>\n{body}\n</tbody></table></div>"
        )


def table(
    headings: Iterable[object], rows: Iterable[Iterable[object]], *, places: int = 4
) -> Table:
    """Lay out rows under headings, rounding floats to `places` decimal places.

    >>> from dicebook.plots import table
    >>> table(["face", "chance"], [(1, 0.5), (20, 0.05)], places=2)
    face  chance
       1    0.50
      20    0.05
    """
    text = [[str(heading) for heading in headings]]
    for number, row in enumerate(rows, start=1):
        cells = [f"{cell:.{places}f}" if isinstance(cell, float) else str(cell) for cell in row]
        if len(cells) != len(text[0]):
            raise ValueError(f"Row {number} has {len(cells)} cells for {len(text[0])} headings.")
        text.append(cells)
    return Table(text)
