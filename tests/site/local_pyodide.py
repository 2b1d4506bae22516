"""A local likeness of Pyodide's standard distribution, so that no test depends on reaching it.

The interpreter and the lock file come from npm, and the libraries from pip, in the versions that
the lock file lists. pip has no browser build of SciPy or Matplotlib. They, and whatever only they
need, are empty wheels: Pyodide loads them as usual, and importing them fails.
"""

import ast
import hashlib
import json
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin

import pytest
from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL
from packaging.utils import canonicalize_name

from publishing import ROOT

CACHE = ROOT / "_build" / "pyodide-wheels"
# The kernel loads the first three for itself.
REAL = ["ipython", "jedi", "micropip", "charset-normalizer", "numpy", "mpmath"]
EMPTY = ["matplotlib", "scipy"]
# pip has no browser build of the NumPy that the lock file lists.
OTHER_VERSIONS = {"numpy": "2.6.0rc1"}


def libraries_imported(nodes: Iterable[ast.AST]) -> set[str]:
    """The modules from outside the standard library that these statements import."""
    names = set()
    for node in nodes:
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names.add(node.module)
    return {name.partition(".")[0] for name in names} - sys.stdlib_module_names


def read_lock(node_modules: Path) -> dict:
    return json.loads((node_modules / "pyodide" / "pyodide-lock.json").read_text(encoding="utf-8"))


def with_dependencies(lock: dict, names: list[str]) -> set[str]:
    found = set(map(canonicalize_name, names))
    return found.union(*(with_dependencies(lock, lock["packages"][n]["depends"]) for n in found))


def versions(lock: dict, names: Iterable[str]) -> dict[str, str]:
    return {name: OTHER_VERSIONS.get(name, lock["packages"][name]["version"]) for name in names}


def fetch(lock: dict, wanted: dict[str, str]) -> dict[str, Path]:
    """Return a wheel of each library that suits the lock file's Python, downloading it once."""
    python, abi = lock["info"]["python"], lock["info"]["abi_version"]
    folder = CACHE / f"{python}-{abi}"
    folder.mkdir(parents=True, exist_ok=True)

    def cached(name):
        start = f"{name.replace('-', '_')}-{wanted[name]}-"
        return next((w for w in folder.glob("*.whl") if w.name.lower().startswith(start)), None)

    if missing := [f"{name}=={wanted[name]}" for name in wanted if not cached(name)]:
        # Another test process may be looking, and must never see half a wheel.
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            pip = subprocess.run(
                [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
                + [f"--python-version={python}", f"--platform=pyemscripten_{abi}_wasm32"]
                + ["--disable-pip-version-check", f"--dest={scratch}", *missing],
                capture_output=True,
                text=True,
            )
            if pip.returncode:
                reason = pip.stderr.strip().rpartition("\n")[2]
                pytest.skip(f"pip could not download the libraries for Pyodide. {reason}")
            for wheel in Path(scratch).iterdir():
                wheel.replace(folder / wheel.name)
    return {name: cached(name) for name in wanted}


def write_empty_wheel(path: Path, name: str, version: str) -> None:
    with zipfile.ZipFile(path, "w") as wheel:
        wheel.writestr(
            f"{name.replace('-', '_')}-{version}.dist-info/METADATA",
            f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
        )


def assemble(node_modules: Path, folder: Path) -> Path:
    """Write the distribution to `folder`. Its lock file differs in nothing but checksums."""
    lock = read_lock(node_modules)
    listed = lock["packages"]
    real = with_dependencies(lock, REAL)
    wheels = fetch(lock, versions(lock, real))
    shutil.copytree(node_modules / "pyodide", folder)
    for name in real | with_dependencies(lock, EMPTY):
        path = folder / listed[name]["file_name"]
        if name in real:
            shutil.copy(wheels[name], path)
        else:
            write_empty_wheel(path, name, listed[name]["version"])
        listed[name]["sha256"] = hashlib.sha256(path.read_bytes()).hexdigest()
    (folder / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")
    return folder


def shared(build_once, node_modules: Path) -> Path:
    """The distribution, assembled once for all the tests."""
    return build_once("distribution", lambda folder: assemble(node_modules, folder / "pyodide"))


class StandIn:
    """Answers a browser's requests for the distribution, or refuses, holds or spoils some."""

    def __init__(self, folder: Path):
        self.folder = folder
        self.faults = {}  # "refuse", "lose", "spoil" or "hang", by the start of a file's name
        self.held = []
        self.strays = []

    def answer(self, route):
        name = route.request.url.removeprefix(f"{PYODIDE_CDN_URL}/")
        fault = next((how for start, how in self.faults.items() if name.startswith(start)), None)
        allowed = {"Access-Control-Allow-Origin": "*"}
        if not (self.folder / name).is_file():
            self.strays.append(route.request.url)
            route.abort()
        elif fault == "refuse":
            route.abort()
        elif fault == "lose":
            route.fulfill(status=404, headers=allowed)
        elif fault == "spoil":
            route.fulfill(body=(self.folder / name).read_bytes() + b" ", headers=allowed)
        elif fault == "hang":
            self.held.append(route)
        else:
            route.fulfill(path=self.folder / name, headers=allowed)

    def recover(self):
        self.faults.clear()
        while self.held:
            self.answer(self.held.pop())


@contextmanager
def reader(browser, site_url: str, folder: Path, **options):
    """Give a new page, which may ask for nothing but the site and its own `page.pyodide`."""
    pyodide = StandIn(folder)
    # Should a worker's request escape the routing, it ends at the test's own server.
    proxy = {"server": site_url, "bypass": "127.0.0.1"}
    with browser.new_context(proxy=proxy, **options) as context:
        context.set_default_timeout(150_000)  # Python starts slowly on a busy machine.
        context.route(re.compile(f"^(?!{re.escape(site_url)})"), pyodide.answer)
        # The browser asks for this by itself, before JupyterLite has named its icon.
        context.route(urljoin(site_url, "/favicon.ico"), lambda route: route.fulfill(status=204))
        page = context.new_page()
        page.pyodide = pyodide
        yield page
        for route in pyodide.held:
            route.abort()
    assert not pyodide.strays, f"Requests for other addresses: {pyodide.strays}"
