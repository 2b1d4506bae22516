import pytest


@pytest.fixture
def visit(browser):
    """Open a file of the kit offline, and fail on a script error or a request for anything else."""
    context = browser.new_context(viewport={"width": 1024, "height": 576}, offline=True)
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("console", lambda note: note.type == "error" and faults.append(note.text))
    page.on("request", lambda sent: sent.url.startswith("file:") or faults.append(sent.url))

    def go(path):
        page.goto(path.as_uri())
        if path.parent.name == "slides":
            page.wait_for_selector(".ready")
        return page

    yield go
    context.close()
    assert faults == []
