"""Replays conversations recorded from Rasa, with a loopback stand-in for their action server."""

import asyncio
import copy
import json
import shutil
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from itertools import takewhile

from aiohttp import web

from sportello.core.errors import Problems
from sportello.core.events import event_from_json
from sportello.core.requests import AppendEvents, Message, TriggerIntent
from sportello.core.section import Section
from sportello.project.loading import load_project
from sportello.runtime.assistant import Assistant
from sportello.runtime.training import train_project
from tests.support.needs import SHARED

TRACES = SHARED / "rasa-traces"


def train_recorded_bot(name, scratch):
    source = SHARED / "rasa-projects" / name if name == "financial-demo" else TRACES / name
    folder = scratch / name
    shutil.copytree(source, folder, ignore=shutil.ignore_patterns("traces"))
    folder.chmod(0o755)
    project = load_project(folder, config=TRACES / name / "config.yml")
    return train_project(project, Problems(), validate=False)


class RecordedActions:
    """Answers with the recorded replies, and keeps what it was asked."""

    def __init__(self):
        self.waiting, self.asked = [], []

    async def answer(self, request):
        body = await request.json()
        tracker = body["tracker"]
        trailing = takewhile(lambda event: event["event"] == "slot", reversed(tracker["events"]))
        self.asked.append(
            {
                "next_action": body["next_action"],
                "slots": tracker["slots"],
                "active_loop": tracker["active_loop"].get("name"),
                "trailing_slot_events": [[e["name"], e["value"]] for e in trailing][::-1],
            }
        )
        call = self.waiting.pop(0)
        reply = copy.deepcopy(call["response"])
        for event in reply.get("events", ()) if isinstance(reply, dict) else ():
            if str(event.get("date_time")).startswith("now+"):
                delay = timedelta(seconds=float(event["date_time"][4:-1]))
                event["date_time"] = (datetime.now(UTC) + delay).isoformat()
        return web.json_response(reply, status=call["status"])


@asynccontextmanager
async def serving(actions):
    app = web.Application()
    app.router.add_post("/webhook", actions.answer)
    runner = web.AppRunner(app)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    try:
        yield f"http://127.0.0.1:{runner.addresses[0][1]}/webhook"
    finally:
        await runner.cleanup()


def comparable(event):
    """An event without what the recordings leave out, or what differs on every run."""
    event = json.loads(json.dumps(event))
    if event["event"] == "cancel_reminder":
        return "cancel_reminder"  # Rasa does not log which reminder was meant.
    for holder in (event, event.get("parse_data") or {}):
        for key in ("timestamp", "message_id", "date_time"):
            holder.pop(key, None)
        if not holder.get("metadata"):
            holder.pop("metadata", None)
    return event


def request_for(recorded):
    if recorded.get("append_events"):
        return AppendEvents([event_from_json(event) for event in recorded["append_events"]])
    if trigger := recorded.get("trigger_intent"):
        return TriggerIntent(trigger["name"], trigger.get("entities"))
    if recorded["text"] is None:
        return None
    is_payload = recorded["text"].startswith("/") and not recorded.get("injected")
    parse = None if is_payload else recorded["parse_data"]
    return Message(recorded["text"], recorded.get("metadata") or {}, parse, channel="rest")


async def replay(model, path, folder):
    """Yields each recorded turn with what happened here: turns, action calls and the tracker."""
    actions, turns = RecordedActions(), []
    async with serving(actions) as url:
        endpoints = Section(data={"action_endpoint": {"url": url}})
        async with Assistant(model, folder=folder, endpoints=endpoints) as assistant:
            assistant.listeners.append(turns.append)
            for recorded in json.loads(path.read_text(encoding="utf-8"))["turns"]:
                actions.waiting, actions.asked = list(recorded["action_calls"]), []
                turns.clear()
                await asyncio.sleep(recorded.get("wait_seconds", 0))
                if request := request_for(recorded):
                    await assistant.handle(path.stem, request)
                yield recorded, list(turns), actions.asked, await assistant.tracker(path.stem)
