"""The front page's map and routes, against what each chapter says that it needs."""

import re
from xml.etree import ElementTree

import pytest
from running import cells

from publishing import ROOT

FOLDER = ROOT / "chapters"
SVG = {"": "http://www.w3.org/2000/svg"}


def linked(text):
    return [int(number) for number in re.findall(r"\]\((\d+)-", text)]


def needs(number):
    """The chapters in the first sentence of a chapter's needs. Later ones are only borrowed."""
    [path] = FOLDER.glob(f"{number:02}-*.ipynb")
    [cell] = cells(path, "needs")
    return set(linked(cell.source.partition(". ")[0]))


def all_before(number, direct):
    return {each for one in direct(number) for each in {one, *all_before(one, direct)}}


def out_of_order(route):
    return [n for place, n in enumerate(route) if not needs(n) <= set(route[:place])]


@pytest.mark.parametrize("name", ["A first course", "For statistics", "For players"])
def test_a_route_reaches_no_chapter_before_those_that_it_needs(name):
    [line] = re.findall(rf"(?m)^\*\*{name}\*\*.*", (FOLDER / "index.md").read_text("utf-8"))
    route = linked(line)
    assert route == [int(label) for label in re.findall(r"\[(\d+)\]", line)]
    assert len(route) == len(set(route)) > 5
    assert out_of_order(route) == []


def test_chapters_15_to_18_can_follow_chapter_1():
    assert out_of_order([1, 15, 16, 17, 18]) == []


def test_the_map_draws_just_what_the_chapters_need():
    picture = ElementTree.parse(FOLDER / "chapter-map.svg")
    boxes = {
        int(group.findtext("text", namespaces=SVG)): [
            float(group.find("rect", SVG).get(side)) for side in ("x", "y", "width", "height")
        ]
        for group in picture.iterfind("g/g", SVG)
    }

    def box_at(point):
        across, down = map(float, point.split(","))
        [number] = [
            n for n, (x, y, w, h) in boxes.items() if x <= across <= x + w and y <= down <= y + h
        ]
        return number

    above = {number: set() for number in boxes}
    for line in picture.iterfind("g/polyline", SVG):
        start, *_, end = line.get("points").split()
        above[box_at(end)].add(box_at(start))
    assert set(boxes) >= set(range(1, 23))
    assert {n: all_before(n, above.get) for n in boxes} == {n: all_before(n, needs) for n in boxes}
