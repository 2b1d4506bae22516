"""What can be seen to be wrong with a figure without knowing what it is about."""

import numpy as np
from matplotlib.patches import Rectangle, StepPatch


def points(ax):
    """The top of every bar and step, and every point of a line, that is drawn in data units."""
    found = [line.get_xydata() for line in ax.lines if line.get_transform() is ax.transData]
    for patch in ax.patches:
        if isinstance(patch, StepPatch):
            heights, edges, _ = patch.get_data()
            found.append(np.column_stack([(edges[1:] + edges[:-1]) / 2, heights]))
        elif isinstance(patch, Rectangle) and patch.get_data_transform() is ax.transData:
            found.append([[patch.get_center()[0], patch.get_y() + patch.get_height()]])
    return np.concatenate([np.empty((0, 2)), *found]).astype(float)


def faults(ax):
    drawn = points(ax)
    if not np.isfinite(drawn).all():
        yield "a value is not a number"
    if not ax.axison or not len(drawn):
        return
    # From here on, the axes run from 0 to 1 each way.
    to_axes = ax.transScale + ax.transLimits
    ax.autoscale_view()
    x, y = to_axes.transform(drawn).T
    visible = abs(drawn[:, 1]) >= abs(drawn[:, 1]).max() / 100
    if (abs(x[visible] - 0.5) > 0.501).any() or (abs(y - 0.5) > 0.501).any():
        yield "the axes cut the data"
    for way, (name, axis) in enumerate([("x", ax.xaxis), ("y", ax.yaxis)]):
        ticks = np.asarray(axis.get_majorticklocs(), dtype=float)
        places = to_axes.transform(np.column_stack([ticks, ticks]))[:, way]
        shown = abs(places - 0.5) <= 0.501
        labels = np.array(axis.major.formatter.format_ticks(ticks))[shown]
        if shown.sum() > 1 and np.ptp(places[shown]) < 0.4:
            yield f"the {name} ticks cover little of their axis"
        if len(set(labels)) < len(labels):
            yield f"two {name} ticks have the same label"
