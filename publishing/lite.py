"""Build JupyterLite, in which the chapters run inside the reader's browser.

Pyodide fetches a library when it sees it imported in a cell. It would never see the imports inside
dicebook, so the kernel is told to load dicebook and all that it needs before the first cell runs.
"""

import importlib.metadata
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from publishing import ROOT, copies
from publishing.contents import Contents

KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel"
# Named as in Pyodide's lock file, which also says what each of them needs in turn.
FROM_PYODIDE = ["charset-normalizer", "matplotlib", "numpy", "scipy"]
# Pyodide's distribution lacks these: dicebook's parser, and a library that the kernel itself needs.
FROM_THE_SITE = ["lark", "comm"]
# The kernel's worker resolves addresses from its own folder, which is four levels inside lite/.
WHEELS_FROM_WORKER = "../../../../wheels"


def pack_installed(name: str, folder: Path) -> Path:
    """Zip an installed pure-Python library as a wheel, so that a build needs no network."""
    library = importlib.metadata.distribution(name)
    wheel = folder / f"{name.replace('-', '_')}-{library.version}-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in library.files or []:
            if file.suffix != ".pyc" and ".." not in file.parts and file.name != "direct_url.json":
                archive.writestr(file.as_posix(), file.read_binary())
    return wheel


def pack_dicebook(folder: Path) -> Path:
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    return Path(wheel)


def _page_text(page: Path, contents: Contents) -> str:
    if page.suffix != ".ipynb":
        return copies.markdown(page, contents)
    notebook = copies.notebook(page, contents)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            # Jupyter would otherwise strip the stored sliders of the handler that moves them.
            cell.metadata.trusted = True
    return json.dumps(notebook)  # nbformat.writes drops the mark of trust


def copy_chapters(contents: Contents, folder: Path) -> None:
    copies.copy_data(contents, folder)
    for page in contents.pages:
        if page.is_relative_to(contents.folder):
            copy = folder / page.relative_to(contents.folder)
            copy.write_text(_page_text(page, contents), encoding="utf-8")


def _build_app(files: Path, packages: list[str], output: Path) -> None:
    """Run JupyterLite's builder, which empties `output`, on the folder that holds `files`."""
    kernel = {"loadPyodideOptions": {"packages": packages}}
    settings = {"appName": "Probability with Dice", "litePluginSettings": {KERNEL: kernel}}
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
    """Replace `output` with a JupyterLite site that holds the book's pages and their data."""
    shutil.rmtree(output, ignore_errors=True)
    with tempfile.TemporaryDirectory() as scratch:
        files, folder = Path(scratch, "files"), Path(scratch, "wheels")
        copy_chapters(contents, files)
        folder.mkdir()
        wheels = [pack_dicebook(folder), *(pack_installed(name, folder) for name in FROM_THE_SITE)]
        addresses = [f"{WHEELS_FROM_WORKER}/{wheel.name}" for wheel in wheels]
        _build_app(files, FROM_PYODIDE + addresses, output)
        shutil.copytree(folder, output / "wheels")
