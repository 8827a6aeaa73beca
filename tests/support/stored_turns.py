"""Turns for a store, without an assistant."""

import asyncio

from sportello.core.events import ActionExecuted, BotUttered, UserUttered
from sportello.core.turn import Turn


def turn_for(held, text="hello", *extra, metadata=None, **fields):
    """An echo of `text`, already added to the tracker."""
    events = [
        UserUttered(text, {"text": text}, metadata=metadata or {}),
        ActionExecuted("utter_echo"),
        BotUttered(f"echo {text}"),
        *extra,
    ]
    held.tracker.extend(events)
    fields = {"outcome": "generated", "duration_ms": 2.9} | fields
    return Turn(held.tracker.conversation_id, text, events=events, **fields)


async def say(store, conversation_id, text="hello", *extra, **fields):
    async with store.hold(conversation_id) as held:
        turn = turn_for(held, text, *extra, **fields)
        await held.commit(turn)
    return turn


async def said(store, conversation_id):
    events = await store.events(conversation_id)
    return [event.text for event in events if isinstance(event, UserUttered)]


async def table(database, which):
    return await database.rows(which.select().order_by(*which.primary_key))


async def eventually(check):
    """The first true result of an async check."""
    async with asyncio.timeout(60):
        while not (result := await check()):
            await asyncio.sleep(0.02)
    return result
