"""What the help desk says in its own words."""

from sportello.core.phrases import Phrase

NO_ANSWER = Phrase("utter_no_answer")
NO_ANSWER_CONTACT = Phrase("utter_no_answer_contact")
NOTHING_ABOUT = Phrase("utter_nothing_about")
NOTHING_ABOUT_CONTACT = Phrase("utter_nothing_about_contact")
NOT_SURE = Phrase("utter_not_sure")
NOT_SURE_ABOUT = Phrase("utter_not_sure_about")
SHOW_MORE = Phrase("utter_show_more")
SOURCE = Phrase("utter_source")
GREETING = Phrase("utter_greet")
WELCOME = Phrase("utter_welcome")
INVITE_QUESTION = Phrase("utter_invite_question")
