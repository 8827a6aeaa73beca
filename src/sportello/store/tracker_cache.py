"""The trackers of recent conversations, so that a turn seldom has to read its history."""

from collections import OrderedDict
from typing import NamedTuple

from sportello.core.tracker import Tracker
from sportello.store.holds import Hold

_EMPTY_WEIGHT = 10


class _Entry(NamedTuple):
    tracker: Tracker
    history: str
    weight: int


class TrackerCache:
    """Bounded by events, since one conversation can be as large as a thousand others."""

    def __init__(self, max_events: int) -> None:
        self._max_events = max_events
        self._entries: OrderedDict[str, _Entry] = OrderedDict()
        self._weight = 0

    def take(self, hold: Hold) -> Tracker | None:
        """Removes the tracker, so that a turn which fails leaves no half-changed one behind.

        It may lack the events that other workers have added since.
        """
        entry = self._entries.pop(hold.conversation_id, None)
        if entry is None:
            return None
        self._weight -= entry.weight
        is_prefix = entry.history == hold.history and entry.tracker.length <= hold.length
        return entry.tracker if is_prefix else None

    def put(self, tracker: Tracker, history: str) -> None:
        weight = _EMPTY_WEIGHT + max(len(tracker.events), len(tracker.applied))
        self._entries[tracker.conversation_id] = _Entry(tracker, history, weight)
        self._weight += weight
        while self._weight > self._max_events and len(self._entries) > 1:
            self._weight -= self._entries.popitem(last=False)[1].weight
