"""Messages that state their own commands, as buttons send them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from sportello.core import commands as c
from sportello.core.events import UserUttered
from sportello.core.jsontext import JsonObject
from sportello.core.situation import Situation

CANCEL_COMMANDS = frozenset({"#exit", "#annulla", "#cancel", "#abort"})
"""How a knowledge folder's users leave a rule that waits."""
BACK = "/back"

_PAYLOAD = re.compile(r"/(SetSlots|StartFlow)\((.*)\)", re.DOTALL)
_PAIR = re.compile(r"""\s*([^\s=,]+)\s*=\s*("[^"]*"|'[^']*'|[^,]*)\s*(?:,|$)""")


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
        found = _PAYLOAD.fullmatch(text)
        return [c.StartTask(found[2].strip())] if found and found[1] == "StartFlow" else []


def slots_in(text: str) -> JsonObject | None:
    """The values of `/SetSlots(size=large, hot=true)`."""
    found = _PAYLOAD.fullmatch(text.strip())
    if found is None or found[1] != "SetSlots":
        return None
    return {name: c.written_value(value.strip()) for name, value in _PAIR.findall(found[2])}
