"""Run Jupyter Book, with every warning an error: `make book`."""

import subprocess
import sys
from pathlib import Path

import yaml

from publishing import ROOT


def _write_toc(path: Path) -> None:
    """Copy _toc.yml without the parts whose chapters are all dropped. Jupyter Book refuses them."""
    toc = yaml.safe_load((ROOT / "_toc.yml").read_bytes())
    if "parts" in toc:
        toc["parts"] = [part for part in toc["parts"] if part.get("chapters")]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(yaml.safe_dump(toc), encoding="utf-8")


def build(folder: Path, *, quiet: bool = True) -> Path:
    """Build the book under `folder`, and return the folder that holds its pages."""
    toc = folder / "_build" / "toc.yml"
    _write_toc(toc)
    subprocess.run(
        [sys.executable, "-c", "from jupyter_book.cli.main import main; main()", "build", str(ROOT)]
        + [f"--path-output={folder}", f"--toc={toc}"]
        + ["--all", "--warningiserror", "--nitpick", "--keep-going"]
        + (["--quiet"] if quiet else []),
        stdout=subprocess.DEVNULL if quiet else None,
        check=True,
    )
    return folder / "_build" / "html"


if __name__ == "__main__":
    try:
        build(ROOT, quiet=False)
    except subprocess.CalledProcessError as failure:  # Jupyter Book has said what is wrong
        sys.exit(failure.returncode)
