"""The running fold agrees with a plain replay of the whole log, and survives a snapshot."""

from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sportello.core import events as ev
from sportello.core.errors import SportelloError
from sportello.core.jsontext import loads
from sportello.core.snapshot import restore_snapshot, take_snapshot
from sportello.core.state import State, apply
from sportello.core.tracker import APPLIED_WINDOW, Tracker

NAMES = st.sampled_from(["a", "b"])
SOON = "2030-01-01T00:00:00+00:00"


def said(intent):
    return ev.UserUttered(intent, {"text": intent, "intent": {"name": intent}, "entities": []})


WITHOUT_LOOPS = st.one_of(
    st.builds(said, NAMES),
    st.builds(ev.ActionExecuted, st.sampled_from(["action_listen", "form", "utter_a"])),
    st.builds(ev.SlotSet, NAMES, st.none() | st.integers(0, 3) | st.just({"to": "ü"})),
    st.builds(ev.FollowupAction, NAMES),
    st.builds(ev.BotUttered, NAMES),
    st.builds(ev.ReminderScheduled, NAMES, st.just(SOON), name=NAMES),
    st.builds(ev.ReminderCancelled, NAMES),
    st.sampled_from(
        [
            *(ev.ActionReverted, ev.UserUtteranceReverted, ev.AllSlotsReset, ev.Restarted),
            *(ev.SessionStarted, ev.ConversationPaused, ev.ConversationResumed),
        ]
    ).map(lambda kind: kind()),
)
EVENTS = WITHOUT_LOOPS | st.one_of(
    st.builds(ev.ActiveLoop, st.sampled_from(["form", "form", None])),
    st.builds(ev.ActionExecuted, st.just("form")),
    st.builds(ev.ActionExecutionRejected, st.just("form")),
    st.builds(ev.LoopInterrupted, st.booleans()),
)


def replayed(events):
    """The reference: strike out what was undone, then apply the rest from the start."""
    kept = []
    for event in events:
        if isinstance(event, ev.Restarted | ev.SessionStarted):
            kept = [event]
        elif isinstance(event, ev.ActionReverted | ev.UserUtteranceReverted):
            is_rewind = isinstance(event, ev.UserUtteranceReverted)
            for kind in [ev.UserUttered] * is_rewind + [ev.ActionExecuted]:
                while kept and not isinstance(kept[-1], ev.Restarted | ev.SessionStarted):
                    if isinstance(kept.pop(), kind):
                        break
        else:
            kept.append(event)
    return reduce(apply, kept, State())


def essentials(tracker):
    applied = [(entry.event, entry.before, entry.continues_loop) for entry in tracker.applied]
    return tracker.state, applied, tracker.reminders, tracker.latest_message, tracker.length


@given(st.lists(WITHOUT_LOOPS, max_size=40))
def test_the_fold_equals_a_full_replay(events):
    assert Tracker("x", events).state == replayed(events)


@given(st.lists(EVENTS, max_size=40), st.lists(EVENTS, max_size=15))
def test_a_snapshot_goes_on_like_the_original(before, after):
    restored = restore_snapshot("x", take_snapshot(Tracker("x", before)))
    restored.extend(after)
    assert essentials(restored) == essentials(Tracker("x", before + after))


@given(st.lists(EVENTS, max_size=20), st.lists(EVENTS, max_size=10))
def test_a_fork_leaves_its_tracker_alone(before, after):
    tracker = Tracker("x", before)
    tracker.fork().extend(after)
    assert essentials(tracker) == essentials(Tracker("x", before))


@given(EVENTS)
def test_an_event_survives_its_json(event):
    again = ev.event_from_json(loads(event.encoded))
    assert (again, again.timestamp) == (event, event.timestamp)


def test_a_forms_questions_and_answers_count_as_one_action():
    listen, form = ev.ActionExecuted("action_listen"), ev.ActionExecuted("form")
    opening = [listen, said("start"), form, ev.ActiveLoop("form")]
    tracker = Tracker("x", [*opening, listen, said("answer"), ev.SlotSet("a", 1), form])
    assert [each.event.name for each in tracker.actions_backwards()] == ["form", "action_listen"]
    assert (tracker.state.message.intent, tracker.latest_message.intent) == ("start", "answer")
    assert tracker.state.slots == {"a": 1}


def test_a_long_conversation_keeps_its_slots_in_bounded_memory():
    tracker = Tracker("x", [ev.SlotSet("a", "first"), *[said("b")] * 3 * APPLIED_WINDOW])
    tracker.trim(10)
    assert (len(tracker.applied), len(tracker.events)) == (APPLIED_WINDOW, 10)
    assert restore_snapshot("x", take_snapshot(tracker)).state.slots == {"a": "first"}


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        ({"event": "sloot"}, 'Did you mean "slot"'),
        ({"event": "slot"}, "slot.name"),
        ({"event": "reminder", "intent": "a", "date_time": "soon"}, "ISO 8601"),
        ({"event": "user", "parse_data": {"entities": [1]}}, "parse_data.entities"),
        ([], '"event" field'),
    ],
)
def test_a_bad_event_names_its_fault(data, complaint):
    with pytest.raises(SportelloError, match=complaint):
        ev.event_from_json(data)


def test_events_of_older_sdks_are_read():
    assert ev.event_from_json({"event": "form", "name": "f"}) == ev.ActiveLoop("f")
    stop = ev.event_from_json({"event": "form_validation", "validate": False})
    assert stop == ev.LoopInterrupted(True)
