"""Messages that state their own commands, as buttons send them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from sportello.core import commands as c
from sportello.core.events import UserUttered
from sportello.core.jsontext import JsonObject
from sportello.core.situation import Situation
from sportello.dialogue.mappings import slots_in

CANCEL_COMMANDS = frozenset({"#exit", "#annulla", "#cancel", "#abort"})
"""How a knowledge folder's users leave a rule that waits."""
BACK = "/back"

_START = re.compile(r"/StartFlow\((.*)\)", re.DOTALL)


@dataclass
class PayloadReader:
    offer: JsonObject | None
    name = "payload"

    async def read(self, situation: Situation, message: UserUttered) -> Sequence[c.Command]:
        text, question = (message.text or "").strip(), situation.question
        for option in self.offer["options"] if self.offer else ():
            names = {option.get("payload"), option.get("label", "").casefold()} - {""}
            if question and not names.isdisjoint({text, text.strip(" .!。！").casefold()}):
                return [c.SetSlot(question.field.name, option["value"], words=text)]
        if situation.task and text.lower() in CANCEL_COMMANDS:
            return [c.Cancel(words=text)]
        if text == BACK:
            return [c.GoBack(words=text)]
        if values := slots_in(text):
            return [c.SetSlot(name, value, words=text) for name, value in values.items()]
        return [c.StartTask(found[1].strip())] if (found := _START.fullmatch(text)) else []
