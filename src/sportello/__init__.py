"""Sportello: self-hosted task assistants and help desks.

The names in `__all__` are the public API. Each is imported on first use, to keep commands quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sportello.version import __version__

if TYPE_CHECKING:
    from sportello.actions.native import Invalid, action, dependencies, validator
    from sportello.actions.operations.base import Operation
    from sportello.core import commands, events
    from sportello.core.action import ActionRejected, Context
    from sportello.core.errors import SportelloError
    from sportello.core.identity import Identity
    from sportello.core.requests import Message, TriggerIntent
    from sportello.core.situation import Reader, Situation
    from sportello.core.storage import ConversationStore, HeldConversation
    from sportello.core.tracker import Tracker
    from sportello.core.turn import Turn
    from sportello.dialogue.policies.base import Choice, Policy
    from sportello.dialogue.readers.scripted import ScriptedReader
    from sportello.guards.guard import Finding, Guard, Setup, Span, Subject
    from sportello.project.loading import load_project
    from sportello.project.model import Project
    from sportello.runtime.assistant import Assistant
    from sportello.runtime.model import Model
    from sportello.runtime.training import train
    from sportello.server.channels.base import Channel, ChannelSettings, Delivery
    from sportello.server.channels.formats import Button, ReplyPart, split_text
    from sportello.server.channels.hub import Hub
    from sportello.server.channels.outgoing import TryLater, Undeliverable
    from sportello.store.opening import open_store

__all__ = [
    "ActionRejected",
    "Assistant",
    "Button",
    "Channel",
    "ChannelSettings",
    "Choice",
    "Context",
    "ConversationStore",
    "Delivery",
    "Finding",
    "Guard",
    "HeldConversation",
    "Hub",
    "Identity",
    "Invalid",
    "Message",
    "Model",
    "Operation",
    "Policy",
    "Project",
    "Reader",
    "ReplyPart",
    "ScriptedReader",
    "Setup",
    "Situation",
    "Span",
    "SportelloError",
    "Subject",
    "Tracker",
    "TriggerIntent",
    "TryLater",
    "Turn",
    "Undeliverable",
    "__version__",
    "action",
    "commands",
    "dependencies",
    "events",
    "load_project",
    "open_store",
    "split_text",
    "train",
    "validator",
]

_MODULES = {
    "actions.native": ("Invalid", "action", "dependencies", "validator"),
    "actions.operations.base": ("Operation",),
    "core.action": ("ActionRejected", "Context"),
    "core.errors": ("SportelloError",),
    "core.identity": ("Identity",),
    "core.requests": ("Message", "TriggerIntent"),
    "core.situation": ("Reader", "Situation"),
    "dialogue.readers.scripted": ("ScriptedReader",),
    "core.storage": ("ConversationStore", "HeldConversation"),
    "core.tracker": ("Tracker",),
    "core.turn": ("Turn",),
    "dialogue.policies.base": ("Choice", "Policy"),
    "guards.guard": ("Finding", "Guard", "Setup", "Span", "Subject"),
    "project.loading": ("load_project",),
    "project.model": ("Project",),
    "runtime.assistant": ("Assistant",),
    "runtime.model": ("Model",),
    "runtime.training": ("train",),
    "server.channels.base": ("Channel", "ChannelSettings", "Delivery"),
    "server.channels.outgoing": ("TryLater", "Undeliverable"),
    "server.channels.formats": ("Button", "ReplyPart", "split_text"),
    "server.channels.hub": ("Hub",),
    "store.opening": ("open_store",),
}


def __getattr__(name: str) -> Any:
    if name in {"commands", "events"}:
        return import_module(f"{__name__}.core.{name}")
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
