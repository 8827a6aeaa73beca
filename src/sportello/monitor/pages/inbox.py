"""The Inbox: conversations that the assistant has handed over to a person."""

from datetime import UTC, datetime
from typing import NamedTuple

from starlette.exceptions import HTTPException
from starlette.responses import Response

from sportello.core import events as ev
from sportello.core import names
from sportello.core.errors import SportelloError
from sportello.core.limits import limits
from sportello.monitor.pages.interactions import MAX_ID
from sportello.monitor.periods import to_utc
from sportello.monitor.rendering import own_slots
from sportello.monitor.visit import Visit
from sportello.runtime import handover as desk
from sportello.store.handovers import Handover, Handovers

SHOWN_MESSAGES = 300


class Said(NamedTuple):
    speaker: str
    text: str
    operator: str | None = None


async def show_list(visit: Visit) -> Response:
    waiting = await _handovers(visit).open()
    questions = await visit.site.own_log.look_up(
        lambda reader: {each.id: reader.last_question(each.conversation_id) for each in waiting}
    )
    if visit.query.get("done") == "ended":
        visit.notify(visit.gettext("The conversation is back with the assistant."))
    return await visit.render("inbox.html", handovers=waiting, questions=questions, moment=_moment)


async def show(visit: Visit) -> Response:
    handover = await _asked(visit)
    if handover.closed_at is not None:
        return visit.redirect("/inbox", done="ended")
    if visit.query.get("done") == "taken":
        visit.notify(visit.gettext("Someone else has this conversation."), "warn")
    tracker = await visit.bot.assistant.tracker(handover.conversation_id)
    slots = own_slots(tracker.state.slots) | {names.REQUESTED_SLOT: None}
    return await visit.render(
        "handover.html",
        handover=handover,
        is_mine=handover.operator == _operator(visit),
        may_end=_may_end(visit, handover),
        transcript=[said for event in tracker.events if (said := _said(event))][-SHOWN_MESSAGES:],
        slots={name: value for name, value in slots.items() if value is not None},
        moment=_moment,
        max_length=limits().max_message_chars,
    )


async def claim(visit: Visit) -> Response:
    handover, operator = await _asked(visit), _operator(visit)
    if await _handovers(visit).claim(handover.id, operator):
        try:
            await desk.take_over(visit.bot.assistant, handover.conversation_id)
        except SportelloError:
            await _handovers(visit).release(handover.id, operator)
            raise
    elif handover.operator != operator:
        return visit.redirect(f"/inbox/{handover.id}", done="taken")
    return visit.redirect(f"/inbox/{handover.id}")


async def reply(visit: Visit) -> Response:
    handover, operator, text = await _asked(visit), _operator(visit), visit.field("text").strip()
    if handover.operator != operator:
        raise HTTPException(403)
    if text and handover.closed_at is None:
        await desk.reply(visit.bot.assistant, handover.conversation_id, operator, text)
    return visit.redirect(f"/inbox/{handover.id}")


async def give_back(visit: Visit) -> Response:
    handover = await _asked(visit)
    if not _may_end(visit, handover):
        raise HTTPException(403)
    if handover.closed_at is None:
        await desk.give_back(visit.bot.assistant, handover.conversation_id)
    return visit.redirect("/inbox", done="ended")


def _handovers(visit: Visit) -> Handovers:
    if visit.site.bot is None:
        raise HTTPException(404)
    return Handovers(visit.site.store.database)


async def _asked(visit: Visit) -> Handover:
    handover = await _handovers(visit).get(min(visit.request.path_params["id"], MAX_ID))
    if handover is None:
        raise HTTPException(404)
    return handover


def _operator(visit: Visit) -> str:
    return visit.account.username if visit.account else ""


def _may_end(visit: Visit, handover: Handover) -> bool:
    """An administrator may too, for when the operator has gone home."""
    return visit.is_admin or handover.operator == _operator(visit)


def _said(event: ev.Event) -> Said | None:
    match event:
        case ev.UserUttered(text=str(text)) if not event.is_external:
            return Said("person", text)
        case ev.BotUttered(text=str(text)) | ev.AgentUttered(text=str(text)):
            operator = event.metadata.get("operator")
            return Said("operator" if operator else "bot", text, operator)
    return None


def _moment(seconds: float) -> datetime:
    return to_utc(datetime.fromtimestamp(seconds, UTC))
