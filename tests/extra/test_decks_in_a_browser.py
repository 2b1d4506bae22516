"""Every slide fits its screen, loses nothing and works offline."""

import base64
import io
import re

import nbformat
import pytest
from decks import deck_of, shown, slide
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output
from PIL import Image

from dicebook import plots
from publishing import ROOT, contents

pytestmark = pytest.mark.browser

CHAPTERS = [path.stem for path in contents.read().chapters]

# Visit each slide as a presenter would, with hints open, and measure every piece of text and every
# picture against the space between the heading, the footer and the arrows.
INSPECT = """() => Reveal.getSlides().map((slide, index) => {
  Reveal.slide(index);
  slide.querySelectorAll("details").forEach((hint) => (hint.open = true));
  const box = (selector) => slide.querySelector(selector).getBoundingClientRect();
  const matter = slide.querySelector(".matter");
  const pieces = [...matter.querySelectorAll("img, svg, input, table")];
  const texts = document.createTreeWalker(matter, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    if (!texts.currentNode.data.trim() || texts.currentNode.parentElement.closest("mjx-container"))
      continue;
    pieces.push(new Range());
    pieces.at(-1).selectNode(texts.currentNode);
  }
  const arrow = (side) => document.querySelector(`.navigate-${side}`).getBoundingClientRect();
  const outside = pieces.filter((piece) => !piece.parentElement?.closest("svg")).filter((piece) => {
    const { top, bottom, left, right } = piece.getBoundingClientRect();
    return top < box("header").bottom || bottom > box("footer").top
      || left < arrow("left").right || right > arrow("right").left;
  });
  return {
    heading: slide.querySelector("header").innerText.trim(),
    text: matter.innerText,
    pieces: pieces.length,
    outside: outside.length + (box("footer").bottom > innerHeight),
    size: parseFloat(matter.style.fontSize) * matter.getBoundingClientRect().width
      / box(".room").width,
  };
})"""


def picture(width, height):
    png = io.BytesIO()
    Image.new("1", (width, height)).save(png, format="png")
    return shown("image/png", base64.b64encode(png.getvalue()).decode())


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_deck_fits_and_works_offline(teach, visit, name):
    chapter = nbformat.read(ROOT / "chapters" / f"{name}.ipynb", as_version=4)
    chosen = [cell for cell in chapter.cells if "slideshow" in cell.metadata]
    page = visit(teach / "slides" / f"{name}.html")
    seen = page.evaluate(INSPECT)
    assert len(seen) >= len(chosen) > 3
    assert page.locator(".present .number").inner_text() == f"{len(seen)} / {len(seen)}"
    for each in seen:
        assert each["heading"] and each["pieces"]
        assert not each["outside"], each
        assert each["size"] > 20, each

    prose = "".join(cell.source for cell in chosen if cell.cell_type == "markdown")
    prose += "".join(cell.metadata.slideshow.get("intro", "") for cell in chosen)
    formulas = re.findall(r"\$\$[^$]+\$\$|\$[^$]+\$", prose)
    assert page.locator(".matter mjx-container").count() >= len(formulas)
    assert page.locator("[data-mjx-error], mjx-container [fill=red]").count() == 0
    assert page.locator("img:not([alt]), img[alt^='No description']").count() == 0
    code = "".join(page.locator(".input").all_text_contents())
    for cell in chosen:
        if cell.cell_type == "code":
            hidden = {"hide-input", "hide-input-on-slide"} & {*cell.metadata.get("tags", [])}
            assert ("".join(cell.source.split()) in "".join(code.split())) != bool(hidden)

    sliders = sum("dicebook-slider" in str(cell.get("outputs")) for cell in chosen)
    assert page.locator("input[type=range]").count() == sliders
    for control in page.locator("input[type=range]").all():
        place = control.evaluate("input => Reveal.getIndices(input.closest('section')).h")
        page.evaluate("place => Reveal.slide(place)", place)
        captions = set()
        for key in ("Home", "ArrowRight", "End"):
            control.press(key)
            captions.add(page.locator(".present figcaption:visible").inner_text())
        assert len(captions) == 3
        assert page.evaluate("Reveal.getIndices().h") == place
        # A presenter's clicker must still turn the page, whether keys or a mouse moved the slider.
        page.keyboard.press("PageUp")
        assert page.evaluate("Reveal.getIndices().h") == place - 1
        page.keyboard.press("PageDown")
        control.click()
        page.wait_for_function("document.activeElement === document.body")
        page.keyboard.press("ArrowLeft")
        assert page.evaluate("Reveal.getIndices().h") == place - 1


def test_long_cells_run_on_to_more_slides_and_lose_nothing(tmp_path, visit):
    def words(kind, count):
        return [f"{kind}{n}x" for n in range(count)]

    table = plots.table(["head"], [[word] for word in words("row", 50)])._repr_html_()
    printed = new_output("stream", text="\n".join(words("out", 50)))
    page = visit(
        deck_of(
            tmp_path,
            slide(new_markdown_cell, "\n\n".join(f"{word} $x^2$." for word in words("para", 40))),
            slide(new_markdown_cell, "\n".join(f"1. {word}" for word in words("item", 40))),
            slide(new_code_cell, "\n".join(words("code", 70)), printed, picture(900, 500)),
            slide(new_code_cell, "table", shown("text/html", table)),
        )
    )
    seen = page.evaluate(INSPECT)
    assert [each for each in seen if each["outside"] or each["size"] < 23.9] == []
    assert re.findall(r"[a-z]+\d+x", " ".join(each["text"] for each in seen)) == [
        *words("para", 40),
        *words("item", 40),
        *words("code", 70),
        *words("out", 50),
        *words("row", 50),
    ]
    assert {each["heading"] for each in seen} == {"Title", "Title continued"}
    assert all("head" in each["text"] for each in seen if "row" in each["text"])
    for numbered in page.locator("ol").all():
        assert numbered.text_content().split()[0] == f"item{numbered.evaluate('l => l.start') - 1}x"


def test_what_cannot_be_divided_is_scaled_to_fit(tmp_path, visit):
    wide = plots.table(range(60), [range(60)] * 30)._repr_html_()
    hint = "Why?\n\n<details>\n<summary>Hint</summary>\n\n" + "Think.\n\n" * 40 + "</details>"
    deck = deck_of(
        tmp_path,
        slide(new_markdown_cell, "word " * 3000),
        slide(new_markdown_cell, "$$" + "x + " * 100 + "1$$"),
        slide(new_markdown_cell, hint),
        slide(new_code_cell, "x" * 9000, shown("text/html", wide)),
        slide(new_code_cell, "draw()", picture(100, 5000), picture(5000, 100)),
        slide(new_markdown_cell, "## " + "A long heading " * 12 + "\n\n" + "word " * 200),
    )
    seen = visit(deck).evaluate(INSPECT)
    assert len(seen) >= 6
    assert [each for each in seen if each["outside"] or not each["pieces"]] == []
