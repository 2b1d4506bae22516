"""The Sphinx extension that lets a reader of the website check an answer, with no kernel.

Each `check("4.1", ...)` cell becomes a form that carries its own part of the package's key.
static/answers.js does the comparing.
"""

import json
import re
from html import escape
from pathlib import Path

import nbformat
from sphinx.application import Sphinx

from dicebook._answers import ANSWERS

BOX = """\
<form class="answer-box" data-key="{key}">
<label for="answer-{number}">Your answer to {number}</label>
<input id="answer-{number}" autocomplete="off" spellcheck="false" maxlength="200">
<button>Check</button>
<output for="answer-{number}"></output>
</form>"""


def box(number: str) -> str:
    answer = ANSWERS[number]
    key = {
        "places": answer.places,
        "slack": answer.slack,
        "value": float(answer.value()),
        "mistakes": [[float(wrong()), message] for message, wrong in answer.mistakes.items()],
    }
    return BOX.format(number=number, key=escape(json.dumps(key)))


def replace_answer_cells(app: Sphinx, docname: str, source: list[str]) -> None:
    if Path(app.env.doc2path(docname)).suffix != ".ipynb":
        return
    notebook = nbformat.reads(source[0], as_version=4)
    for cell in notebook.cells:
        if call := re.fullmatch(r'check\("([\d.]+)", \.\.\.\)', cell.source):
            cell.update(cell_type="markdown", source=box(call[1]), metadata={})
            del cell["outputs"], cell["execution_count"]
    source[0] = nbformat.writes(notebook)


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("source-read", replace_answer_cells)
    app.add_js_file("answers.js", loading_method="defer")
    app.add_css_file("answers.css")
    return {"parallel_read_safe": True, "parallel_write_safe": True}
