"""What is said in place of a blocked message or answer."""

from sportello.core.phrases import Phrase

REFUSED = Phrase("utter_guard_refused")
TOO_LONG = Phrase("utter_guard_message_length")
PERSONAL = Phrase("utter_guard_personal_data")
OFFENSIVE = Phrase("utter_guard_offensive_input")
WITHHELD = Phrase("utter_guard_answer_withheld")
UNCHECKED = Phrase("utter_guard_error")
