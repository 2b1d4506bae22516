"""Follow chapter 4's link into JupyterLite, exactly as it is published, and work there.

Requests for Pyodide's standard distribution are answered from a local likeness of it.
"""

import re
from uuid import uuid4

import local_pyodide
import nbformat
import pytest
from playwright.sync_api import expect

from publishing import ROOT, lite

pytestmark = [pytest.mark.browser, pytest.mark.chapter("04-recursion")]

FOLD = "Result of the solution"
PATIENCE = 300_000  # milliseconds; Python starts slowly on a busy machine


@pytest.fixture(scope="module")
def lab(browser, site_url, node_modules, build_once, stop_spinners):
    """The page that the link opens."""
    with local_pyodide.reader(
        browser, site_url, local_pyodide.shared(build_once, node_modules)
    ) as page:
        page.goto(f"{site_url}chapters/04-recursion.html")
        page.get_by_role("link", name="Run this page in your browser").click()
        page.locator(".jp-Notebook").wait_for(timeout=PATIENCE)
        stop_spinners(page)
        page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").wait_for(timeout=PATIENCE)
        yield page


def choose(lab, menu, item):
    lab.get_by_role("menuitem", name=menu, exact=True).click()
    lab.locator(".lm-Menu").get_by_text(item, exact=True).click()


def run(lab, code):
    """Type `code` into a new cell at the top of the notebook, and return what it prints."""
    end = uuid4().hex
    lab.locator(".jp-Cell .jp-InputPrompt").first.click()
    lab.keyboard.press("b")
    cell = lab.locator(".jp-CodeCell.jp-mod-active")
    cell.locator(".cm-content").fill(f"{code}\nprint('{end}')")
    lab.keyboard.press("Control+Enter")
    outputs = cell.locator(".jp-OutputArea")
    expect(outputs).to_contain_text(re.compile(f"{end}|Traceback|Error"), timeout=PATIENCE)
    return outputs.inner_text().replace(end, "").strip()


def test_the_chapter_runs_as_far_as_the_exact_answer(lab):
    cells = lab.locator(".jp-CodeCell")
    found = cells.filter(has_text="recursion.win_chance(", has=lab.get_by_text("0.26988")).first
    answer = cells.nth(
        found.evaluate("cell => [...document.querySelectorAll('.jp-CodeCell')].indexOf(cell)")
    )
    answer.locator(".jp-InputPrompt").click()
    choose(lab, "Edit", "Clear Cell Output")
    expect(answer.locator(".jp-OutputArea-output")).to_have_count(0)
    choose(lab, "Run", "Run All Above Selected Cell")
    answer.locator(".jp-InputPrompt").click()
    lab.keyboard.press("Control+Enter")
    expect(answer.locator(".jp-OutputArea")).to_contain_text("0.26988", timeout=PATIENCE)
    assert lab.locator("[data-mime-type='application/vnd.jupyter.stderr']").all_inner_texts() == []


def test_what_dicebook_imports_is_loaded_though_no_cell_imports_it(lab):
    loaded = run(lab, "import pyodide_js\nprint(*pyodide_js.loadedPackages.to_py())")
    assert set(loaded.split()) >= {*lite.FROM_PYODIDE, "pillow", "cycler", "lark", "dicebook"}
    assert run(lab, "from dicebook import dice\nprint(dice('4d6kh3').p(18))") == "7/432"


def test_a_readers_own_file_of_rolls_can_be_read(lab):
    log = "Würfel;Größe\n3;groß\n5;müde\n5;schön\n".encode("cp1252")
    with lab.expect_file_chooser() as chooser:
        lab.get_by_role("button", name="Upload", exact=True).click()
    chooser.value.set_files({"name": "mine.csv", "mimeType": "text/csv", "buffer": log})
    expect(lab.locator("#book-message")).to_contain_text('call it "mine.csv"')
    # The column can be found only if the file's old Windows encoding has been recognised.
    read = "read_rolls('mine.csv', column='Würfel', layout='rolls')"
    code = f"from dicebook import read_rolls\nprint(dict({read}.counts))"
    assert run(lab, code) == "{3: 1, 5: 2}"


def test_a_stored_slider_moves_by_keyboard_before_its_cell_is_run(lab):
    slider = lab.locator(".dicebook-slider").first
    slider.scroll_into_view_if_needed()
    captions = set()
    for key in ("Home", "ArrowRight", "End"):
        slider.get_by_role("slider").press(key)
        captions.add(slider.locator("figcaption:visible").inner_text())
    assert len(captions) == 3


def test_hints_and_solutions_start_folded(lab):
    lab.get_by_role("heading", name="Exercises").scroll_into_view_if_needed()
    for name in ("Hint", "Solution"):
        folds = lab.locator(".jp-RenderedMarkdown details").filter(
            has=lab.locator("summary", has_text=name)
        )
        expect(folds.nth(4)).to_be_attached(timeout=PATIENCE)
        assert not any(folds.evaluate_all("folds => folds.map(fold => fold.open)"))
    solutions = lab.locator(".jp-CodeCell", has_text="# Solution to Exercise")
    assert solutions.count() >= 3
    for cell in solutions.all():
        cell.scroll_into_view_if_needed()
        expect(cell.locator(".jp-InputPlaceholder")).to_be_visible()
        expect(cell.locator(".cm-content:visible")).to_have_count(0)
        expect(cell.locator(".jp-OutputArea-output")).to_have_text(FOLD, use_inner_text=True)


def test_a_solution_stays_folded_when_it_is_run(lab):
    chapter = nbformat.read(ROOT / "chapters/04-recursion.ipynb", as_version=4)
    [method] = [cell.source for cell in chapter.cells if "def win_chances(" in cell.source]
    run(lab, "from fractions import Fraction\nfrom dicebook.exercises import check, folded")
    run(lab, method)
    cell = lab.locator(".jp-CodeCell", has_text="# Solution to Exercise 4.1")
    cell.get_by_text(FOLD).click()
    choose(lab, "Edit", "Clear Cell Output")
    expect(cell.locator(".jp-OutputArea-output")).to_have_count(0)
    choose(lab, "Run", "Run Selected Cell and Do not Advance")
    output = cell.locator(".jp-OutputArea-output")
    expect(output).to_have_text(FOLD, use_inner_text=True, timeout=PATIENCE)
    cell.get_by_text(FOLD).click()
    expect(cell.get_by_text("Right.")).to_be_visible()


def test_a_setting_out_of_range_is_refused_without_a_traceback(lab):
    lab.locator(".jp-Cell .jp-InputPrompt").first.click()
    lab.keyboard.press("b")
    cell = lab.locator(".jp-CodeCell.jp-mod-active")
    cell.locator(".cm-content").fill(
        "from dicebook import settings\nsettings.number('HP', 0, 1, 9)"
    )
    lab.keyboard.press("Control+Enter")
    expect(cell.locator(".jp-OutputArea-output")).to_have_text(
        "HP must be a whole number from 1 to 9, not 0.", timeout=PATIENCE
    )
