"""The book's files as they are handed out: in JupyterLite, as downloads and in the teaching kit."""

import shutil
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from publishing import links
from publishing.blank import unanswered
from publishing.contents import SUFFIXES, Contents


def notebook(path: Path, contents: Contents) -> NotebookNode:
    """Read a notebook, with its answers blank and with no link to a dropped page."""
    copy, dropped = unanswered(nbformat.read(path, as_version=4)), contents.dropped
    links.edit_markdown(copy, lambda text: links.unlink(text, dropped))
    return copy


def markdown(path: Path, contents: Contents) -> str:
    """Read a Markdown page, with no link to a dropped page."""
    return links.unlink(path.read_text(encoding="utf-8"), contents.dropped)


def copy_data(contents: Contents, folder: Path) -> None:
    """Make `folder`, with all that lies beside the pages but none of the pages themselves."""
    left_out = shutil.ignore_patterns(".*", "__pycache__", *(f"*{end}" for end in SUFFIXES))
    shutil.copytree(contents.folder, folder, ignore=left_out)
