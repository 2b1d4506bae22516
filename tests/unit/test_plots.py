"""Tables, bar charts and sliders."""

import re

import pytest

from dicebook import d, plots, sliders


@pytest.fixture
def pyplot():
    pytest.importorskip("matplotlib").use("agg")
    import matplotlib.pyplot as plt

    yield plt
    plt.close("all")


def test_a_table_rounds_floats_and_keeps_text_as_text():
    table = plots.table(["<i>", "p"], [("<b>", 1 / 3)], places=2)
    assert repr(table) == "<i>     p\n<b>  0.33"
    assert "<td>&lt;b&gt;</td><td>0.33</td>" in table._repr_html_()
    assert "<i>" not in table._repr_html_()


def test_a_ragged_table_names_the_row():
    with pytest.raises(ValueError, match="Row 2 has 1 cells for 2 headings"):
        plots.table("ab", [(1, 2), (3,)])


def test_bars_stand_on_their_outcomes(pyplot):
    ax = plots.axes("total", "chance")
    plots.bars(ax, 2 @ d(2))
    drawn = [(bar.get_center()[0], bar.get_height()) for bar in ax.patches]
    assert drawn == [pytest.approx(bar) for bar in [(2, 0.25), (3, 0.5), (4, 0.25)]]


def test_labels_are_not_read_as_mathematics_or_hidden(pyplot):
    ax = plots.axes(r"$\nonsense$", "chance")
    plots.bars(ax, d(2), label=r"_my $\frac$ die")
    plots._add_legend(ax)
    ax.figure.canvas.draw()  # raises on bad mathematics
    assert len(ax.get_legend().get_texts()) == 1


def draw(ax, sides):
    plots.bars(ax, d(sides))
    return f"<mean> {float(d(sides).mean)}"


def test_a_slider_holds_a_frame_for_each_value_and_shows_the_start(pyplot):
    html = sliders.slider(draw, [2, 4, 6], label="<sides>", alt='"bars"', start=4)._repr_html_()
    assert re.findall(r"display: (\w+)\"><img", html) == ["none", "block", "none"]
    assert re.findall(r"&lt;mean&gt; ([\d.]+)", html) == ["1.5", "2.5", "3.5"]
    assert len(set(re.findall(r"base64,([^\"]+)", html))) == 3
    assert 'max="2" value="1"' in html
    assert "<sides>" not in html and 'alt="&quot;bars&quot;"' in html
    assert not pyplot.get_fignums()


def test_each_frame_is_scaled_to_its_own_data(pyplot):
    tops = []

    def note_top(ax, height):
        ax.axvspan(0, 1)
        ax.vlines([0.5], 0, height)
        tops.append(ax.get_ylim()[1])
        return ""

    sliders.slider(note_top, [100, 1], label="height", alt="a line")
    assert tops[1] < 2


@pytest.mark.parametrize(
    ("values", "start", "cause"),
    [([], None, "from 1 to 60"), (range(10**12), None, "from 1 to 60"), ([2], 3, "start=3")],
)
def test_a_slider_refuses_before_drawing(pyplot, values, start, cause):
    with pytest.raises(ValueError, match=cause):
        sliders.slider(draw, values, label="sides", alt="bars", start=start)
