"""Rasa's default actions for restarting, going back, falling back and starting a session."""

from sportello.core import events as ev
from sportello.core.names import ACTION_LISTEN, REQUESTED_SLOT
from sportello.core.tracker import Tracker
from sportello.dialogue import phrases
from sportello.dialogue.notes import SUBMITTED, is_note
from sportello.dialogue.scene import Scene


async def nothing(scene: Scene, tracker: Tracker) -> list[ev.Event]:
    return []


async def restart(scene: Scene, tracker: Tracker) -> list[ev.Event]:
    return [*scene.respond_if_defined("utter_restart", tracker), ev.Restarted()]


async def back(scene: Scene, tracker: Tracker) -> list[ev.Event]:
    rewinds = (ev.UserUtteranceReverted(), ev.UserUtteranceReverted())
    return [*scene.respond_if_defined("utter_back", tracker), *rewinds]


async def default_fallback(scene: Scene, tracker: Tracker) -> list[ev.Event]:
    # A Rasa project without `utter_default` says nothing here, and must go on doing so.
    is_defined = phrases.NOT_UNDERSTOOD.response in scene.domain.responses
    speaks = is_defined or scene.repertoire.has_stack
    return [*(scene.say(phrases.NOT_UNDERSTOOD) if speaks else ()), ev.UserUtteranceReverted()]


async def deactivate_loop(scene: Scene, tracker: Tracker) -> list[ev.Event]:
    if (form := tracker.state.loop_name) in scene.domain.forms:
        slot = tracker.state.slots.get(REQUESTED_SLOT)
        scene.turn.note("form", str(form), status="abandoned", slot=slot)
    return [ev.ActiveLoop(None), ev.SlotSet(REQUESTED_SLOT, None)]


async def session_start(scene: Scene, tracker: Tracker) -> list[ev.Event]:
    carried = []
    if scene.domain.session_config.carry_over_slots_to_new_session:
        carried = list(tracker.base.slots.items())
        for entry in tracker.applied:
            if isinstance(entry.event, ev.SlotSet):
                carried.append((entry.event.name, entry.event.value))
            elif isinstance(entry.event, ev.AllSlotsReset):
                carried.clear()
    # The flows end with the session, and what they had collected answers no later one.
    flows = (each.task for each in scene.stack.tasks if each.task in scene.domain.flows)
    ended = {name for each in flows for name in scene.repertoire.slots_to_reset(each)}
    slots = [ev.SlotSet(n, value) for n, value in carried if not (is_note(n) or n in ended)]
    if carried and (submitted := SUBMITTED.read(tracker)):
        slots.append(SUBMITTED.write(submitted))
    return [ev.SessionStarted(), *slots, ev.ActionExecuted(ACTION_LISTEN)]
