"""The Sphinx extension that makes the downloads: each notebook, the package and the source.

The archive holds only what is named here. The homework's keys are in exercises/, and tests/ works
them out again, so neither may be added.
"""

import shutil
import tomllib
import zipfile
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbformat import NotebookNode
from sphinx.application import Sphinx

from publishing import ROOT, reader_copies, wheels
from publishing.contents import Contents
from publishing.contents import read as read_contents

FOLDER = "downloads"
SOURCE = "probability-with-dice.zip"
AS_THEY_ARE = ["LICENSE", "pyproject.toml", "requirements.txt"]
DOCS = ["fairness.md", "limits.md", "notation.md", "roll-logs.md", "speed.md"]
# The book's own README and Makefile rest on folders that the archive lacks.
ITS_OWN = Path(__file__).with_name("source_archive")

NOTE = """\
> **To run this notebook** you need Python {python} or later and the book's package, `dicebook`, \
which is not on PyPI. On the web page that this notebook came from, follow the link *Package*. \
Put that file beside this one, run `%pip install ./{wheel}` in a new cell, and restart the kernel.
>
> **The sliders** move once you have run their cells, or once you have told Jupyter to trust \
what is stored here: `jupyter trust {name}` in a terminal, before you open it."""


def _project() -> dict[str, str]:
    return dict(tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"])


def wheel_name() -> str:
    """pip refuses a wheel whose name lacks its version."""
    return "{name}-{version}-py3-none-any.whl".format_map(_project())


def notebook(path: Path, contents: Contents) -> NotebookNode:
    """A chapter to be downloaded by itself, which opens with how to run it."""
    copy = reader_copies.notebook(path, contents)
    python = _project()["requires-python"].removeprefix(">=")
    note = NOTE.format(python=python, wheel=wheel_name(), name=path.name)
    cell = nbformat.v4.new_markdown_cell(note, id="how-to-run")
    if copy.nbformat_minor < 5:  # Cells had no ids then.
        del cell["id"]
    copy.cells.insert(0, cell)
    return copy


def _source_files(contents: Contents, wheel: Path) -> Iterator[tuple[str, bytes]]:
    for name in [*AS_THEY_ARE, *(f"docs/{page}" for page in DOCS)]:
        yield name, (ROOT / name).read_bytes()
    for name in ("Makefile", "README.md"):
        yield name, (ITS_OWN / name).read_bytes()
    with zipfile.ZipFile(wheel) as package:
        for name in package.namelist():
            if name.startswith("dicebook/"):
                yield f"lib/{name}", package.read(name)
    with TemporaryDirectory() as scratch:
        reader_copies.copy_data(contents, Path(scratch, "chapters"))
        for file in Path(scratch).rglob("*"):
            if file.is_file():
                yield file.relative_to(scratch).as_posix(), file.read_bytes()
    for page in contents.pages:
        if page.suffix == ".ipynb":
            text = nbformat.writes(reader_copies.notebook(page, contents)) + "\n"
        else:
            text = reader_copies.markdown(page, contents)
        yield page.relative_to(contents.folder.parent).as_posix(), text.encode()


def build(contents: Contents, output: Path) -> None:
    """Replace `output` with a folder that holds the wheel and the archive."""
    shutil.rmtree(output, ignore_errors=True)
    output.mkdir(parents=True)
    wheel = wheels.pack_dicebook(output)
    with zipfile.ZipFile(output / SOURCE, "w") as archive:
        for name, held in sorted(_source_files(contents, wheel)):
            # With its default date, the same book always gives the same archive.
            entry = zipfile.ZipInfo(f"{Path(SOURCE).stem}/{name}")
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, held, zipfile.ZIP_DEFLATED)


def add_to_site(app: Sphinx, error: Exception | None) -> None:
    if error is not None or app.builder.name != "html":
        return
    contents = read_contents(app.srcdir)
    build(contents, Path(app.outdir, FOLDER))
    # Sphinx has copied each page for download just as it was last saved.
    for path in Path(app.outdir, "_sources").rglob("*.ipynb"):
        nbformat.write(notebook(path, contents), path)
    for path in Path(app.outdir, "_sources").rglob("*.md"):
        path.write_text(reader_copies.markdown(path, contents), encoding="utf-8")


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("build-finished", add_to_site)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
