"""Every action that the engine runs itself for one domain."""

from functools import partial

from sportello.core import names
from sportello.core.domain import Domain
from sportello.dialogue.builtin import basics, two_stage
from sportello.dialogue.builtin.repairs import REPAIRS
from sportello.dialogue.scene import BuiltIn
from sportello.dialogue.slot_filling import extract_slots
from sportello.dialogue.tasks.form import run_form
from sportello.dialogue.tasks.rule import run_decision

_DEFAULTS: dict[str, BuiltIn] = {
    names.ACTION_LISTEN: basics.nothing,
    names.ACTION_UNLIKELY_INTENT: basics.nothing,
    names.ACTION_RESTART: basics.restart,
    names.ACTION_BACK: basics.back,
    names.ACTION_SESSION_START: basics.session_start,
    names.ACTION_DEFAULT_FALLBACK: basics.default_fallback,
    names.ACTION_DEACTIVATE_LOOP: basics.deactivate_loop,
    names.ACTION_EXTRACT_SLOTS: extract_slots,
    names.ACTION_TWO_STAGE_FALLBACK: two_stage.two_stage_fallback,
    names.ACTION_ASK_AFFIRMATION: two_stage.ask_affirmation,
    names.ACTION_ASK_REPHRASE: two_stage.ask_rephrase,
    names.ACTION_REVERT_FALLBACK_EVENTS: two_stage.revert_fallback_events,
}


def built_in_actions(domain: Domain) -> dict[str, BuiltIn]:
    """Without those that the project overrides by listing them under `actions:`."""
    actions = _DEFAULTS | REPAIRS
    for name, form in domain.forms.items():
        if not form.is_custom_action:
            actions[name] = partial(run_form, form)
    for name, decision in domain.decisions.items():
        actions[name] = partial(run_decision, decision)
    return {name: action for name, action in actions.items() if name not in domain.actions}
