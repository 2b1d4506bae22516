"""Run notebooks and store their outputs, which the site shows and the tests compare."""

import argparse
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from publishing import contents
from publishing.reader_copies import has_tag


def refresh(path: Path) -> None:
    """Rewrite one notebook with fresh outputs. If a cell fails, the file is left as it was."""
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        kernel_name="python3",
        record_timing=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    for cell in notebook.cells:
        if has_tag(cell, "solution") and any("text" in each for each in cell.get("outputs", [])):
            title = cell.source.partition("\n")[0]
            raise SystemExit(f"{title} failed or printed. Run it in `make lab`, and then %tb.")
    # Timings left by an editor, and the version of Python, would change on every run or machine.
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
    notebook.metadata.language_info.pop("version", None)
    nbformat.write(notebook, path)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m publishing.outputs", description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, help="default: all in _toc.yml")
    paths = parser.parse_args().notebooks or contents.read().notebooks
    for path in paths:
        if path.suffix != ".ipynb" or not path.is_file():
            parser.error(f"no notebook at {path}: give a path like chapters/04-recursion.ipynb")
    for path in paths:
        print(f"Running {path.name}", flush=True)
        refresh(path)


if __name__ == "__main__":
    main()
