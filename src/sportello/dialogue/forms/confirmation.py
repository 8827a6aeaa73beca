"""Reading a form's values back, for the person to confirm."""

from sportello.core.domain import Form
from sportello.core.events import Event, SlotSet
from sportello.core.jsontext import JsonObject
from sportello.core.names import REQUESTED_SLOT
from sportello.core.phrases import base_language
from sportello.core.tracker import Tracker
from sportello.dialogue import phrases
from sportello.dialogue.notes import READ_BACK
from sportello.dialogue.scene import Scene
from sportello.dialogue.wording import shown, slot_title

CONFIRMATION = "confirmation"
"""What `requested_slot` holds while a form waits for a yes."""


def read_back(scene: Scene, form: Form, values: JsonObject, tracker: Tracker) -> list[Event]:
    colon = "：" if base_language(scene.language) == "zh" else ": "
    lines = (f"- {slot_title(scene.domain, n)}{colon}{shown(each)}" for n, each in values.items())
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
