"""What _toc.yml puts in the book. tests/site/test_adapted_book.py builds an edited one."""

import json

import pytest

from publishing import contents

TOC = """\
root: chapters/index
parts:
  - caption: One
    chapters:
      - file: chapters/10-first.ipynb
      # - file: chapters/02-commented-out
      - file: chapters/01-second
        sections:
          - file: chapters/notes
  - caption: Two
    chapters:
      - url: https://example.org
      - glob: chapters/extra-*
"""
FILES = ["index.md", "10-first.ipynb", "01-second.ipynb", "notes.md", "extra-a.ipynb"]


@pytest.fixture
def root(tmp_path):
    (tmp_path / "_toc.yml").write_text(TOC)
    (tmp_path / "chapters").mkdir()
    for name in [*FILES, "02-commented-out.ipynb", "never-listed.md", "extra-rolls.csv"]:
        (tmp_path / "chapters" / name).touch()
    return tmp_path


def test_the_pages_come_in_the_order_of_the_contents_with_their_parts(root):
    book = contents.read(root)
    assert [page.name for page in book.pages] == FILES
    assert list(book.pages.values()) == ["", "One", "One", "One", "Two"]
    assert [page.stem for page in book.notebooks] == ["10-first", "01-second", "extra-a"]
    assert book.chapters == book.notebooks[:2]
    assert book.numbers == {1, 10}


def test_a_page_that_is_commented_out_or_never_listed_is_dropped(root):
    dropped = [page.name for page in contents.read(root).dropped]
    assert dropped == ["02-commented-out.ipynb", "never-listed.md"]


def test_a_listed_page_must_exist(root):
    (root / "chapters/notes.md").unlink()
    with pytest.raises(ValueError, match="lists chapters/notes, but there is no such"):
        contents.read(root)


@pytest.mark.parametrize("path", contents.read().notebooks, ids=lambda path: path.stem)
def test_a_notebook_in_the_contents_has_been_run_in_order(path):
    cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
    counts = [cell["execution_count"] for cell in cells if cell["cell_type"] == "code"]
    assert counts == list(range(1, len(counts) + 1)), f"run `make outputs` on {path.name}"
