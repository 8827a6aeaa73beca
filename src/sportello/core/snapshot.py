"""A tracker as bounded JSON, so that loading a conversation does not cost its whole history.

A snapshot is only a shortcut: the events stay the truth, and an unknown format is ignored.
"""

from typing import Any, cast

from sportello.core.events import Identified, ReminderScheduled, UserUttered, event_from_json
from sportello.core.jsontext import JsonObject, dumps, loads
from sportello.core.state import Loop, State
from sportello.core.tracker import Tracker

FORMAT = 1


def take_snapshot(tracker: Tracker) -> bytes:
    return dumps(
        {
            "format": FORMAT,
            "base": _state_to_json(tracker.base),
            "applied": [[each.event.to_json(), each.continues_loop] for each in tracker.applied],
            "reminders": [reminder.to_json() for reminder in tracker.reminders.values()],
            "latest_message": _message_to_json(tracker.latest_message),
            "last_heard": _message_to_json(tracker.last_heard),
            "identified": tracker.identified.to_json(),
            "latest_event_time": tracker.latest_event_time,
            "length": tracker.length,
            "session_offset": tracker.session_offset,
        }
    )


def restore_snapshot(conversation_id: str, snapshot: str | bytes | None) -> Tracker:
    """The tracker as it was after `tracker.length` events; the caller adds the later ones."""
    tracker = Tracker(conversation_id)
    data = loads(snapshot) if snapshot else {}
    if data.get("format") != FORMAT:
        return tracker
    tracker.state = _state_from_json(data["base"])
    if "identified" in data:
        tracker.identify(cast(Identified, event_from_json(data["identified"])))
    for event, continues_loop in data["applied"]:
        tracker.push(event_from_json(event), continues_loop=continues_loop)
    tracker.reminders = {
        each["name"]: cast(ReminderScheduled, event_from_json(each)) for each in data["reminders"]
    }
    tracker.latest_message = _message_from_json(data["latest_message"])
    tracker.last_heard = _message_from_json(data["last_heard"])
    tracker.latest_event_time = data["latest_event_time"]
    tracker.length, tracker.session_offset = data["length"], data["session_offset"]
    return tracker


def _state_to_json(state: State) -> JsonObject:
    loop = state.loop
    return state._asdict() | {
        "slots": dict(state.slots),
        "message": _message_to_json(state.message),
        "loop": loop._asdict() | {"trigger": _message_to_json(loop.trigger)} if loop else None,
    }


def _state_from_json(data: JsonObject) -> State:
    loop = data["loop"]
    if loop:
        loop = Loop(**loop | {"trigger": _message_from_json(loop["trigger"])})
    return State(**data)._replace(message=_message_from_json(data["message"]), loop=loop)


def _message_to_json(message: UserUttered | None) -> JsonObject | None:
    return message.to_json() if message else None


def _message_from_json(data: Any) -> UserUttered | None:
    return cast(UserUttered, event_from_json(data)) if data else None
