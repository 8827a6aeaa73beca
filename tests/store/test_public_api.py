"""Conversations outlive the assistant, through `sportello.__all__` alone."""

import json
from contextlib import asynccontextmanager, nullcontext

import pytest

import sportello
from tests.support.folders import write_files

FILES = {
    "config.yml": "encoder: none",
    "domain.yml": """
        intents: [inform]
        entities: [city]
        slots: {city: {type: text, mappings: [{type: from_entity, entity: city}]}}
        responses: {utter_noted: [text: Noted.]}
        """,
    "data/rules.yml": "rules: [{rule: note, steps: [intent: inform, action: utter_noted]}]",
}


class LinesStore:
    """A file of events for each conversation. One turn at a time, and no reminders."""

    def __init__(self, folder):
        self.folder = folder

    @asynccontextmanager
    async def hold(self, conversation_id):
        tracker = sportello.Tracker(conversation_id, await self.events(conversation_id))
        yield HeldLines(self.folder / conversation_id, tracker)

    async def events(self, conversation_id):
        (file := self.folder / conversation_id).touch()
        lines = file.read_text(encoding="utf-8").splitlines()
        return [sportello.events.event_from_json(json.loads(line)) for line in lines]

    async def due_conversations(self, now):
        return []


class HeldLines(sportello.HeldConversation):
    def __init__(self, file, tracker):
        self.file, self.tracker = file, tracker

    async def commit(self, turn):
        with self.file.open("a", encoding="utf-8") as lines:
            lines.writelines(json.dumps(event.to_json()) + "\n" for event in turn.events)


@pytest.mark.parametrize(
    "opened",
    [
        lambda folder: sportello.open_store(folder=folder),
        lambda folder: nullcontext(LinesStore(folder)),
    ],
    ids=["built in", "own"],
)
async def test_a_slot_outlives_the_assistant(tmp_path, opened):
    model = sportello.train(write_files(tmp_path, FILES))
    for text in ('/inform{"city": "Bari"}', "/inform"):
        async with (
            opened(tmp_path) as store,
            sportello.Assistant(model, folder=tmp_path, store=store) as assistant,
        ):
            assert (await assistant.handle("anna", text)).slots == {"city": "Bari"}
