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
SESSION_METADATA_SLOT = "session_started_metadata"

RESPONSE_PREFIX = "utter_"
PATTERN_PREFIX = "pattern_"
