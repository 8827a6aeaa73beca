"""The flows that repair a conversation. A project overrides one by writing a flow of its name.

Each is a list of actions, and `if` makes the rest of its line conditional.
"""

from sportello.core.flows import ActionStep, Branch, CollectStep, Flow, FlowStep, NoopStep
from sportello.core.names import PATTERN_PREFIX
from sportello.core.slots import Slot

NO_ANSWER = "cannot_handle_no_relevant_answer"

_COMMON = {
    "ask_back": ["action_ask_back"],
    "ask_what_to_change": ["action_ask_what_to_change"],
    "code_change": ["utter_inform_code_change"],
    "explain": ["action_explain"],
    "go_back": ["action_go_back"],
    "left_out": ["utter_left_out"],
    "nothing_open": ["utter_nothing_open"],
    "offer_person": ["action_offer_person"],
    "repeat_bot_messages": ["action_repeat_bot_messages"],
    "restart": ["action_restart"],
    "retry": ["action_offer_retry"],
    "search": ["action_trigger_search"],
    "session_start": ["action_session_start"],
    "customer_satisfaction": [],
    "user_silence": [],
    "validate_slot": [],
}
_WITH_REPAIR = {
    "cancel_flow": [
        "action_cancel_flow",
        "utter_cancelled if not context.has_acted",
        "utter_stopped if context.has_acted",
    ],
    "cannot_handle": ["utter_default"],
    "chitchat": ["utter_ask_how_to_help if not context.task"],
    "clarification": ["action_clarify_flows", "action_ask_which"],
    "completed": [],
    "continue_interrupted": ["action_offer_resume"],
    "correction": ["action_correct_flow_slot", "action_acknowledge_correction"],
    "human_handoff": ["action_handoff"],
    "internal_error": ["utter_apology"],
    "skip_question": ["utter_cannot_skip"],
    "wait": ["action_wait"],
}
# Without `repair`, a CALM project's tests must find the responses that they find in Rasa.
_AS_IN_CALM = {
    "cancel_flow": ["action_cancel_flow", "utter_flow_cancelled_rasa"],
    "cannot_handle": [
        f'utter_no_relevant_answer_found if context.reason = "{NO_ANSWER}"',
        f'utter_ask_rephrase if context.reason != "{NO_ANSWER}"',
    ],
    "chitchat": ["utter_cannot_handle"],
    "clarification": ["action_clarify_flows", "utter_clarification_options_rasa"],
    "completed": ["utter_can_do_something_else"],
    "continue_interrupted": ["utter_flow_continue_interrupted"],
    "correction": [
        "action_correct_flow_slot",
        "utter_corrected_previous_input if context.changed",
    ],
    "human_handoff": ["utter_human_handoff_not_available"],
    "internal_error": ["utter_internal_error_rasa"],
    "skip_question": ["utter_skip_question_answer"],
    "wait": ["utter_take_your_time"],
}


def default_patterns(*, as_in_calm: bool) -> dict[str, Flow]:
    written = _COMMON | (_AS_IN_CALM if as_in_calm else _WITH_REPAIR)
    flows = (_flow(PATTERN_PREFIX + name, lines) for name, lines in written.items())
    return {flow.id: flow for flow in flows}


def refill_pattern(slot: Slot) -> Flow:
    """Asks for a slot at once when its `validation:` has refused a value given out of turn."""
    utter = (slot.validation and slot.validation.refill_utter) or f"utter_ask_{slot.name}"
    steps: dict[str, FlowStep] = {"ask": CollectStep(id="ask", slot=slot.name, utter=utter)}
    name = f"{PATTERN_PREFIX}refill_{slot.name}"
    return Flow(id=name, steps=steps, first="ask", persisted_slots=(slot.name,))


def _flow(name: str, lines: list[str]) -> Flow:
    steps: dict[str, FlowStep] = {}
    following = None
    for line in reversed(lines):
        action, _, condition = line.partition(" if ")
        otherwise = Branch(target=following)
        steps[action] = ActionStep(id=action, action=action, next=(otherwise,))
        following = f"before {action}" if condition else action
        if condition:
            branches = (Branch(condition=condition, target=action), otherwise)
            steps[following] = NoopStep(id=following, next=branches)
    return Flow(id=name, steps=steps, first=following)
