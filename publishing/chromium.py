"""Open built pages in the Chromium that is already installed, for the PDF and for the tests."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from playwright.sync_api import Browser, sync_playwright

NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome"]
MISSING = f"Chromium is needed, and none of {', '.join(NAMES)} is on PATH."


def find() -> str | None:
    return next(filter(None, map(shutil.which, NAMES)), None)


@contextmanager
def launch(executable: str) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic"]
        with playwright.chromium.launch(executable_path=executable, args=flags) as browser:
            yield browser


@contextmanager
def serve(folder: Path) -> Iterator[str]:
    """Serve `folder` to this computer alone, and give its address.

    The address has a sub-path, as on GitHub Pages, so a link that starts with a slash fails.
    """

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path: str) -> str:
            inside = path.startswith("/dice/")
            return super().translate_path(path.removeprefix("/dice")) if inside else ""

        def log_message(self, format: str, *args: object) -> None:
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 64  # A browser opens more connections at once than the default 5.

    with Server(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/dice/"
        finally:
            server.shutdown()
