"""The Inbox: conversations that the assistant has handed over to a person."""

import time
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import takewhile

from starlette.exceptions import HTTPException
from starlette.responses import Response

from sportello.core import names
from sportello.core.errors import SportelloError
from sportello.core.events import Event, Restarted, SessionStarted
from sportello.core.identity import subject_of
from sportello.core.limits import limits
from sportello.core.tracker import Tracker
from sportello.monitor.log.reader import Reader
from sportello.monitor.pages.interactions import MAX_ID
from sportello.monitor.periods import to_utc
from sportello.monitor.rendering import own_slots
from sportello.monitor.transcript import questions, transcript
from sportello.monitor.visit import Visit
from sportello.runtime import handover as desk
from sportello.store.handovers import Handover, Handovers

SHOWN_MESSAGES = 300
AWAY_SECONDS = 20
"""An open web chat is noted every five."""


async def show_list(visit: Visit) -> Response:
    waiting = await _handovers(visit).open()
    last_words = await visit.site.own_log.look_up(
        lambda reader: {each.id: _last_words(reader, each) for each in waiting}
    )
    if visit.query.get("done") == "ended":
        visit.notify(visit.gettext("The conversation is back with the assistant."))
    if visit.query.get("done") == "unsent":
        visit.notify(visit.gettext("Your reply was not sent: the hand-over had ended."), "warn")
    return await visit.render(
        "inbox.html",
        handovers=waiting,
        questions=last_words,
        moment=_moment,
        away=_away_since,
        subject_of=subject_of,
    )


async def show(visit: Visit) -> Response:
    handover = await _asked(visit)
    if handover.closed_at is not None:
        return visit.redirect("/inbox", done="ended")
    if visit.query.get("done") == "taken":
        visit.notify(visit.gettext("Someone else has this conversation."), "warn")
    return await _conversation(visit, handover)


async def claim(visit: Visit) -> Response:
    handover, operator = await _asked(visit), _operator(visit)
    if await _handovers(visit).claim(handover.id, operator):
        try:
            await visit.bot.assistant.handle(handover.conversation_id, desk.TAKE_OVER)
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
    if handover.state == "left":  # The status leaves the text in the operator's field.
        return await _conversation(visit, handover, 409)
    if handover.state == "closed":
        return visit.redirect("/inbox", done="unsent")
    if text:
        await visit.bot.assistant.handle(handover.conversation_id, desk.reply(operator, text))
    return visit.redirect(f"/inbox/{handover.id}")


async def give_back(visit: Visit) -> Response:
    handover = await _asked(visit)
    if not _may_end(visit, handover):
        raise HTTPException(403)
    if handover.state == "left":
        await _handovers(visit).close_left(handover.id)
        return visit.redirect("/inbox")
    if handover.closed_at is None:
        await visit.bot.assistant.handle(handover.conversation_id, desk.GIVE_BACK)
    return visit.redirect("/inbox", done="ended")


async def _conversation(visit: Visit, handover: Handover, status: int = 200) -> Response:
    events = await visit.bot.assistant.store.events(handover.conversation_id)
    tracker = Tracker(handover.conversation_id, _until_left(events, handover))
    slots = own_slots(tracker.state.slots) | {names.REQUESTED_SLOT: None}
    return await visit.render(
        "handover.html",
        status,
        handover=handover,
        identity=tracker.identity,
        is_mine=handover.operator == _operator(visit),
        may_end=_may_end(visit, handover),
        transcript=list(transcript(tracker.events, handover.unmasked))[-SHOWN_MESSAGES:],
        slots={name: value for name, value in slots.items() if value is not None},
        moment=_moment,
        away=_away_since,
        max_length=limits().max_message_chars,
    )


def _until_left(events: list[Event], handover: Handover) -> Iterator[Event]:
    """A restart would empty the transcript, and what follows it was not said to the operator."""
    return takewhile(
        lambda e: (
            not (isinstance(e, Restarted | SessionStarted) and e.timestamp >= handover.opened_at)
        ),
        events,
    )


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


def _last_words(reader: Reader, handover: Handover) -> str | None:
    asked = questions(reader.latest_turns(handover.conversation_id, limit=10))
    return next(reversed(asked.values()), None)


def _away_since(handover: Handover) -> datetime | None:
    """Only the web chat tells whether it is still on the person's screen."""
    seen_at = handover.seen_at or handover.opened_at
    is_away = handover.channel == "webchat" and time.time() - seen_at > AWAY_SECONDS
    return _moment(seen_at) if is_away else None


def _moment(seconds: float) -> datetime:
    return to_utc(datetime.fromtimestamp(seconds, UTC))
