"""Runs conversations and questions through the assistant: real understanding, real actions."""

from collections.abc import Iterable
from dataclasses import dataclass
from uuid import uuid4

from sportello.core.commands import command_from_json
from sportello.core.errors import Place
from sportello.core.events import SlotSet
from sportello.core.requests import AppendEvents, Message, Request
from sportello.core.turn import Turn
from sportello.runtime.assistant import Assistant
from sportello.runtime.evaluation.expectations import Conversation, Exchange
from sportello.runtime.evaluation.setups import Setup, clock_at


@dataclass(frozen=True)
class Fault:
    place: Place | None
    expected: str
    found: str


@dataclass(frozen=True)
class PlayedExchange:
    exchange: Exchange
    turn: Turn
    faults: list[Fault]

    @property
    def meaning(self) -> str:
        """The commands that the message was read as, or else its intent."""
        reads = (step.detail["commands"] for step in self.turn.steps if step.kind == "read")
        commands = [str(command_from_json(each)) for found in reads for each in found]
        return ", ".join(commands) or self.turn.intent or ""


@dataclass(frozen=True)
class PlayedConversation:
    conversation: Conversation
    exchanges: list[PlayedExchange]

    @property
    def faults(self) -> list[Fault]:
        return self.exchanges[-1].faults


async def play_all(
    conversations: Iterable[Conversation], assistant: Assistant, *, fail_fast: bool = False
) -> list[PlayedConversation]:
    played = []
    for conversation in conversations:
        assistant.stub_actions(conversation.setup.stubs)
        with clock_at(conversation.setup.now):
            played.append(await _play(conversation, assistant))
        if fail_fast and played[-1].faults:
            break
    return played


async def _play(conversation: Conversation, assistant: Assistant) -> PlayedConversation:
    """Stops at the first turn that goes wrong, since later ones answer questions never asked."""
    conversation_id = f"test-{uuid4().hex}"
    played = []
    for exchange in conversation.exchanges:
        turn = await assistant.handle(conversation_id, _request(exchange, conversation.setup))
        faults = [
            Fault(expectation.place, str(expectation), found)
            for expectation in exchange.expectations
            if (found := expectation.fault(turn)) is not None
        ]
        played.append(PlayedExchange(exchange, turn, faults))
        if faults:
            break
    return PlayedConversation(conversation, played)


def _request(exchange: Exchange, setup: Setup) -> Request:
    if exchange.text is None:
        return AppendEvents([SlotSet(name, value) for name, value in setup.slots.items()])
    return Message(
        exchange.text, exchange.metadata, identity=setup.identity, commands=exchange.commands
    )
