"""What was found in a log, and how it is shown."""

from dataclasses import dataclass, field
from typing import NamedTuple

from .._display import brief, wrapped
from .._tables import report

_SHOWN = 10


class Skipped(NamedTuple):
    """A cell or row that was not counted."""

    line: int
    """Its line in the file, counted from 1."""
    text: str
    """What it held."""
    reason: str
    """Why it was not counted."""


@dataclass(frozen=True, repr=False)
class RollLog:
    """What ``read_rolls`` found.

    ``counts`` maps each face to how often it came up, in ascending order. ``skipped`` holds
    everything in the table that was not counted. ``reading`` says in words how the file was read.
    """

    counts: dict[int, int]
    skipped: tuple[Skipped, ...]
    reading: str
    # For fairness.assess: the lines that have each face.
    _lines: dict[int, list[int]] = field(default_factory=dict, compare=False, kw_only=True)

    def _paragraphs(self) -> list[str]:
        shown = self.skipped[:_SHOWN]
        lines = [f"Skipped line {n}: {brief(text)} ({why})." for n, text, why in shown]
        if len(self.skipped) > _SHOWN:
            lines.append(f"And {len(self.skipped) - _SHOWN:,} more: see .skipped for them all.")
        return [self.reading, *(lines or ["Nothing was skipped."])]

    def __repr__(self) -> str:
        counts = ", ".join(f"{face}: {count}" for face, count in self.counts.items())
        return wrapped([*self._paragraphs(), f"Counts: {{{counts}}}"])

    def _repr_html_(self) -> str:
        rows = [([str(face), f"{count:,}"], count) for face, count in self.counts.items()]
        return report(self._paragraphs(), "Rolls by face", ["Face", "Count"], rows)
