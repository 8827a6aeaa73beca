"""Puts back what actions written for rasa-sdk 1.x and 2.x use, and today's no longer has."""

import logging
import sys
import warnings
from collections.abc import Callable
from functools import cache, wraps
from importlib.util import find_spec
from typing import Any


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
