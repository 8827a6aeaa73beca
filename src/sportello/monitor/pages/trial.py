"""Try: a chat with the live assistant, and the explanation of each turn beside it."""

import re
import secrets

from starlette.exceptions import HTTPException
from starlette.responses import Response

from sportello.core.limits import limits
from sportello.core.requests import Message
from sportello.monitor.transcript import questions
from sportello.monitor.visit import Visit

CHANNEL = "monitor"

_CONVERSATION = re.compile(r"try-[0-9a-f]{12}")


async def show(visit: Visit) -> Response:
    if not visit.can_teach:
        raise HTTPException(404)
    conversation = visit.query.get("conversation", "")
    if not _CONVERSATION.fullmatch(conversation):
        return visit.redirect("/try", visit.query, conversation=f"try-{secrets.token_hex(6)}")
    found = await visit.log.look_up(lambda reader: reader.latest_turns(conversation))
    rows = [row for row in found if row.turn]
    asked = [row for row in rows if str(row.id) == visit.query.get("turn")]
    return await visit.render(
        "try.html",
        conversation=conversation,
        rows=rows,
        questions=questions(rows),
        explained=next(reversed(asked or rows), None),
        max_length=limits().max_message_chars,
    )


async def say(visit: Visit) -> Response:
    """The id must be one of this page's own, so nobody can speak in a visitor's name here."""
    conversation, text = visit.field("conversation"), visit.field("text")
    if not _CONVERSATION.fullmatch(conversation):
        raise HTTPException(404)
    if text.strip():
        await visit.bot.assistant.handle(conversation, Message(text, channel=CHANNEL))
    return visit.redirect("/try", conversation=conversation)
