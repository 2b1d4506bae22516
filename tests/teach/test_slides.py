import base64
import io
import re

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image

from dicebook import plots
from publishing import ROOT, contents
from publishing.teach import homework, papers, slides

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


def slide(make, source, *outputs, tags=()):
    cell = make(source, metadata={"slideshow": {"slide_type": "slide"}, "tags": list(tags)})
    if outputs:
        cell.outputs = list(outputs)
    return cell


def shown(mime, data):
    return new_output("display_data", {mime: data})


def picture(width, height):
    png = io.BytesIO()
    Image.new("1", (width, height)).save(png, format="png")
    return shown("image/png", base64.b64encode(png.getvalue()).decode())


def deck_of(folder, *cells):
    notebook = new_notebook(cells=[new_markdown_cell("# Title"), *cells])
    slides.write({"deck": notebook}, folder, folder / "slides")
    return folder / "slides" / "deck.html"


def parse(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


@pytest.fixture
def visit(browser):
    """Open a file of the kit offline, and fail on a script error or a request for anything else."""
    context = browser.new_context(viewport={"width": 1024, "height": 576}, offline=True)
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("console", lambda note: note.type == "error" and faults.append(note.text))
    page.on("request", lambda sent: sent.url.startswith("file:") or faults.append(sent.url))

    def go(path):
        page.goto(path.as_uri())
        if path.parent.name == "slides":
            page.wait_for_selector(".ready")
        return page

    yield go
    context.close()
    assert faults == []


def test_a_slide_stands_under_the_heading_of_its_own_section(tmp_path):
    deck = deck_of(
        tmp_path,
        slide(new_markdown_cell, "one\n\n## Sums\n\ntwo"),
        new_markdown_cell("not chosen\n\n## Means\n\n```python\n# a comment\n```"),
        slide(new_code_cell, "three"),
        slide(new_markdown_cell, "### Spread\n\nfour"),
        slide(new_code_cell, "drawing", shown("text/plain", "five"), tags=["hide-input"]),
        slide(new_code_cell, "layout", shown("text/plain", "six"), tags=["hide-input-on-slide"]),
        slide(new_code_cell, "nothing to show", tags=["hide-input"]),
    )
    found = [
        (section.header.text.strip(), section.select_one(".matter").text.strip())
        for section in parse(deck).select("section")
    ]
    assert found == [
        ("Title", "one"),
        ("Sums", "two"),
        ("Means", "three"),
        ("Spread", "four"),
        ("Spread", "five"),
        ("Spread", "six"),
    ]


def test_an_intro_opens_its_cells_first_slide(tmp_path):
    cells = [slide(new_markdown_cell, "one\n\n## Sums\n\ntwo"), slide(new_code_cell, "three")]
    for cell, intro in zip(cells, ["*First*", "Then"], strict=True):
        cell.metadata.slideshow["intro"] = intro
    deck = parse(deck_of(tmp_path, *cells))
    assert [each.text.split() for each in deck.select(".matter")] == [
        ["First", "one"],
        ["two"],
        ["Then", "three"],
    ]
    assert deck.select_one(".intro em").text == "First"


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_deck_has_every_marked_result_and_says_what_each_table_holds(name):
    for cell in nbformat.read(ROOT / "chapters" / f"{name}.ipynb", as_version=4).cells:
        if re.search(r"(?m)^> \*\*(Proved|Sketched|Assumed)", cell.source):
            assert slides.is_slide(cell), cell.source
        if slides.is_slide(cell) and "plots.table(" in cell.source:
            assert cell.metadata.slideshow.get("intro"), cell.source


def test_every_link_in_the_kit_leads_to_a_file_and_the_index_reaches_every_deck(teach):
    reached = set()
    for path in [teach / "index.html", *teach.glob("slides/*.html")]:
        for link in parse(path).select("a[href]:not([href^=http], [href^='#'])"):
            assert (path.parent / link["href"]).is_file(), f"{path.name}: {link}"
            reached.add(link["href"])
    assert reached >= {f"slides/{name}.html" for name in CHAPTERS}


@pytest.mark.browser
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


@pytest.mark.browser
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


@pytest.mark.browser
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


@pytest.mark.browser
def test_each_homework_sheet_starts_a_page_and_no_problem_is_cut_in_two(tmp_path, visit):
    from pypdf import PdfReader

    made = homework.assign(students=3, seed=1, lessons=homework.LESSONS)
    for name, content in {"key": papers.key(made), "sheets": papers.sheets(made)}.items():
        (tmp_path / f"{name}.html").write_bytes(content)
        page = visit(tmp_path / f"{name}.html")
    for paper in ("A4", "Letter"):
        printed = [
            each.extract_text() for each in PdfReader(io.BytesIO(page.pdf(format=paper))).pages
        ]
        owners = [set(re.findall(r"sheet\s+(\d+)", text)) for text in printed]
        assert all(len(owner) == 1 for owner in owners)
        assert set.union(*owners) == {"1", "2", "3"}
        for text in printed:
            assert len(re.findall(r"·\s+sheet\s+\d", text)) == text.count("or two)")
