import pytest

from publishing import ROOT
from publishing.teach import homework, kit


@pytest.fixture(scope="session")
def teach(tmp_path_factory):
    """The folder that `make teach STUDENTS=3` writes."""
    folder = tmp_path_factory.mktemp("kit") / "teach"
    kit.build(ROOT / "chapters", homework.assign(students=3, seed=1), folder)
    return folder
