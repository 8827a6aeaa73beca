"""Conducts a turn: open the session, hear the message, then act until it is time to listen."""

import time
from dataclasses import replace

from sportello.core import events as ev
from sportello.core import names
from sportello.core.limits import limits
from sportello.core.names import ACTION_LISTEN, ACTION_SESSION_START
from sportello.dialogue import phrases
from sportello.dialogue.detours import detour, is_fallback
from sportello.dialogue.notes import WITH_OPERATOR
from sportello.dialogue.policies.base import Choice
from sportello.dialogue.repair.clarifying import as_meant
from sportello.dialogue.repair.hearing import hear_with_repair
from sportello.dialogue.repair.unmeant import without_unmeant
from sportello.dialogue.repair.waiting import before_listening
from sportello.dialogue.scene import Scene
from sportello.dialogue.slot_filling import extract_slots


async def open_session(scene: Scene, metadata: object = None) -> None:
    """Starts a session if the conversation has none, or its last one has expired."""
    tracker, minutes = scene.tracker, scene.domain.session_config.session_expiration_time
    message = tracker.latest_message and tracker.last_heard
    expired = message and minutes > 0 and time.time() - message.timestamp > minutes * 60
    # A new session would end the pause, and take the conversation from its operator.
    if tracker.applied and (not expired or WITH_OPERATOR.read(tracker)):
        return
    if metadata:
        scene.log([ev.SlotSet(names.SESSION_METADATA_SLOT, metadata)])
    await scene.run(Choice(ACTION_SESSION_START))


async def hear(scene: Scene, message: ev.UserUttered, *, may_act: bool = True) -> None:
    """Logs a message and fills slots from it."""
    state = scene.tracker.state
    is_ignored = state.paused and message.intent != "restart"
    if state.action != ACTION_LISTEN and may_act and not is_ignored:
        # A pause or the action limit left the last turn open, and rules need it closed.
        scene.log([ev.ActionExecuted(ACTION_LISTEN)])
    if scene.repair.enabled:
        message = without_unmeant(scene, message)
        message = message if is_ignored else as_meant(scene, message)
    scene.log([message])
    if not (scene.repair.enabled and may_act):
        scene.log(await extract_slots(scene, scene.tracker))
    elif not is_ignored:  # What is said to an operator is no answer to the assistant's form.
        await hear_with_repair(scene, message)


async def act(scene: Scene) -> None:
    """Lets the policies vote, and runs the winner, until they choose to listen."""
    turn, remaining = scene.turn, limits().max_actions
    while not _is_paused(scene):
        if not remaining:
            step = turn.note("limit", "max_actions")
            step.error = f"The turn was stopped after {limits().max_actions} actions."
            break
        choice = await _choose(scene)
        if choice.action == ACTION_LISTEN:
            if scene.repair.enabled and await before_listening(scene):
                continue
            _apologise_if_silent(scene)
        await perform(scene, choice)
        if choice.action in {ACTION_LISTEN, ACTION_SESSION_START}:
            break
        remaining -= 1
    _apologise_if_silent(scene)


async def perform(scene: Scene, choice: Choice) -> None:
    events = await scene.run(choice)
    if any(isinstance(event, ev.UserUttered) for event in events):
        scene.log(await extract_slots(scene, scene.tracker))


async def _choose(scene: Scene) -> Choice:
    tracker = scene.tracker
    with scene.turn.step("decide", "") as step:
        voted, votes = scene.ensemble.decide(tracker)
        choice = await detour(scene, voted) or voted
    step.name, step.place = choice.action, choice.place
    step.detail = {"winner": choice.policy, "reason": choice.reason, "votes": votes}
    scene.turn.fell_back |= is_fallback(scene, choice)
    if votes and tracker.state.action == ACTION_LISTEN:
        return replace(choice, events=(*choice.events, ev.UserFeaturization()))
    return choice


def _is_paused(scene: Scene) -> bool:
    message = scene.tracker.latest_message
    return scene.tracker.state.paused and not (message and message.intent == "restart")


def _apologise_if_silent(scene: Scene) -> None:
    if scene.turn.failures and not scene.turn.replies:
        scene.log(scene.say(phrases.APOLOGY))
