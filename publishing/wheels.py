"""Pack the wheels that JupyterLite, the downloads and the student copies carry."""

import importlib.metadata
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from publishing import ROOT


def pack_installed(name: str, folder: Path) -> Path:
    """Zip an installed pure-Python library as a wheel, so that a build needs no network."""
    library = importlib.metadata.distribution(name)
    wheel = folder / f"{name.replace('-', '_')}-{library.version}-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in library.files or []:
            if file.suffix != ".pyc" and ".." not in file.parts and file.name != "direct_url.json":
                archive.writestr(file.as_posix(), file.read_binary())
    return wheel


def pack_dicebook(folder: Path) -> Path:
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    return Path(wheel)
