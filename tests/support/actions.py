"""Contexts to run actions in, and servers to run them on."""

import asyncio
import subprocess
import sys
from contextlib import asynccontextmanager, suppress

import httpx
import psutil

from sportello.core import events as ev
from sportello.core.action import Context
from sportello.core.domain import Domain
from sportello.core.slots import Slot
from sportello.core.tracker import Tracker
from sportello.core.turn import Turn
from tests.support.serving import free_port


def context(name, text="hi", *, intent="greet", entities=(), slots=None, then=(), **parts):
    """A conversation in which `slots` were set, `text` was said, and `then` happened."""
    slots = slots or {}
    parse = {"intent": {"name": intent, "confidence": 1.0}, "entities": list(entities)}
    events = [ev.SlotSet(slot, value) for slot, value in slots.items()]
    events.append(ev.ActionExecuted("action_listen"))
    events.append(ev.UserUttered(text, parse, metadata=parts.pop("metadata", {})))
    sender = parts.pop("sender", "anna")
    domain = parts.pop("domain", None) or Domain(slots={slot: Slot(name=slot) for slot in slots})
    return Context(name, Tracker(sender, [*events, *then]), domain, Turn(sender), **parts)


async def run(registry, name, *arguments, **options):
    made = context(name, *arguments, **options)
    await registry.find(name)(made)
    return made


def said(made):
    return [message.get("text") or message.get("response") for message in made.messages]


@asynccontextmanager
async def action_server(folder, *arguments, env=None):
    """Runs `python <arguments> -p PORT` in `folder` and yields the webhook's URL."""
    port = free_port()
    command = [sys.executable, *arguments, "-p", str(port)]
    process = subprocess.Popen(command, cwd=folder, env=env, stderr=subprocess.DEVNULL)
    try:
        async with httpx.AsyncClient(trust_env=False) as client:
            while True:
                assert process.poll() is None, "the action server did not start"
                try:
                    await client.get(f"http://127.0.0.1:{port}/health")
                    break
                except httpx.TransportError:
                    await asyncio.sleep(0.1)
        yield f"http://127.0.0.1:{port}/webhook"
    finally:
        # rasa-sdk has worker processes, and does not always heed a request to stop.
        if process.poll() is None:
            for each in (*psutil.Process(process.pid).children(recursive=True), process):
                with suppress(psutil.NoSuchProcess):
                    each.kill()
        process.wait()
