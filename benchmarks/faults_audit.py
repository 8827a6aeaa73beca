"""Compares what clients were told with what the database holds, reading its tables directly."""

import json
from collections import Counter, defaultdict
from contextlib import closing

import sqlalchemy as sa

from sportello.store import schema
from sportello.store.database import Database


def audit(url, acknowledged):
    """`acknowledged` maps each message that got a 200, as (sender, text), to its replies."""
    with closing(Database(url)) as database, database.reading() as connection:
        if database.path:
            assert connection.scalar(sa.text("PRAGMA integrity_check")) == "ok"
        conversations = defaultdict(list)
        for row in connection.execute(schema.events.select().order_by(schema.events.c.position)):
            conversations[row.conversation_id].append(json.loads(row.data))
        log = schema.interactions.c
        finished = sa.select(log.user_id, log.question, log.delivered).join(
            schema.turns, (schema.turns.c.id == log.id) & schema.turns.c.committed
        )
        logged = defaultdict(list)
        for sender, text, delivered in connection.execute(finished):
            logged[sender, text].append(delivered)
        incomplete = connection.scalar(
            sa.select(sa.func.count()).where(log.outcome == "incomplete")
        )

    stored, torn = Counter(), set()
    for sender, events in conversations.items():
        for text, replies, is_whole in _turns(events):
            key = (sender, text)
            stored[key] += 1
            is_logged = "\n\n".join(replies) in logged.get(key, ())
            if not (is_whole and is_logged and acknowledged.get(key, replies) == replies):
                torn.add(key)
    return {
        "acknowledged": len(acknowledged),
        "lost": len(acknowledged.keys() - stored.keys()),
        "doubled": sum(count > 1 or len(logged.get(key, ())) > 1 for key, count in stored.items()),
        "torn": len(torn | (logged.keys() - stored.keys())),
        "incomplete rows": incomplete,
    }


def _turns(events):
    """A whole turn ends by listening, and its counter is one more than the turn's before."""
    starts = [index for index, event in enumerate(events) if event["event"] == "user"]
    count = 0
    for start, end in zip(starts, [*starts[1:], len(events)], strict=True):
        turn = events[start:end]
        is_whole = turn[-1].get("name") == "action_listen"
        for event in turn:
            if event["event"] == "slot" and event["name"] == "count":
                is_whole, count = is_whole and event["value"] == count + 1, event["value"]
        yield turn[0]["text"], [each["text"] for each in turn if each["event"] == "bot"], is_whole
