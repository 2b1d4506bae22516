"""The Sphinx extension that builds JupyterLite, where the chapters run in the reader's browser.

Pyodide fetches a library when it sees it imported in a cell. It would never see the imports inside
dicebook, so the kernel is told to load dicebook and all that it needs before the first cell runs.
The book's own additions to JupyterLab are in extension/.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL
from sphinx.application import Sphinx
from sphinx.util.display import progress_message

from publishing import reader_copies
from publishing.contents import Contents
from publishing.contents import read as read_contents
from publishing.wheels import pack_dicebook, pack_installed

KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel"
# Named as in Pyodide's lock file, which also says what each of them needs in turn.
FROM_PYODIDE = ["charset-normalizer", "matplotlib", "numpy", "scipy"]
# Pyodide's distribution lacks these: dicebook's parser, and a library that the kernel itself needs.
FROM_THE_SITE = ["lark", "comm"]
# The kernel's worker resolves addresses from its own folder, which is four levels inside lite/.
WHEELS_FROM_WORKER = "../../../../wheels"
EXTENSION = Path(__file__).with_name("extension")


def lab_address(notebook: str, page: str) -> str:
    """The link from `page` that opens `notebook` in JupyterLite. Both are Sphinx's names."""
    path = quote(notebook.removeprefix("chapters/"))
    return f"{'../' * page.count('/')}lite/lab/index.html?path={path}.ipynb"


def web_pages(contents: Contents) -> dict[str, str]:
    """The address on the site of each page, by the name that it has among the chapters."""
    folder = contents.folder
    return {
        page.relative_to(folder).as_posix(): quote(
            page.relative_to(folder.parent).with_suffix(".html").as_posix()
        )
        for page in contents.pages
        if page.is_relative_to(folder)
    }


def _notebook_text(path: Path, contents: Contents) -> str:
    notebook = reader_copies.notebook(path, contents)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            # Jupyter would otherwise strip the stored sliders of the handler that moves them.
            cell.metadata.trusted = True
    return json.dumps(notebook)  # nbformat.writes drops the mark of trust


def copy_chapters(contents: Contents, folder: Path) -> None:
    """Markdown pages stay on the website, since only it can show their directives and forms."""
    reader_copies.copy_data(contents, folder)
    for path in contents.notebooks:
        if path.is_relative_to(contents.folder):
            copy = folder / path.relative_to(contents.folder)
            copy.write_text(_notebook_text(path, contents), encoding="utf-8")


def _settings(contents: Contents, packages: list[str]) -> dict[str, Any]:
    """Leave `contentsStorageName` unset: the default is where readers' notebooks already are."""
    kernel = {
        "pyodideUrl": "./extensions/book/loader.js",
        "loadPyodideOptions": {"indexURL": f"{PYODIDE_CDN_URL}/", "packages": packages},
    }
    return {
        "appName": "Probability with Dice",
        "litePluginSettings": {KERNEL: kernel},
        "settingsOverrides": {
            "@jupyterlab/statusbar-extension:plugin": {"visible": False},
            "@jupyterlab/docmanager-extension:plugin": {"autosave": False},  # see saving.js
        },
        "bookPages": web_pages(contents),
        # A remembered layout would reopen every chapter ever visited, each with its own Python.
        "enableMemoryStorage": True,
        "workspacesStorageDrivers": ["memoryStorageDriver"],
    }


def _add_extension(output: Path) -> None:
    shutil.copytree(EXTENSION, output / "extensions" / "book")
    file = output / "lab" / "jupyter-lite.json"
    settings = json.loads(file.read_bytes())
    settings["jupyter-config-data"].update(
        federated_extensions=[{"name": "book", "load": "entry.js", "extension": "./extension"}],
        # The extension does the work of these.
        disabledExtensions=[
            "@jupyterlab/notebook-extension:cell-executor",
            "@jupyterlite/application-extension:mode-support",
            "@jupyterlite/application-extension:opener",
        ],
    )
    file.write_text(json.dumps(settings), encoding="utf-8")


def _build_app(files: Path, settings: dict[str, Any], output: Path) -> None:
    """Run JupyterLite's builder, which empties `output`, on the folder that holds `files`."""
    (files.parent / "jupyter-lite.json").write_text(json.dumps({"jupyter-config-data": settings}))
    builder = subprocess.run(
        [sys.executable, "-m", "jupyterlite_core", "build", "--apps=lab", "--no-sourcemaps"]
        + [
            "--no-unused-shared-packages",
            f"--contents={files}",
            f"--output-dir={output.resolve()}",
        ],
        cwd=files.parent,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    if builder.returncode:
        raise RuntimeError(f"JupyterLite could not be built:\n{builder.stdout}")


def build(contents: Contents, output: Path) -> None:
    """Replace `output` with a JupyterLite site that holds the book's notebooks and their data."""
    shutil.rmtree(output, ignore_errors=True)
    with tempfile.TemporaryDirectory() as scratch:
        files, folder = Path(scratch, "files"), Path(scratch, "wheels")
        copy_chapters(contents, files)
        folder.mkdir()
        wheels = [pack_dicebook(folder), *(pack_installed(name, folder) for name in FROM_THE_SITE)]
        addresses = [f"{WHEELS_FROM_WORKER}/{wheel.name}" for wheel in wheels]
        _build_app(files, _settings(contents, FROM_PYODIDE + addresses), output)
        _add_extension(output)
        shutil.copytree(folder, output / "wheels")


def add_to_site(app: Sphinx, error: Exception | None) -> None:
    if error is None and app.builder.name == "html":
        with progress_message("building JupyterLite"):
            build(read_contents(app.srcdir), Path(app.outdir, "lite"))


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("build-finished", add_to_site)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
