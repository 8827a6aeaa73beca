"""What a conversation knows at one moment, and how one event changes that."""

from collections.abc import Mapping
from dataclasses import replace
from types import MappingProxyType
from typing import Any, NamedTuple

from sportello.core import events as ev
from sportello.core.names import ACTION_LISTEN, ACTION_SESSION_START


class Loop(NamedTuple):
    """The running form, or any other action that keeps the floor across messages."""

    name: str
    trigger: ev.UserUttered | None = None
    is_interrupted: bool = False
    rejected: bool = False


class State(NamedTuple):
    slots: Mapping[str, Any] = MappingProxyType({})
    """Only the slots that were set. The domain adds initial values, so a state outlives a model."""

    message: ev.UserUttered | None = None
    action: str | None = None
    loop: Loop | None = None
    followup: str | None = ACTION_LISTEN
    paused: bool = False

    @property
    def loop_name(self) -> str | None:
        return self.loop.name if self.loop else None


def apply(state: State, event: ev.Event) -> State:
    """The state after `event`. Undo and rewind need the past, so the tracker handles those."""
    loop = state.loop
    match event:
        case ev.ActionExecuted(name=name):
            if loop:
                rejected = loop.rejected and name != loop.name
                loop = loop._replace(is_interrupted=False, rejected=rejected)
            return state._replace(action=name, followup=None, loop=loop)
        case ev.SlotSet(name=name, value=value):
            return state._replace(slots={**state.slots, name: value})
        case ev.UserUttered():
            return state._replace(message=event, followup=None)
        case ev.ActiveLoop(name=name):
            return state._replace(loop=Loop(name, state.message) if name else None)
        case ev.LoopInterrupted() if loop:
            return state._replace(loop=loop._replace(is_interrupted=event.is_interrupted))
        case ev.ActionExecutionRejected() if loop and loop.name == event.name:
            return state._replace(loop=loop._replace(rejected=True))
        case ev.FollowupAction(name=name):
            return state._replace(followup=name)
        case ev.EntitiesAdded() if state.message and state.action == ACTION_LISTEN:
            return state._replace(message=_with_entities(state.message, event))
        case ev.AllSlotsReset():
            return state._replace(slots={})
        case ev.ConversationPaused() | ev.ConversationResumed():
            return state._replace(paused=isinstance(event, ev.ConversationPaused))
        case ev.SessionStarted():
            return State()
        case ev.Restarted():
            return State(followup=ACTION_SESSION_START)
    return state


def _with_entities(message: ev.UserUttered, added: ev.EntitiesAdded) -> ev.UserUttered:
    new = [entity for entity in added.entities if entity not in message.entities]
    return replace(message, parse_data=message.parse_data | {"entities": message.entities + new})
