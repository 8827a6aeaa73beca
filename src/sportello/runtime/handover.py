"""Hands a conversation to a person, and takes it back."""

import hashlib
import hmac
import logging
import time
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Self

from pydantic import BaseModel, Field, HttpUrl, SecretStr

from sportello.core import events as ev
from sportello.core.action import Action, Context
from sportello.core.errors import Problems
from sportello.core.jsontext import dumps
from sportello.core.names import ACTION_HANDOFF, ACTION_LISTEN
from sportello.core.phrases import Phrase
from sportello.core.reasons import Reason, recorded
from sportello.core.requests import AppendEvents, RunAction
from sportello.core.section import Section
from sportello.core.tracker import Tracker
from sportello.dialogue.notes import WITH_OPERATOR
from sportello.outbound import session_for
from sportello.text.tokens import fold

logger = logging.getLogger(__name__)

ACTION_WAITING = "action_handoff_waiting"
ACTION_JOINED = "action_handoff_joined"
ACTION_LEFT = "action_handoff_left"
ACTION_NOBODY_CAME = "action_handoff_timeout"
ACTION_GIVE_BACK = "action_handoff_end"
_TIMER = "handoff"
_TRANSCRIPT_LINES = 50

TAKE_OVER = RunAction(ACTION_JOINED, push=True)
"""An operator has claimed the conversation, so the assistant stops counting the wait."""
GIVE_BACK = RunAction(ACTION_GIVE_BACK, go_on=True, push=True)
LEAVE = RunAction(ACTION_LEFT)
"""The person has started another conversation, and will read no more of this one."""

HANDING_OVER = Phrase("utter_handoff_started")
STILL_WAITING = Phrase("utter_handoff_waiting")
NEVER_MIND = Phrase("utter_handoff_never_mind")
STOPPED_WAITING = Phrase("utter_handoff_cancelled")
JOINED = Phrase("utter_handoff_joined")
NOBODY_CAME = Phrase("utter_handoff_timeout")
GIVEN_BACK = Phrase("utter_handoff_ended")


class HandoverSettings(BaseModel):
    """`handoff:` in `config.yml`."""

    wait_seconds: float = Field(180, gt=0, description="How long to wait for an operator.")


class WebhookSettings(BaseModel):
    """`handoff:` in `endpoints.yml`."""

    url: HttpUrl = Field(description="Told of each hand-over, for an outside ticket system.")
    secret: SecretStr = Field(description="The key with which each call is signed.")
    timeout: float = Field(5, gt=0, description="Seconds to wait for its answer.")


@dataclass
class Handover:
    settings: HandoverSettings
    webhook: WebhookSettings | None

    @classmethod
    def load(cls, config: Section, endpoints: Section, problems: Problems) -> Self:
        webhook = endpoints.child("handoff")
        return cls(
            config.child("handoff").read(HandoverSettings, problems),
            webhook.read(WebhookSettings, problems) if webhook.data else None,
        )

    @property
    def actions(self) -> dict[str, Action]:
        return {
            ACTION_HANDOFF: self._hand_over,
            ACTION_WAITING: _waiting,
            ACTION_JOINED: _joined,
            ACTION_LEFT: _left,
            ACTION_NOBODY_CAME: _nobody_came,
            ACTION_GIVE_BACK: _given_back,
        }

    @property
    def names(self) -> frozenset[str]:
        return frozenset(self.actions)

    async def _hand_over(self, context: Context) -> None:
        due = datetime.now(UTC) + timedelta(seconds=self.settings.wait_seconds)
        context.turn.note("repair", "handoff", **recorded(Reason("handoff")))
        HANDING_OVER.say(context)
        timer = ev.ReminderScheduled(
            date_time=due.isoformat(),
            name=_TIMER,
            kill_on_user_msg=False,
            action=ACTION_NOBODY_CAME,
        )
        context.emit(WITH_OPERATOR.write(True), ev.ConversationPaused(), timer)
        if self.webhook:
            with context.turn.step("call", "handoff_webhook") as step:
                step.error = await _notify(self.webhook, context)


def is_open(tracker: Tracker) -> bool:
    """From the hand-over until the conversation is back with the assistant."""
    return bool(WITH_OPERATOR.read(tracker))


def is_waiting(tracker: Tracker) -> bool:
    return _TIMER in tracker.reminders


def reply(operator: str, text: str) -> AppendEvents:
    return AppendEvents([ev.BotUttered(text, metadata={"operator": operator})], push=True)


async def _waiting(context: Context) -> None:
    """The person wrote before any operator came."""
    title = NEVER_MIND.worded(context)
    if fold(context.text).strip(" .!。！") == fold(title):
        STOPPED_WAITING.say(context)
        _resume(context, "stopped_waiting")
    else:
        context.turn.note("repair", "handoff_waiting")
        STILL_WAITING.say(context, [{"title": title, "payload": title}])


async def _joined(context: Context) -> None:
    context.turn.note("repair", "handoff_joined")
    if is_open(context.tracker):  # The wait may have run out a moment ago.
        JOINED.say(context)
        context.emit(ev.ReminderCancelled(_TIMER))


async def _left(context: Context) -> None:
    context.turn.note("repair", "handoff_left")
    _resume(context, "person_left")


async def _nobody_came(context: Context) -> None:
    NOBODY_CAME.say(context)
    _resume(context, "nobody_came")


async def _given_back(context: Context) -> None:
    GIVEN_BACK.say(context)
    _resume(context, "given_back")


def _resume(context: Context, code: str) -> None:
    context.turn.note("repair", "handoff_ended", **recorded(Reason(code)))
    context.emit(ev.ReminderCancelled(_TIMER), WITH_OPERATOR.write(None), ev.ConversationResumed())
    context.emit(ev.FollowupAction(ACTION_LISTEN))


async def _notify(webhook: WebhookSettings, context: Context) -> str | None:
    """What went wrong, if anything. The hand-over goes ahead either way."""
    import aiohttp

    said = (e for e in context.tracker.events if isinstance(e, ev.UserUttered | ev.BotUttered))
    body = dumps(
        {
            "event": "handoff",
            "id": context.idempotency_key,
            "conversation_id": context.conversation_id,
            "channel": context.turn.channel,
            "identity": context.identity,
            "slots": dict(context.slots),
            "transcript": [{"from": e.kind, "text": e.text} for e in said][-_TRANSCRIPT_LINES:],
        }
    )
    sent_at = str(int(time.time()))
    key = webhook.secret.get_secret_value().encode()
    signature = hmac.new(key, f"{sent_at}.".encode() + body, hashlib.sha256).hexdigest()
    headers = {
        "Content-Type": "application/json",
        "X-Sportello-Timestamp": sent_at,
        "X-Sportello-Signature": f"sha256={signature}",
    }
    url, timeout = str(webhook.url), aiohttp.ClientTimeout(total=webhook.timeout)
    try:
        async with (
            session_for(url, timeout=timeout) as session,
            session.post(url, data=body, headers=headers, allow_redirects=False) as response,
        ):
            fault = None if response.status < 300 else f"answered {response.status}"
    except (aiohttp.ClientError, TimeoutError) as error:
        fault = f"could not be reached ({type(error).__name__})"
    if fault:
        logger.error("The hand-over webhook %s.", fault)
    return fault and f"The hand-over webhook {fault}."
