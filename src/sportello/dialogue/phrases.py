"""What the dialogue engine says for itself. Define the response to reword one."""

from sportello.core.phrases import Phrase
from sportello.languages import table

APOLOGY = Phrase("utter_apology")
NOT_UNDERSTOOD = Phrase("utter_default")
DID_YOU_MEAN = Phrase("utter_ask_affirmation")
PLEASE_REPHRASE = Phrase("utter_ask_rephrase")
YES, NO = Phrase("utter_button_yes"), Phrase("utter_button_no")
CANCELLED = Phrase("utter_cancelled")
SIGN_IN_REQUIRED = Phrase("utter_sign_in_required")

# The responses of CALM's patterns that say what one of ours does.
_SAME_AS = {
    "utter_flow_cancelled_rasa": "utter_stopped",
    "utter_internal_error_rasa": "utter_apology",
    "utter_skip_question_answer": "utter_cannot_skip",
    "utter_no_relevant_answer_found": "utter_no_knowledge_base",
    "utter_free_chitchat_response": "utter_cannot_handle",
    "utter_ask_continue_conversation": "utter_can_do_something_else",
    "utter_ask_continue_interrupted_flow_confirmation": "utter_ask_resume",
    "utter_ask_interrupted_flow_to_continue": "utter_clarification_options_rasa",
    "utter_clarification_no_options_rasa": "utter_ask_rephrase",
    "utter_user_input_empty_error_rasa": "utter_ask_rephrase",
    "utter_user_input_too_long_error_rasa": "utter_ask_rephrase",
    "utter_inform_hangup": "utter_closing_words",
    "utter_csat_thank_you_satisfied": "utter_all_right",
    "utter_csat_thank_you_unsatisfied": "utter_all_right",
}


def built_in(response: str) -> Phrase | None:
    name = _SAME_AS.get(response, response)
    return Phrase(name) if name in table("en", "phrases") else None
