"""A tiny bot whose stored turns can be audited: each carries a token, and some count up."""

import subprocess
import sys

from tests.support.folders import write_files

FILES = {
    "config.yml": "language: en\nencoder: none\n",
    "domain.yml": """
        version: "3.1"
        intents: [note, count, remind, ring, slow]
        entities: [token]
        slots:
          token:
            type: text
            influence_conversation: false
            mappings: [{type: from_entity, entity: token}]
          count: {type: any, mappings: [{type: custom}]}
          a: {type: any, mappings: [{type: custom}]}
          b: {type: any, mappings: [{type: custom}]}
        responses:
          utter_note: [{text: "noted {token}"}]
        actions: [action_count, action_remind, action_ring, action_slow]
        """,
    "data/rules.yml": """
        version: "3.1"
        rules:
        - {rule: note, steps: [{intent: note}, {action: utter_note}]}
        - {rule: count, steps: [{intent: count}, {action: action_count}]}
        - {rule: remind, steps: [{intent: remind}, {action: action_remind}]}
        - {rule: ring, steps: [{intent: ring}, {action: action_ring}]}
        - {rule: slow, steps: [{intent: slow}, {action: action_slow}]}
        """,
}

ACTIONS = """
    import asyncio
    from datetime import UTC, datetime, timedelta

    from rasa_sdk import Action
    from rasa_sdk.events import ReminderScheduled, SlotSet


    class Count(Action):
        def name(self):
            return "action_count"

        async def run(self, dispatcher, tracker, domain):
            count = (tracker.get_slot("count") or 0) + 1
            dispatcher.utter_message(f"counted {tracker.get_slot('token')}")
            return [SlotSet("count", count)]


    class Remind(Action):
        def name(self):
            return "action_remind"

        async def run(self, dispatcher, tracker, domain):
            due = datetime.now(UTC) + timedelta(seconds=1)
            return [ReminderScheduled("ring", due, kill_on_user_message=False)]


    class Ring(Action):
        def name(self):
            return "action_ring"

        async def run(self, dispatcher, tracker, domain):
            dispatcher.utter_message("ring")
            return [SlotSet("a", "rang")]


    class Slow(Action):
        def name(self):
            return "action_slow"

        async def run(self, dispatcher, tracker, domain):
            await asyncio.sleep(2)
            return [SlotSet("b", "done")]
    """


def message(intent, token):
    return f'/{intent}{{"token": "{token}"}}'


def train_bot(folder, action_url=None):
    endpoints = f"action_endpoint: {{url: '{action_url}'}}" if action_url else ""
    write_files(folder, FILES | {"endpoints.yml": endpoints})
    command = [sys.executable, "-m", "sportello", "train"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder
