"""The Sphinx extension that turns plain notebooks into the book's web pages.

The notebooks hold only Markdown and cell tags, so that they read well in any Jupyter. What the
site adds to them is added here, while they are read, and never written back.
"""

from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbformat
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.display import progress_message

from publishing import lite

RUN_LINKS = """
<p class="run-links">
<a class="run" href="{lab}">Run this page in your browser</a>
<a class="download" href="{source}" download>Download the notebook</a>
</p>
"""


def is_notebook(app: Sphinx, docname: str) -> bool:
    return Path(app.env.doc2path(docname)).suffix == ".ipynb"


def set_off_exercises(app: Sphinx, docname: str, source: list[str]) -> None:
    """Give tagged Markdown cells a class, which MyST-NB does only for code cells."""
    if not is_notebook(app, docname):
        return
    notebook = nbformat.reads(source[0], as_version=4)
    for cell in notebook.cells:
        tags = cell.metadata.get("tags", [])
        if cell.cell_type == "markdown":
            for tag in {"exercise", "solution"}.intersection(tags):
                cell.source = f":::::{{div}} {tag}\n\n{cell.source}\n\n:::::"
        elif "answer" in tags:
            # Its stored output only says that nobody has answered yet.
            cell.outputs = []
        elif "solution" in tags:
            cell.metadata.setdefault("mystnb", {}).update(
                code_prompt_show="Solution in code", code_prompt_hide="Solution in code"
            )
    source[0] = nbformat.writes(notebook)


def add_run_links(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if app.builder.name != "html" or not is_notebook(app, docname):
        return
    root = "../" * docname.count("/")
    links = RUN_LINKS.format(
        lab=f"{root}lite/lab/index.html?path={quote(docname.removeprefix('chapters/'))}.ipynb",
        source=f"{root}_sources/{quote(docname)}.ipynb",
    )
    title = next(doctree.findall(nodes.title))
    title.parent.insert(title.parent.index(title) + 1, nodes.raw("", links, format="html"))


def drop_thebe(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    """Jupyter Book loads Thebe's script twice even when it is off, which is a script error."""
    for kind in ("script_files", "css_files"):
        context[kind][:] = [
            asset
            for asset in context[kind]
            if "thebe" not in f"{asset.filename} {asset.attributes.get('body')}".lower()
        ]


def add_lite(app: Sphinx, error: Exception | None) -> None:
    if error is None and app.builder.name == "html":
        with progress_message("building JupyterLite"):
            lite.build(Path(app.srcdir) / "chapters", Path(app.outdir) / "lite")


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("source-read", set_off_exercises)
    app.connect("doctree-resolved", add_run_links)
    app.connect("html-page-context", drop_thebe, priority=900)
    app.connect("build-finished", add_lite)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
