"""The filter that lets git show a notebook's changes without its pictures' base64."""

import json
import re

import pytest

from publishing import ROOT
from publishing.notebook_diff import hide_pictures

PAYLOAD = re.compile(rb"[A-Za-z0-9+/=]{200}")


@pytest.mark.parametrize("path", sorted(ROOT.glob("chapters/*.ipynb")), ids=lambda path: path.stem)
def test_every_picture_is_hidden_and_nothing_else_changes(path):
    notebook = path.read_bytes()
    shown = hide_pictures(notebook)
    assert not PAYLOAD.search(shown)
    assert re.split(rb"\[picture [0-9a-f]{8}\]", shown) == re.split(
        rb"iVBORw0KGgo[A-Za-z0-9+/=]+",  # how every PNG starts
        notebook,
    )


def test_a_picture_is_the_same_however_an_editor_wraps_it():
    line = "iVBORw0KGgo" + "A" * 65
    saved = [json.dumps({"image/png": gap.join([line, line, ""])}).encode() for gap in ("", "\n")]
    assert hide_pictures(saved[0]) == hide_pictures(saved[1])


def test_code_and_half_merged_text_pass_through():
    text = b"<<<<<<< HEAD\r\n\"f'data:image/png;base64,{picture}'\"\n=======\n\xff"
    assert hide_pictures(text) == text
