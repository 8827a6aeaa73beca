"""Talks to the assistant without consequences, and so turns a conversation into a passing test."""

import re
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from uuid import uuid4

from sportello.core.action import Action, Context
from sportello.core.domain import Domain
from sportello.core.jsontext import JsonObject
from sportello.core.names import ACTION_HANDOFF
from sportello.core.turn import Turn
from sportello.guards.identifiers import find_identifiers
from sportello.runtime.assistant import Assistant
from sportello.runtime.calls import PLUMBING
from sportello.runtime.evaluation.expectations import Expectation, flows_in
from sportello.store.memory import MemoryStore

_WITHHELD = "withheld"
_PHONE_REGIONS = ("US", "GB", "IT", "CN")
_STAND_INS = {
    "email": "visitor@example.com",
    "phone": "+1 202 555 0123",
    "iban": "GB82WEST12345698765432",
    "card": "4111111111111111",
    "codice_fiscale": "RSSMRA80A01H501U",
    "resident_id": "11010519491231002X",
    "name": "Jane Doe",
}
"""Each is the usual specimen of its kind, and so passes the checks that the real value did."""
_NAME_SLOT = re.compile(r"((first|last|full|sur|user|customer|patient|guest|your)_?)?name", re.I)


def rehearsing(assistant: Assistant, *, runs_actions: bool = False) -> Assistant:
    """A twin that stores nothing and tells nobody of a hand-over. It needs no closing.

    The project's actions may pay or file something, so they are only noted; validators and a
    test's stubs still run.
    """
    twin, real = copy(assistant), assistant._engine
    twin.store, twin.listeners, twin._engine = MemoryStore(), [], copy(real)
    harmless = {ACTION_HANDOFF: replace(real.handover, webhook=None).actions[ACTION_HANDOFF]}
    if not runs_actions:
        harmless |= real.desk.actions((), real.guards.check_output)

    def find_action(name: str) -> tuple[Action, bool]:
        action, is_projects = real.find_action(name)
        if not is_projects:
            return harmless.get(name, action), False
        may_run = runs_actions or name.startswith(PLUMBING) or name in real._registry.stubs
        return action if may_run else _withhold, True

    twin._engine.find_action = find_action  # type: ignore[method-assign]
    return twin


async def _withhold(context: Context) -> None:
    context.turn.note("limit", _WITHHELD, action=context.action_name)


def withheld_actions(turns: Iterable[Turn]) -> list[str]:
    steps = (step for turn in turns for step in turn.steps if step.kind == "limit")
    return [step.detail["action"] for step in steps if step.name == _WITHHELD]


def anonymous(text: str, names: Iterable[str] = ()) -> str:
    for found in sorted(find_identifiers(text, _PHONE_REGIONS), key=lambda each: -each.start):
        text = text[: found.start] + _STAND_INS[found.kind] + text[found.end :]
    if written := "|".join(map(re.escape, sorted(names, key=len, reverse=True))):
        whole_name = rf"(?<![a-z])(?:{written})(?![a-z])"
        text = re.sub(whole_name, _STAND_INS["name"], text, flags=re.I)
    return text


async def as_tests(turns: Sequence[Turn], assistant: Assistant) -> list[list[JsonObject]]:
    """The steps of conversation tests, each seen to pass.

    Where the replay parts from the record, as after a hand-over or a reminder, a new test starts.
    A turn that cannot open one either is left out.
    """
    twin, names = rehearsing(assistant), set(_names(turns, assistant.model.domain))
    tests: list[list[JsonObject]] = []

    async def replay(conversation: str, turn: Turn) -> list[JsonObject]:
        text = anonymous(turn.text or "", names)
        replayed = await twin.handle(conversation, text)
        # A name that the assistant offers to anyone is not this visitor's.
        buttons = (each for reply in replayed.replies for each in reply.buttons)
        names.difference_update(str(each.get("title")).casefold() for each in buttons)
        return _steps(text, turn, replayed)

    conversation = None
    for turn in turns:
        if conversation and (steps := await replay(conversation, turn)):
            tests[-1] += steps
            continue
        conversation = uuid4().hex
        if steps := await replay(conversation, turn):
            tests.append(steps)
        else:
            conversation = None
    return tests


def _steps(text: str, recorded: Turn, replayed: Turn) -> list[JsonObject]:
    """Empty if the replay went another way. What a withheld action says cannot be expected."""
    expected = list(dict.fromkeys(_expectations(recorded)))
    met = [each for each in expected if each.fault(replayed) is None]
    if not met or (met != expected and not withheld_actions([replayed])):
        return []
    return [{"user": text}, *({each.kind: each.value} for each in met)]


def _expectations(turn: Turn) -> list[Expectation]:
    called = {step.name for step in turn.steps if step.kind == "call"}
    found = [
        *(("response", reply.response) for reply in turn.replies),
        *(("source", source.id) for source in turn.sources or () if source.cited),
        *(("action", call.name) for call in turn.tools if call.name in called),
        *(("flow", name) for name in flows_in(turn)),
        ("form", None if turn.active_loop in flows_in(turn) else turn.active_loop),
    ]
    named = [Expectation(kind, name) for kind, name in found if name]
    return named or [Expectation("intent", turn.intent)]


def _names(turns: Iterable[Turn], domain: Domain) -> Iterator[str]:
    """People's names are known by the slots that they filled."""
    for turn in turns:
        filled = {s.name: s.detail.get("value") for s in turn.steps if s.kind == "slot"}
        for name, value in (*filled.items(), *turn.slots.items()):
            is_person = name in domain.slots and domain.slots[name].type == "person"
            if (is_person or _NAME_SLOT.fullmatch(name)) and isinstance(value, str) and value:
                yield value.casefold()
