"""Reading a form's values back, and telling a clear yes from anything less."""

import re

from sportello.core.domain import Form
from sportello.core.events import Event, SlotSet, UserUttered
from sportello.core.jsontext import JsonObject
from sportello.core.names import REQUESTED_SLOT
from sportello.core.tracker import Tracker
from sportello.dialogue import phrases
from sportello.dialogue.notes import READ_BACK
from sportello.dialogue.scene import Scene
from sportello.dialogue.wording import shown, slot_title

CONFIRMATION = "confirmation"
"""What `requested_slot` holds while a form waits for a yes."""

_HEDGE = re.compile(
    r"\b(but|not|no|nope|don'?t|wait|except|instead|actually|change|maybe|perhaps|unless|if"
    r"|ma|però|non|aspetta|tranne|invece|anzi|cambia|forse|se)\b"
    r"|[?？\d]|但|不|别|等|改|换|可能|也许|如果|没有",
    re.IGNORECASE,
)
_HARMLESS = re.compile(r"no problem|why not|perch[eé] no|不错|没有?问题", re.IGNORECASE)
_LONGEST_YES = 60


def is_clear_yes(scene: Scene, message: UserUttered | None) -> bool:
    if message is None or message.is_external or message.intent != scene.repair.yes_intent:
        return False
    text = _HARMLESS.sub("", message.text or "")
    return (
        message.confidence >= scene.repair.confident
        and len(text) <= _LONGEST_YES
        and not _HEDGE.search(text)
    )


def read_back(scene: Scene, form: Form, values: JsonObject, tracker: Tracker) -> list[Event]:
    lines = (f"- {slot_title(scene.domain, name)}: {shown(each)}" for name, each in values.items())
    summary, buttons = "\n".join(lines), scene.yes_no_buttons()
    own = f"utter_confirm_{form.name}"
    if variations := scene.domain.responses.get(own):
        has_buttons = any(each.content.get("buttons") for each in variations)
        question = scene.respond(
            own, tracker, values=summary, buttons=None if has_buttons else buttons
        )
    else:
        question = scene.say(phrases.CONFIRM, buttons, values=summary)
    return [SlotSet(REQUESTED_SLOT, CONFIRMATION), READ_BACK.write(values), *question]
