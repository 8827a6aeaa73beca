"""Recognises a message that leans on the previous question, and finds that question."""

import re
from itertools import islice
from typing import Any

from sportello.core.events import BotUttered
from sportello.core.tracker import Tracker

_FOLLOW_UP = re.compile(
    r"^\W*(?:(?:ok|okay|thanks|grazie)\W+)?"
    r"(?:and|also|or|but|same|what about|how about|what if|on|for|with|from"
    r"|ed?|ma|anche|oppure|invece|su|sul|sull|per|con|da|dal)\b"
    r"|\b(?:it|that|there|them|instead|invece|\w{2,}[aei]rl[oaie])\b"
    r"|^\W*(?:那|还有|如果)|呢\W*$",
    re.IGNORECASE,
)
_MOST_WORDS = 8
_MOST_BYTES = 60
_REPLIES_REMEMBERED = 3
"""A form's question may have come after the answer."""


def is_follow_up(text: str) -> bool:
    is_short = (
        len(text.split()) <= _MOST_WORDS and len(text.encode(errors="replace")) <= _MOST_BYTES
    )
    return is_short and _FOLLOW_UP.search(text.replace("IT", "")) is not None


def recent_topic(tracker: Tracker) -> dict[str, Any]:
    """What the help desk's latest reply was about: a `question`, or `services`.

    It is kept in that reply's metadata, so it survives restarts and holds across workers.
    """
    replies = (each.event for each in reversed(tracker.applied))
    latest = islice((each for each in replies if isinstance(each, BotUttered)), _REPLIES_REMEMBERED)
    topic: object = next(
        (each.metadata["topic"] for each in latest if "topic" in each.metadata), {}
    )
    return topic if isinstance(topic, dict) else {}
