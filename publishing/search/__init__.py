"""The Sphinx extension behind the search page. It takes the place of Sphinx's own search."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any
from urllib.parse import quote

from bs4 import BeautifulSoup
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder

from publishing import contents
from publishing.search import passages
from publishing.site import copy_static

# Sphinx copies these even with its search off, or an earlier build has left them.
UNUSED = [
    "searchindex.js",
    "_static/language_data.js",
    "_static/searchtools.js",
    "_static/sphinx_highlight.js",
]


def replace_sphinx_search(app: Sphinx) -> None:
    if isinstance(app.builder, StandaloneHTMLBuilder):
        app.builder.search = False
        copy_static(app, Path(__file__).parent)


def add_page(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    yield "search", {}, "search.html"


def choose_scripts(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    scripts = context["script_files"]
    scripts[:] = [script for script in scripts if script.filename not in UNUSED]
    app.add_js_file("search/page.js" if page == "search" else "search/landing.js", type="module")


def write_index(app: Sphinx, error: Exception | None) -> None:
    """Index the built pages that _toc.yml lists, and give each passage in them an id."""
    if error is not None or app.builder.name != "html":
        return
    index = []
    for source in contents.read(app.srcdir).pages:
        name = source.relative_to(app.srcdir).with_suffix(".html")
        path = Path(app.outdir, name)
        soup = BeautifulSoup(path.read_bytes(), "html.parser")
        sections = passages.collect(soup.select("article")[0])
        path.write_bytes(soup.encode())
        index.append({"address": quote(name.as_posix()), "sections": list(map(asdict, sections))})
    data = json.dumps(index, ensure_ascii=False, separators=(",", ":"))
    Path(app.outdir, "search-index.json").write_text(data, encoding="utf-8")
    for unused in UNUSED:
        Path(app.outdir, unused).unlink(missing_ok=True)


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_css_file("search/style.css", priority=800)
    app.connect("builder-inited", replace_sphinx_search)
    app.connect("html-collect-pages", add_page)
    app.connect("html-page-context", choose_scripts)
    app.connect("build-finished", write_index)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
