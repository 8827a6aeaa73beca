"""Fills slots from the latest message: Rasa's `action_extract_slots`."""

from collections.abc import Iterable

from sportello.core.action import ActionRejected
from sportello.core.events import BotUttered, Event, SlotSet
from sportello.core.names import ACTION_EXTRACT_SLOTS, ACTION_VALIDATE_SLOT_MAPPINGS
from sportello.core.tracker import Tracker
from sportello.dialogue.mappings import Fill, fills
from sportello.dialogue.scene import ActionFailedError, Scene, supposing


async def extract_slots(scene: Scene, tracker: Tracker) -> list[Event]:
    if ACTION_EXTRACT_SLOTS in scene.domain.actions:
        return await _slots_and_replies(scene, ACTION_EXTRACT_SLOTS, tracker)
    message = tracker.latest_message
    found = fills(scene.domain, tracker.state, message, scene.running_flows) if message else ()
    return await apply_fills(scene, tracker, found)


async def apply_fills(
    scene: Scene, tracker: Tracker, found: Iterable[Fill], how: str | None = None
) -> list[Event]:
    events: list[Event] = []
    called = set()
    for each in found:
        if each.mapping.type != "custom":
            new: list[Event] = [SlotSet(each.slot, each.value)]
        elif each.mapping.action and each.mapping.action not in called:
            called.add(each.mapping.action)
            new = await _slots_and_replies(scene, each.mapping.action, tracker)
        else:
            continue
        for event in new:
            if isinstance(event, SlotSet):
                place = each.mapping.place
                scene.turn.note(
                    "slot", event.name, place, value=event.value, mapping=how or each.how
                )
        events += new
    if ACTION_VALIDATE_SLOT_MAPPINGS not in scene.domain.actions:
        return events

    proposed = [event for event in events if isinstance(event, SlotSet)]
    trial = supposing(tracker, proposed)
    validated = await _slots_and_replies(scene, ACTION_VALIDATE_SLOT_MAPPINGS, trial)
    replies = [event for event in events if isinstance(event, BotUttered)]
    return [*replies, *overriding(validated, proposed)]


def overriding(validated: list[Event], proposed: Iterable[Event]) -> list[Event]:
    """A validator's events, then the proposed events for the slots that it left alone."""
    settled = {event.name for event in validated if isinstance(event, SlotSet)}
    rest = (e for e in proposed if not (isinstance(e, SlotSet) and e.name in settled))
    return [*validated, *rest]


async def _slots_and_replies(scene: Scene, action: str, tracker: Tracker) -> list[Event]:
    try:
        events = await scene.perform(action, tracker)
    except (ActionFailedError, ActionRejected):
        return []
    return [event for event in events if isinstance(event, SlotSet | BotUttered)]
