"""The checks that every figure must pass, shown to fail on figures that are wrong."""

import pytest
from figure_faults import faults
from matplotlib.figure import Figure


@pytest.mark.parametrize(
    ("spoil", "expected"),
    [
        (lambda ax: None, []),
        (lambda ax: ax.set_xlim(0, 20), ["the axes cut the data"]),
        (lambda ax: ax.set_ylim(0, 0.2), ["the axes cut the data"]),
        (lambda ax: ax.set_xticks([0, 2, 4]), ["the x ticks cover little of their axis"]),
        (lambda ax: ax.yaxis.set_major_formatter("{x:.0f}"), ["two y ticks have the same label"]),
        (lambda ax: ax.plot([1, 2], [0.1, float("nan")]), ["a value is not a number"]),
    ],
)
def test_each_fault_is_found(spoil, expected):
    ax = Figure().subplots()
    ax.bar([0, 10, 20, 30], [0.1, 0.4, 0.3, 0.2])
    spoil(ax)
    assert list(faults(ax))[:1] == expected
