"""The book's web pages, which Jupyter Book builds with the extensions that _config.yml lists.

These two functions are for any extension that adds something to the pages.
"""

import shutil
from pathlib import Path

from sphinx.application import Sphinx


def is_notebook(app: Sphinx, docname: str) -> bool:
    return Path(app.env.doc2path(docname)).suffix == ".ipynb"


def copy_static(app: Sphinx, product: Path) -> Path:
    """Publish a product's static/ folder under its name, as _static/search/ is, and return that."""
    published = Path(app.outdir, "_static", product.name)
    shutil.copytree(product / "static", published, dirs_exist_ok=True)
    return published
