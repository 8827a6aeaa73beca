"""How a repair enters the conversation's events, and what the policies would do without it."""

from collections.abc import Iterable
from typing import NamedTuple

from sportello.core import events as ev
from sportello.core.names import ACTION_LISTEN
from sportello.core.tracker import Tracker
from sportello.dialogue.policies.base import ENGINE, Choice
from sportello.dialogue.scene import Scene

ACTION_REPAIR = "action_repair"

_LOOK_AHEAD = 5


class Plan(NamedTuple):
    """What a rule or story does about a message."""

    first: Choice
    form: str | None
    """The form that it starts, if it does."""


def note(scene: Scene, kind: str, reason: str) -> None:
    scene.turn.note("repair", kind, reason=reason)


def log_as(scene: Scene, action: str, events: Iterable[ev.Event]) -> None:
    """Within a form, a repair is logged as the form's own run, so rules see nothing unusual."""
    scene.log_action(Choice(action, policy=ENGINE, hide_rule_turn=True), events)


def log_repair(scene: Scene, events: Iterable[ev.Event], then: str = ACTION_LISTEN) -> None:
    log_as(scene, ACTION_REPAIR, [*events, ev.FollowupAction(then)])


def plan(scene: Scene, tracker: Tracker) -> Plan | None:
    """Follows the policies a few actions ahead, running none. Guesses do not count."""
    first = choice = scene.ensemble.decide(tracker).choice
    if first.is_fallback or first.is_guess or first.action == ACTION_LISTEN:
        return None
    trial = tracker.fork()
    for _ in range(_LOOK_AHEAD):
        if choice.action in scene.domain.forms:
            return Plan(first, choice.action)
        if choice.is_fallback or choice.action == ACTION_LISTEN:
            break
        trial.add(ev.ActionExecuted(choice.action, hide_rule_turn=choice.hide_rule_turn))
        choice = scene.ensemble.decide(trial).choice
    return Plan(first, None)
