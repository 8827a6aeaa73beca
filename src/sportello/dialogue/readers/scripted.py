"""A reader for tests, which is told what each message means."""

from collections.abc import Mapping, Sequence

from sportello.core.commands import Command, parse_command
from sportello.core.events import UserUttered
from sportello.core.situation import Situation


class ScriptedReader:
    """`ScriptedReader({"pay Ben": ["StartTask(pay)", "SetSlot(payee, Ben)"]})`.

    A message that the script lacks is left to the project's intents and the word lists.
    """

    name = "scripted"

    def __init__(self, script: Mapping[str, Sequence[Command | str]]) -> None:
        self.script = {
            text: [parse_command(each) if isinstance(each, str) else each for each in commands]
            for text, commands in script.items()
        }

    async def read(self, situation: Situation, message: UserUttered) -> Sequence[Command]:
        return self.script.get(message.text or "", ())
