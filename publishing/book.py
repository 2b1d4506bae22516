"""Run Jupyter Book, with every warning an error."""

import subprocess
import sys
from pathlib import Path

from publishing import ROOT


def build(folder: Path) -> Path:
    """Build the book under `folder`, and return the folder that holds its pages."""
    subprocess.run(
        [sys.executable, "-c", "from jupyter_book.cli.main import main; main()", "build", str(ROOT)]
        + [f"--path-output={folder}"]
        + ["--quiet", "--warningiserror", "--nitpick", "--keep-going"],
        stdout=subprocess.DEVNULL,
        check=True,
    )
    return folder / "_build" / "html"
