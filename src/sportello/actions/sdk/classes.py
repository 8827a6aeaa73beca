"""Finds and runs rasa-sdk action classes, those written for 1.x and 2.x too.

rasa-sdk is only touched once a project imports it.
"""

import inspect
import logging
import sys
import warnings
from collections.abc import Callable, Collection, Iterator
from functools import cache, wraps
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from sportello.actions.workers import settle
from sportello.core.action import ActionRejected
from sportello.core.jsontext import JsonObject, dumps, loads


def action_classes() -> list[type]:
    """Every action class in the process, each before its subclasses."""
    interfaces = sys.modules.get("rasa_sdk.interfaces")
    return list(dict.fromkeys(_descendants(interfaces.Action))) if interfaces else []


def classes_of(modules: list[ModuleType], earlier: Collection[type]) -> list[type]:
    """The classes that `modules` name, or that importing them created."""
    named = {each for module in modules for each in vars(module).values() if inspect.isclass(each)}
    return [
        kind
        for kind in action_classes()
        if (kind in named or kind not in earlier)
        and kind.__module__ in sys.modules
        and not kind.__module__.startswith(("rasa_sdk.", "sportello."))
        and not inspect.isabstract(kind)
    ]


def instantiate(kind: type) -> tuple[str, Any] | None:
    """The action's name and instance, or `None` for a class that only serves as a base."""
    try:
        instance = kind()
        name = instance.name()
    except (NotImplementedError, TypeError) as error:
        if kind.__subclasses__() or isinstance(error, NotImplementedError):
            return None
        raise
    if not isinstance(name, str):
        raise TypeError("its name() must return a string")
    return name, instance


async def run(instance: Any, request: bytes) -> JsonObject:
    """Goes through JSON both ways, so the action has copies, exactly as on a server."""
    from rasa_sdk import ActionExecutionRejection, Tracker
    from rasa_sdk.executor import ActionExecutor, CollectingDispatcher

    call, dispatcher = loads(request), CollectingDispatcher()
    domain = call.get("domain") or {}
    domain.setdefault("templates", domain.get("responses", {}))
    try:
        events = await settle(instance.run(dispatcher, Tracker.from_dict(call["tracker"]), domain))
    except ActionExecutionRejection:
        raise ActionRejected from None
    if dispatcher.is_streaming_active:
        await dispatcher.stream_end()
    events = ActionExecutor.validate_events(events or [], call["next_action"])
    reply: JsonObject = loads(dumps({"events": events, "responses": dispatcher.messages}))
    return reply


def _descendants(kind: Any) -> Iterator[type]:
    for child in kind.__subclasses__():
        yield child
        yield from _descendants(child)


@cache
def restore_dropped() -> None:
    if find_spec("rasa_sdk") is None:
        return  # Each module that needs it is reported when its import fails.
    from rasa_sdk import Tracker, events, forms

    from sportello.actions.sdk.form_action import FormAction

    _add_missing(forms, FormAction=FormAction)
    _add_missing(Tracker, form_slots_to_validate=Tracker.slots_to_validate)
    _add_missing(
        forms.FormValidationAction,
        validate=forms.ValidationAction.get_validation_events,
        extract_custom_slots=forms.ValidationAction.get_extraction_events,
        slots_mapped_in_domain=forms.FormValidationAction.domain_slots,
    )
    events.ReminderScheduled = _accepting_action_name(events.ReminderScheduled)
    _restore_yaml_functions()
    _restore_first_name()

    # rasa-sdk remarks on every old call and on every slot that has no validator.
    warnings.filterwarnings("ignore", category=FutureWarning, module=r"rasa_sdk\.")
    logging.getLogger("rasa_sdk.forms").setLevel(logging.ERROR)


def _add_missing(owner: object, **members: object) -> None:
    for name, member in members.items():
        if not hasattr(owner, name):
            setattr(owner, name, member)


def _accepting_action_name(make_reminder: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(make_reminder)
    def make(*arguments: Any, **named: Any) -> Any:
        if "action_name" in named:
            named["intent_name"] = named.pop("action_name")
        return make_reminder(*arguments, **named)

    return make


def _restore_first_name() -> None:
    """rasa-sdk 1.x could still be imported as `rasa_core_sdk`."""
    for name, module in list(sys.modules.items()):
        package, dot, rest = name.partition(".")
        if package == "rasa_sdk":
            sys.modules.setdefault(f"rasa_core_sdk{dot}{rest}", module)


def _restore_yaml_functions() -> None:
    """rasa-sdk brings ruamel.yaml with it, in a version where these only raise an error."""
    from ruamel import yaml

    vars(yaml).update(
        safe_load=lambda stream: yaml.YAML(typ="safe", pure=True).load(stream),
        round_trip_load=lambda stream: yaml.YAML().load(stream),
    )
