"""A pytest plugin that leaves out the notebooks and tests of pages that are not in _toc.yml.

A test that names a page itself is marked `chapter("04-recursion")`. The mark also lets
`-k 04-recursion` find it.
"""

import pytest

from publishing import contents

DROPPED = contents.read().dropped


def pytest_configure(config):
    config.addinivalue_line("markers", "chapter(*names): needs those pages to be in _toc.yml")


def pytest_report_header():
    return [f"not in _toc.yml, and so not tested: {page.name}" for page in DROPPED]


def pytest_ignore_collect(collection_path):
    return collection_path.resolve() in DROPPED or None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    dropped, kept, left_out = {page.stem for page in DROPPED}, [], []
    for item in items:
        needs = {name for mark in item.iter_markers("chapter") for name in mark.args}
        item.extra_keyword_matches.update(needs)
        (left_out if needs & dropped else kept).append(item)
    config.hook.pytest_deselected(items=left_out)
    items[:] = kept
