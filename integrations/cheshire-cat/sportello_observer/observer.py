"""Four hooks that watch a turn from both ends. Each returns None, so none can change it."""

from contextvars import ContextVar
from typing import Any

from cat.mad_hatter.decorators import hook, plugin

from .record import TurnRecord, reply_text
from .sender import Sender
from .settings import ObserverSettings

FIRST, LAST = 100, -100

sender = Sender()

# Not in working memory: the Cat pickles that, and shares it between a user's concurrent turns.
_turn: ContextVar[TurnRecord | None] = ContextVar("sportello_turn", default=None)


@hook("fast_reply", priority=FIRST)
def start_turn(reply: Any, cat: Any) -> None:
    # The thread outlives the turn, so an earlier record must not survive a failure here.
    _turn.set(None)
    record = TurnRecord(cat)
    _turn.set(record)
    _send(record.started(), cat)


@hook("fast_reply", priority=LAST)
def finish_fast_reply(reply: Any, cat: Any) -> None:
    text = reply_text(reply)
    if text is not None and (record := _turn.get()):
        _send(record.answered_early(text, cat), cat)


@hook("before_cat_sends_message", priority=FIRST)
def note_generated_answer(message: Any, cat: Any) -> None:
    if record := _turn.get():
        record.note_generated(message)


@hook("before_cat_sends_message", priority=LAST)
def finish_generated_answer(message: Any, cat: Any) -> None:
    if record := _turn.get():
        _send(record.delivered(message, cat), cat)


@plugin
def deactivated(plugin: Any) -> None:
    sender.stop()


def _send(turn: dict[str, Any], cat: Any) -> None:
    mad_hatter = cat.mad_hatter

    def read_settings() -> ObserverSettings:
        """Reads a file, so the sender's thread calls it and the turn does not."""
        return ObserverSettings(**mad_hatter.get_plugin().load_settings())

    sender.offer(turn, read_settings)
