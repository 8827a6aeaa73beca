"""A conversation as a running fold over its events: each is applied once, at constant cost."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from sportello.core import events as ev
from sportello.core.identity import Identity
from sportello.core.names import ACTION_SESSION_START
from sportello.core.state import State, apply

APPLIED_WINDOW = 500
"""How many applied events the policies, undo and rewind can look back over."""

CONTINUES = "continues"
"""In an action's metadata: a form goes on, and policies are not to see what came between."""

REMINDER_MESSAGE_PREFIX = "reminder:"
"""The id of a reminder's message is this and its name, which marks the reminder as fired."""


@dataclass(slots=True)
class Applied:
    """An event that still counts, with the state that undoing it returns to."""

    event: ev.Event
    before: State
    continues_loop: bool = False
    """A loop's later runs belong to its first: to policies and undo, they are one action."""

    memo: dict[object, Any] = field(default_factory=dict)
    """Policies keep here what they worked out about the history up to this event."""

    @property
    def action(self) -> ev.ActionExecuted | None:
        if isinstance(self.event, ev.ActionExecuted) and not self.continues_loop:
            return self.event
        return None


class Tracker:
    def __init__(self, conversation_id: str, events: Iterable[ev.Event] = ()) -> None:
        self.conversation_id = conversation_id
        self.state = State()
        self.applied: deque[Applied] = deque(maxlen=APPLIED_WINDOW)
        self.reminders: dict[str, ev.ReminderScheduled] = {}

        self.latest_message: ev.UserUttered | None = None
        """Unlike `state.message`, this includes the answers that a form has absorbed."""
        self.last_heard: ev.UserUttered | None = None
        """The last message from the person, even if rewound. It says where replies go."""
        self.identified = ev.Identified()
        """Kept outside the state, so that no reset, rewind or `SlotSet` changes its slots."""
        self.latest_event_time: float | None = None

        self.length = 0
        """The number of events in the whole conversation."""
        self.session_offset = 0
        """How many of those came before the current session."""
        self.events: list[ev.Event] = []
        """The current session's events; only the latest ones after a snapshot or a `trim`."""

        self.extend(events)

    def extend(self, events: Iterable[ev.Event]) -> None:
        for event in events:
            self.add(event)

    def add(self, event: ev.Event) -> None:
        self._log(event)
        match event:
            case ev.Identified():
                self.identified = event
            case ev.SessionStarted() | ev.Restarted():
                self.applied.clear()
                self.reminders = {}
                self.state, self.latest_message = apply(self.state, event), None
            case ev.ActionReverted():
                self._undo_through(ev.ActionExecuted)
            case ev.UserUtteranceReverted():
                self._undo_through(ev.UserUttered)
                self._undo_through(ev.ActionExecuted)
            case ev.ActionExecuted() if (tail := self._since_earlier_run(event)) is not None:
                self._continue_loop(event, tail)
            case ev.UserUttered() | ev.EntitiesAdded():
                self.push(event)
                self.latest_message = self.state.message
            case _:
                self.push(event)
        self._track_reminders(event)
        self._keep_identity_slots()

    def identify(self, identified: ev.Identified) -> None:
        """Takes effect without being logged."""
        self.identified = identified
        self._keep_identity_slots()

    @property
    def identity(self) -> Identity | None:
        known = self.identified
        return Identity(known.subject, known.claims) if known.subject else None

    def push(self, event: ev.Event, *, continues_loop: bool = False) -> None:
        """Applies an event that is known to count, without logging it."""
        self.applied.append(Applied(event, self.state, continues_loop))
        self.state = apply(self.state, event)
        self._keep_identity_slots()

    def fork(self) -> "Tracker":
        """A copy to try events on. States and events are shared, since they never change."""
        other = Tracker(self.conversation_id)
        vars(other).update(vars(self))
        other.applied, other.events = self.applied.copy(), self.events.copy()
        return other

    def actions_backwards(self) -> Iterator[Applied]:
        return (entry for entry in reversed(self.applied) if entry.action)

    @property
    def base(self) -> State:
        """The state before the oldest event in `applied`."""
        return self.applied[0].before if self.applied else self.state

    @property
    def next_reminder(self) -> ev.ReminderScheduled | None:
        return min(self.reminders.values(), key=lambda each: each.due_at, default=None)

    def missing_events(self, limit: int | None = None) -> range:
        """Positions, from 0, of the session's last `limit` events that are not in memory."""
        first = max(self.session_offset, self.length - limit) if limit else self.session_offset
        return range(first, self.length - len(self.events))

    def trim(self, limit: int | None) -> None:
        if limit:
            del self.events[:-limit]

    def _keep_identity_slots(self) -> None:
        fixed, slots = self.identified.slots, self.state.slots
        if fixed and any(slots.get(name) is not value for name, value in fixed.items()):
            self.state = self.state._replace(slots={**slots, **fixed})

    def _log(self, event: ev.Event) -> None:
        if isinstance(event, ev.SessionStarted):
            self.events = self._session_opening()
            self.session_offset = self.length - len(self.events)
        elif isinstance(event, ev.UserUttered) and not (event.is_external and self.last_heard):
            self.last_heard = event
        self.events.append(event)
        self.length += 1
        self.latest_event_time = event.timestamp

    def _session_opening(self) -> list[ev.Event]:
        """A session begins with the action that started it, logged just before the event."""
        for index in range(len(self.events) - 1, -1, -1):
            event = self.events[index]
            if isinstance(event, ev.ActionExecuted):
                return self.events[index:] if event.name == ACTION_SESSION_START else []
        return []

    def _undo_through(self, event_type: type[ev.Event]) -> None:
        while self.applied:
            entry = self.applied.pop()
            self.state = entry.before
            if isinstance(entry.event, ev.ReminderScheduled):
                self._drop_reminders(ev.ReminderCancelled(entry.event.name))
            if isinstance(entry.event, event_type) and not entry.continues_loop:
                break
        self.latest_message = self.state.message

    def _since_earlier_run(self, event: ev.ActionExecuted) -> int | None:
        if CONTINUES not in event.metadata:
            return self._since_loop_ran(event.name)
        runs = enumerate(each.event for each in reversed(self.applied))
        return next(
            (n for n, e in runs if isinstance(e, ev.ActionExecuted) and e.name == event.name), None
        )

    def _since_loop_ran(self, action: str) -> int | None:
        """How many events ago the active loop `action` ran, if nothing interrupted it since."""
        if action != self.state.loop_name:
            return None
        following = action
        for distance, entry in enumerate(reversed(self.applied)):
            match entry.event:
                case ev.ActionExecuted(name=name):
                    if name == action:
                        return distance
                    following = name
                case ev.ActionExecutionRejected(name=name) if name == action:
                    return None
                case ev.UserUttered() if following != action:
                    return None
                case ev.ActiveLoop(name=None):
                    return None
        return None

    def _continue_loop(self, event: ev.ActionExecuted, tail: int) -> None:
        """Takes the question and its answer out of the history, and keeps what they set."""
        absorbed = [self.applied.pop() for _ in range(tail)][::-1]
        if absorbed:
            self.state = absorbed[0].before
        for entry in absorbed:
            if not isinstance(entry.event, ev.ActionExecuted | ev.UserUttered):
                self.push(entry.event)
        self.push(event, continues_loop=True)

    def _track_reminders(self, event: ev.Event) -> None:
        match event:
            case ev.ReminderScheduled():
                self.reminders = self.reminders | {event.name: event}
            case ev.ReminderCancelled():
                self._drop_reminders(event)
            case ev.UserUttered() if self.reminders:
                self.reminders = {
                    name: reminder
                    for name, reminder in self.reminders.items()
                    if event.message_id != REMINDER_MESSAGE_PREFIX + name
                    and (event.is_external or not reminder.kill_on_user_msg)
                }

    def _drop_reminders(self, cancellation: ev.ReminderCancelled) -> None:
        self.reminders = {
            name: each for name, each in self.reminders.items() if not cancellation.cancels(each)
        }
