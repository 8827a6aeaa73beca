"""Small bots written inline, and a way to talk to them."""

import sportello
from sportello.core.events import ActionExecuted
from tests.support.folders import write_files


def build_bot(folder, files):
    """Trains the files, with no encoder unless they bring a config of their own."""
    write_files(folder, {"config.yml": "language: en\nencoder: none\n"} | files)
    return sportello.Assistant(sportello.train(folder), folder=folder)


def actions_of(turn):
    names = (event.name for event in turn.events if isinstance(event, ActionExecuted))
    return [name for name in names if name not in {"action_listen", "action_session_start"}]


class Chat:
    def __init__(self, assistant, conversation_id="anna"):
        self.assistant, self.conversation_id = assistant, conversation_id
        self.turn = None

    async def say(self, *messages):
        """The texts that answer the last message."""
        for message in messages:
            self.turn = await self.assistant.handle(self.conversation_id, message)
        return [reply.text for reply in self.turn.replies]

    @property
    def responses(self):
        return [reply.response for reply in self.turn.replies]

    @property
    def repairs(self):
        return [step.name for step in self.turn.steps if step.kind == "repair"]
