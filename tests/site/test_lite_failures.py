"""What a reader is told, and is left with, when a download of Python's fails or stalls."""

import json

import local_pyodide
import pytest
from lite_reader import on_a_phone, results, sources
from nbformat.v4 import new_code_cell, new_notebook, new_output
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

CODE = ["print(6 * 7)", "import mpmath\nprint(int(mpmath.sqrt(841)))", "print(9 * 9)"]
EARLIER, FRESH = ["earlier"] * 3, ["42", "29", "81"]
STALL = 31_000  # milliseconds


@pytest.fixture
def reader(browser, site_url, build_once, node_modules):
    """A reader who has a notebook with results, whose second cell needs a further download."""
    cells = [new_code_cell(code, outputs=[new_output("stream", text="earlier")]) for code in CODE]
    kernel = {"kernelspec": {"name": "python", "display_name": "Python"}}
    with on_a_phone(browser, site_url, local_pyodide.shared(build_once, node_modules)) as reader:
        reader.store("mine.ipynb", new_notebook(cells=cells, metadata=kernel))
        reader.outputs = reader.notebook.locator(".jp-OutputArea-output")
        reader.prompts = reader.notebook.locator(".jp-InputPrompt")
        yield reader


@pytest.mark.chapter("04-recursion")
def test_a_refused_python_leaves_the_chapter_its_results_and_edits(reader, site, site_url):
    reader.pyodide.faults["pyodide.mjs"] = "hang"
    reader.open("04-recursion.ipynb")
    expect(reader.python).to_contain_text("Downloading Python")
    reader.type_in("HP = 250", "HP = 77")
    reader.tap("Run all")
    expect(reader.prompts.get_by_text("[*]:").first).to_be_attached()

    reader.pyodide.held.pop().abort()
    expect(reader.python).to_contain_text("Could not download Python. Check your connection")
    expect(reader.prompts.get_by_text("[*]:")).to_have_count(0)
    reader.tap("Run all")
    reader.tap("Read the chapter")
    expect(reader.page).to_have_url(f"{site_url}chapters/04-recursion.html")
    saved = reader.stored("04-recursion.ipynb")
    assert "HP = 77" in sources(saved)
    assert results(saved) == results(
        json.loads((site / "lite/files/04-recursion.ipynb").read_bytes())
    )


@pytest.mark.parametrize(
    ("file", "fault", "name"),
    [("pyodide.asm.wasm", "lose", "Python"), ("scipy", "spoil", "scipy")],
)
def test_a_part_that_is_missing_or_damaged_is_named(reader, file, fault, name):
    reader.pyodide.faults[file] = fault
    reader.open("mine.ipynb")
    reader.tap("Run all")
    expect(reader.python).to_contain_text(f"Could not download {name}.")
    expect(reader.prompts).to_have_text(["[ ]:"] * 3)
    expect(reader.outputs).to_have_text(EARLIER)


def test_stalled_downloads_are_named_and_the_cells_run_when_they_end(reader):
    page, pyodide = reader.page, reader.pyodide
    pyodide.faults["pyodide.asm.wasm"] = "hang"
    page.clock.install()
    reader.open("mine.ipynb")
    reader.tap("Run all")
    while not pyodide.held:
        page.wait_for_timeout(50)

    def stall(name):
        expect(reader.python).to_contain_text(f"Downloading {name}.")
        # Other files may still be arriving, each of which starts the wait again.
        for _ in range(1000):
            page.wait_for_timeout(100)
            page.clock.fast_forward(STALL)
            if "stalled" in reader.python.inner_text():
                break
        expect(reader.python).to_contain_text(f"The download of {name} has stalled")
        expect(reader.python.get_by_role("button")).to_have_text(["Try again", "Read the chapter"])

    stall("Python")
    expect(reader.outputs).to_have_text(EARLIER)

    pyodide.faults = {"mpmath": "hang"}
    pyodide.answer(pyodide.held.pop())
    stall("mpmath")
    expect(reader.outputs).to_have_text(["42", "earlier", "earlier"])

    pyodide.recover()
    expect(reader.outputs).to_have_text(FRESH)
    expect(reader.python).to_be_hidden()
    reader.wait_until_stored("mine.ipynb", r"'81\n'")


def test_a_library_refused_later_costs_no_results_and_can_be_tried_again(reader):
    reader.pyodide.faults["mpmath"] = "refuse"
    reader.open("mine.ipynb")
    reader.tap("Run all")
    expect(reader.python).to_contain_text("Could not download mpmath.")
    expect(reader.prompts).to_have_text(["[1]:", "[ ]:", "[ ]:"])
    expect(reader.outputs).to_have_text(["42", "earlier", "earlier"])

    reader.type_in("6 * 7", "1 / 0")
    reader.tap("Run all")
    expect(reader.outputs.first).to_contain_text("ZeroDivisionError")

    reader.type_in("1 / 0", "print(40 + 2)")
    reader.pyodide.recover()
    with reader.page.expect_event("load"):
        reader.tap("Try again")
    expect(reader.notebook).to_contain_text("40 + 2")
    reader.tap("Run all")
    expect(reader.outputs).to_have_text(FRESH)
    expect(reader.python).to_be_hidden()
