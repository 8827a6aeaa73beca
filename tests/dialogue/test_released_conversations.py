"""A conversation that a release stored in the middle of a task carries on."""

import json
from pathlib import Path

import pytest

from sportello import Assistant
from sportello.core.events import event_from_json
from sportello.core.requests import AppendEvents
from tests.support.bots import Chat
from tests.support.repair_bots import build_bank

STORED = sorted(Path(__file__).with_name("released").glob("*.json"))
ENDINGS = {
    "asking": (["50", "skip", "yes"], "sent 50 Ben None"),
    "reading back": (["yes"], "sent 50 Ben None"),
    "set aside": (["7", "yes", "yes", "yes"], "sent 50 Ben None"),
    "offered": (["yes", "rent", "yes"], "sent 50 Ben rent"),
    "offered a person": (["yes"], "I am passing you to a person. Please stay here."),
}


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    return build_bank(tmp_path_factory.mktemp("bank"))


@pytest.mark.parametrize("name", ENDINGS)
@pytest.mark.parametrize("path", STORED, ids=lambda path: path.stem)
async def test_it_carries_on(bank, path, name):
    stored = json.loads(path.read_text(encoding="utf-8"))[name]
    # Without their times, so that the session has not expired.
    events = [event_from_json({k: v for k, v in e.items() if k != "timestamp"}) for e in stored]
    chat = Chat(Assistant(bank.model, folder=bank.folder))
    messages, ending = ENDINGS[name]
    assert await chat.say(AppendEvents(events), *messages) == [ending]
