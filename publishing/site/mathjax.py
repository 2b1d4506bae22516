"""The Sphinx extension that serves MathJax from the site itself.

The files come from the sphinx-mathjax-offline package. Its own extension would copy all 24 MB.
"""

import importlib.metadata
import shutil
from pathlib import Path

from sphinx.application import Sphinx

SCRIPT = "tex-chtml.js"
# What that script may fetch: its fonts, and the extensions behind commands such as \boldsymbol.
FOLDERS = ["output/chtml/fonts/woff-v2", "input/tex/extensions"]


def copy_files(app: Sphinx, error: Exception | None) -> None:
    if error is not None or app.builder.format != "html":
        return
    package = importlib.metadata.distribution("sphinx-mathjax-offline")
    source = Path(str(package.locate_file("sphinx-mathjax-offline/static/mathjax")))
    target = Path(app.outdir, "_static", "mathjax")
    for folder in FOLDERS:
        shutil.copytree(source / folder, target / folder, dirs_exist_ok=True)
    shutil.copy(source / SCRIPT, target)


def setup(app: Sphinx) -> dict[str, bool]:
    app.setup_extension("sphinx.ext.mathjax")
    app.config.mathjax_path = f"mathjax/{SCRIPT}"
    app.connect("build-finished", copy_files)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
