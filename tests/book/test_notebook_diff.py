"""The README's command makes git show a notebook's changes without its pictures' base64."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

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


@pytest.mark.skipif(not shutil.which("git"), reason="git is not on the PATH.")
def test_git_shows_which_pictures_and_words_changed(tmp_path):
    def git(*arguments):
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        inherited = {name: value for name, value in os.environ.items() if name[:4] != "GIT_"}
        environment = inherited | {"PATH": path, "GIT_CONFIG_GLOBAL": os.devnull}
        return subprocess.check_output(["git", *arguments], cwd=tmp_path / "book", env=environment)

    for name in (".gitattributes", "publishing/notebook_diff.py", "chapters/04-recursion.ipynb"):
        (tmp_path / "book" / name).parent.mkdir(parents=True, exist_ok=True)
        copy = Path(shutil.copy(ROOT / name, tmp_path / "book" / name))
    git("init", "--quiet")
    git("add", ".")
    text = copy.read_bytes().replace(b"# 4. Recursion", b"# 4. Again", 1)
    for start in (b'"image/png": "iVBOR', b";base64,iVBOR"):
        text = text.replace(start, start + b"AAAA", 1)
    copy.write_bytes(text)
    assert PAYLOAD.search(git("diff"))

    [command] = re.findall(r"^git (config diff\..*)", (ROOT / "README.md").read_text("utf-8"), re.M)
    git(*shlex.split(command))
    diff = git("-C", "chapters", "diff")
    assert not PAYLOAD.search(diff)
    added = b"\n".join(re.findall(rb"^\+ .*", diff, re.M))
    assert len(added.splitlines()) == 3
    for change in (b"# 4. Again", b'"image/png": "[picture ', b";base64,[picture "):
        assert change in added
