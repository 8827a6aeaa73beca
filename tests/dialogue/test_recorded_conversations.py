"""Conversations recorded from Rasa 3.6.21 go the same way here, up to each marked defect."""

import json
from contextlib import aclosing
from functools import cache

import pytest

from tests.support.needs import needs_shared
from tests.support.traces import TRACES, comparable, replay, train_recorded_bot

pytestmark = needs_shared

RECORDINGS = sorted(TRACES.glob("*/traces/*.json"))


@pytest.fixture(scope="module")
def model_of(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("bots")
    return cache(lambda name: train_recorded_bot(name, scratch))


@pytest.mark.parametrize("path", RECORDINGS, ids=lambda path: f"{path.parts[-3]}/{path.stem}")
async def test_replays_as_in_rasa(path, model_of, tmp_path):
    model = model_of(path.parts[-3])
    defect = json.loads(path.read_text(encoding="utf-8")).get("rasa_bug", {}).get("turn")
    async with aclosing(replay(model, path, tmp_path)) as played:
        number = 0
        async for recorded, turns, calls, tracker in played:
            if number == defect:
                break
            number += 1
            events = [comparable(json.loads(e.encoded)) for turn in turns for e in turn.events]
            assert events == [comparable(event) for event in recorded["events"]], recorded["text"]
            assert calls == [
                {key: call[key] for key in ("next_action", "slots", "active_loop")}
                | {"trailing_slot_events": pairs(call["trailing_slot_events"])}
                for call in recorded["action_calls"]
            ]
            assert model.domain.slot_values(tracker.state.slots) == recorded["slots"]
            assert tracker.state.loop_name == recorded["active_loop"]


def pairs(slot_events):
    return [[e["name"], e["value"]] if isinstance(e, dict) else e for e in slot_events]
