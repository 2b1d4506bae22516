"""What the project asks of git and of make."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from publishing import ROOT
from publishing.teach import __main__ as command
from publishing.teach import kit

PAYLOAD = re.compile(rb"[A-Za-z0-9+/=]{200}")


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not on the PATH.")


@needs("git")
def test_git_ignores_a_roster_in_the_project_and_a_set_anywhere(tmp_path, monkeypatch):
    def untracked():
        listing = ["git", "ls-files", "--others", "--exclude-standard"]
        return set(subprocess.check_output(listing, cwd=tmp_path, text=True).splitlines())

    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    (roster := tmp_path / "class.csv").write_text("Name,ID\nAl Sample,11\n")
    monkeypatch.setattr(kit, "build", lambda *_: None)
    options = ["--lessons=1", f"--roster={roster}", f"--sets={tmp_path / 'sets'}"]
    command.main(options, tmp_path / "teach")
    assert (tmp_path / "sets/problem-1/key.csv").is_file()
    assert untracked() - {"sets/.lock"} == {"class.csv"}
    shutil.copy(ROOT / ".gitignore", tmp_path)
    for name in ("A.CSV", "b.txt", "docs/c.tsv", "d.xlsx", "requirements.txt", "chapters/d6.csv"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert untracked() - {"sets/.lock"} == {".gitignore", "requirements.txt", "chapters/d6.csv"}


@needs("git")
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

    guides = "\n".join(page.read_text("utf-8") for page in ROOT.glob("*.md"))
    [setup] = re.findall(r"^git (config diff\..*)", guides, re.M)
    git(*shlex.split(setup))
    diff = git("-C", "chapters", "diff")
    assert not PAYLOAD.search(diff)
    added = b"\n".join(re.findall(rb"^\+ .*", diff, re.M))
    assert len(added.splitlines()) == 3
    for change in (b"# 4. Again", b'"image/png": "[picture ', b";base64,[picture "):
        assert change in added


@needs("make")
def test_make_hands_on_its_options_as_they_were_typed():
    path = "my class/Bo's $list, (1).csv"
    make = ["make", "-sn", "-o", ".venv/.ready", "teach", f"ROSTER={path}", "WEEK=3", "LESSONS="]
    # A make that is running the tests would hand on its own options, such as -C's and WEEK=.
    alone = {"PATH": os.environ["PATH"]}
    line = subprocess.check_output(make, cwd=ROOT, env=alone, text=True)
    assert shlex.split(line.replace("\\\n", ""))[3:] == [f"--roster={path}", "--week=3"]
