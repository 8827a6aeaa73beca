"""Recognises a message that leans on what came before, and finds what that was."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from sportello.core.events import BotUttered, SlotSet
from sportello.core.names import REQUESTED_SLOT
from sportello.core.tracker import Tracker
from sportello.languages import pattern

_GOING_ON, _PRONOUN = (
    re.compile(pattern("answers", each), re.I) for each in ("going_on", "pronoun")
)
_MOST_WORDS = 8
_MOST_BYTES = 60
_REPLIES_REMEMBERED = 3
"""A form's question may have come after the answer."""
_EVENTS_REMEMBERED = 60
_LONGEST_PRONOUN = 5


def is_follow_up(text: str) -> bool:
    return has_pronoun(text) or (_is_short(text) and _GOING_ON.search(text) is not None)


def has_pronoun(text: str) -> bool:
    """As "how much is it?" has, and "quanto costa?" implies."""
    return _is_short(text) and _PRONOUN.search(text.replace("IT", "")) is not None


def with_subject(text: str, subject: str) -> str:
    """ "How much is it?" as "How much is dermatology?"."""
    bare = _PRONOUN.sub(lambda found: found[0] * (len(found[0]) > _LONGEST_PRONOUN), text)
    return " ".join([*bare.rstrip("?？!. ").split(), f"{subject}?"])


def recent_topic(tracker: Tracker, replies: int = _REPLIES_REMEMBERED) -> dict[str, Any]:
    """What the help desk's latest reply was about: a `question` and its `choices`, or `services`.

    It is kept in that reply's metadata, so it survives restarts and holds across workers.
    """
    events = (each.event for each in reversed(tracker.applied))
    latest = islice((each for each in events if isinstance(each, BotUttered)), replies)
    topic: object = next(
        (each.metadata["topic"] for each in latest if "topic" in each.metadata), {}
    )
    return topic if isinstance(topic, dict) else {}


def recent_values(tracker: Tracker) -> Iterator[str]:
    """The short texts that slots were lately given and still hold, the newest first."""
    for each in islice(reversed(tracker.applied), _EVENTS_REMEMBERED):
        if isinstance(event := each.event, SlotSet) and isinstance(value := event.value, str):
            is_held = tracker.state.slots.get(event.name) == value
            if is_held and _is_short(value) and event.name != REQUESTED_SLOT:
                yield value.replace("_", " ")


def _is_short(text: str) -> bool:
    return len(text.split()) <= _MOST_WORDS and len(text.encode(errors="replace")) <= _MOST_BYTES
