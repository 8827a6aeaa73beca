"""The names that every assistant has, whatever its domain says."""

ACTION_LISTEN = "action_listen"
ACTION_RESTART = "action_restart"
ACTION_SESSION_START = "action_session_start"
ACTION_DEFAULT_FALLBACK = "action_default_fallback"
ACTION_DEACTIVATE_LOOP = "action_deactivate_loop"
ACTION_REVERT_FALLBACK_EVENTS = "action_revert_fallback_events"
ACTION_ASK_AFFIRMATION = "action_default_ask_affirmation"
ACTION_ASK_REPHRASE = "action_default_ask_rephrase"
ACTION_TWO_STAGE_FALLBACK = "action_two_stage_fallback"
ACTION_UNLIKELY_INTENT = "action_unlikely_intent"
ACTION_BACK = "action_back"
ACTION_EXTRACT_SLOTS = "action_extract_slots"
ACTION_VALIDATE_SLOT_MAPPINGS = "action_validate_slot_mappings"
ACTION_CHITCHAT = "action_trigger_chitchat"
ACTION_ANSWER = "action_answer"
ACTION_SERVICE_STATUS = "action_service_status"
ACTION_HANDOFF = "action_handoff"

DEFAULT_ACTIONS = (
    ACTION_LISTEN,
    ACTION_RESTART,
    ACTION_SESSION_START,
    ACTION_DEFAULT_FALLBACK,
    ACTION_DEACTIVATE_LOOP,
    ACTION_REVERT_FALLBACK_EVENTS,
    ACTION_ASK_AFFIRMATION,
    ACTION_ASK_REPHRASE,
    ACTION_TWO_STAGE_FALLBACK,
    ACTION_UNLIKELY_INTENT,
    ACTION_BACK,
    ACTION_EXTRACT_SLOTS,
    ACTION_ANSWER,
    ACTION_SERVICE_STATUS,
    ACTION_HANDOFF,
)

NLU_FALLBACK = "nlu_fallback"
OUT_OF_SCOPE = "out_of_scope"

COMMAND_INTENTS = {
    "restart": ACTION_RESTART,
    "back": ACTION_BACK,
    "session_start": ACTION_SESSION_START,
}
"""Intents that run their action before any rule is consulted."""

DEFAULT_INTENTS = (*COMMAND_INTENTS, OUT_OF_SCOPE, NLU_FALLBACK)

REQUESTED_SLOT = "requested_slot"
GOAL_SLOT = "goal"
LANGUAGE_SLOT = "language"
PREFERRED_LANGUAGE = "preferred_language"
"""In a message's metadata: that of the person's browser or app, where a conversation starts."""
ROUTE_SLOT = "route_session_to_calm"
SESSION_METADATA_SLOT = "session_started_metadata"

RESPONSE_PREFIX = "utter_"
PATTERN_PREFIX = "pattern_"

# A project with flows also has the names below, and may define any of them itself.

PATTERNS = tuple(
    PATTERN_PREFIX + name
    for name in (
        *("cancel_flow", "cannot_handle", "chitchat", "clarification", "code_change"),
        *("collect_information", "completed", "continue_interrupted", "correction"),
        *("customer_satisfaction", "human_handoff", "internal_error", "repeat_bot_messages"),
        *("restart", "search", "session_start", "skip_question", "user_silence", "validate_slot"),
        *("ask_back", "ask_what_to_change", "explain", "go_back", "left_out", "nothing_open"),
        *("offer_person", "retry", "wait"),
    )
)
PATTERN_ACTIONS = (
    *("action_cancel_flow", "action_correct_flow_slot", "action_clarify_flows"),
    *("action_trigger_search", ACTION_CHITCHAT, "action_send_text"),
    *("action_clean_stack", "action_run_slot_rejections", "action_repeat_bot_messages"),
    *("action_continue_interrupted_flow", "action_cancel_interrupted_flows"),
    *("action_reset_routing", "action_hangup", "action_handoff_metric"),
    *("action_ask_back", "action_ask_which", "action_ask_what_to_change", "action_go_back"),
    *("action_offer_person", "action_offer_resume", "action_offer_retry", "action_explain"),
    *("action_acknowledge_correction", "action_wait"),
)
PATTERN_RESPONSES = tuple(
    RESPONSE_PREFIX + name
    for name in (
        *("ask_continue_conversation", "ask_continue_interrupted_flow_confirmation"),
        *("ask_csat_score", "ask_interrupted_flow_to_continue", "ask_rephrase", "ask_still_there"),
        *("boolean_slot_rejection", "categorical_slot_rejection", "float_slot_rejection"),
        *("can_do_something_else", "cannot_handle", "closing_words", "corrected_previous_input"),
        *("clarification_options_rasa", "clarification_no_options_rasa"),
        *("csat_thank_you_satisfied", "csat_thank_you_unsatisfied"),
        *("flow_cancelled_rasa", "flow_continue_interrupted", "free_chitchat_response"),
        *("human_handoff_not_available", "inform_code_change", "inform_hangup"),
        *("internal_error_rasa", "no_knowledge_base", "no_relevant_answer_found"),
        *("skip_question_answer", "user_input_empty_error_rasa", "user_input_too_long_error_rasa"),
        *("apology", "cancelled", "stopped", "default", "cannot_skip", "left_out", "nothing_open"),
    )
)
PATTERN_INTENTS = ("session_end", "silence_timeout")
