import pytest

from sportello.core.errors import Problems
from sportello.core.section import Section
from sportello.core.turn import Turn
from sportello.guards.chain import Guards


@pytest.fixture
def load(tmp_path):
    def load(language="en", **guards):
        config = {"guards": guards, "answers": {"contact": "desk@example.edu or +39 050 509111"}}
        return Guards.load(Section(data=config), language, tmp_path, Problems())

    return load


@pytest.fixture
def turn():
    return Turn("anna")
