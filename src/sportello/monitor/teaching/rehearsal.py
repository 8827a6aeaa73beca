"""Talks to the assistant without consequences, and so turns a conversation into a passing test."""

import re
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from typing import Any
from uuid import uuid4

from sportello.core.action import Action, Context
from sportello.core.domain import Domain
from sportello.core.events import Identified, UserUttered
from sportello.core.identity import Identity, subject_of
from sportello.core.jsontext import JsonObject
from sportello.core.names import ACTION_HANDOFF, LANGUAGE_SLOT, PREFERRED_LANGUAGE
from sportello.core.requests import Message
from sportello.core.slots import Slot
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
_CUSTOMER = "test-customer"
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


def customer(domain: Domain, turn: Turn | None = None) -> Identity | None:
    """A made-up person who is signed in, if the assistant has a use for one.

    Of the claims in `turn`, only choices and flags are kept, since flows branch on them.
    """
    if not (domain.identity_slots or any(f.requires_identity for f in domain.flows.values())):
        return None
    claims = {
        str(slot.claim): _specimen(slot, turn.slots.get(name) if turn else slot.initial_value)
        for name, slot in domain.identity_slots.items()
        if slot.claim != "sub" and (turn is None or name in turn.slots)
    }
    return Identity(_CUSTOMER, claims)


def _specimen(slot: Slot, value: Any) -> Any:
    if value is not None and (slot.type in ("bool", "categorical") or value == slot.initial_value):
        return value
    if slot.type == "person" or _NAME_SLOT.fullmatch(str(slot.claim)):
        return _STAND_INS["name"]
    by_type = {"bool": True, "float": 1, "list": [], "categorical": next(iter(slot.values), "")}
    specimens = _STAND_INS | by_type
    return specimens.get(slot.type, specimens.get(str(slot.claim), "specimen"))


def stand_in(turns: Sequence[Turn], domain: Domain) -> Identity | None:
    """Takes the place of whoever was signed in during these turns."""
    for turn in turns:
        named = (each.subject for each in turn.events if isinstance(each, Identified))
        if subject_of(turn.conversation_id) or any(named):
            return customer(domain, turn) or Identity(_CUSTOMER)
    return None


def user_step(text: str, turn: Turn | None, *, is_opening: bool = True) -> JsonObject:
    """With the site's language; or, to open a test, the one that the conversation had come to."""
    heard = (each for each in (turn.events if turn else ()) if isinstance(each, UserUttered))
    if site := next(heard, UserUttered()).metadata.get(LANGUAGE_SLOT):
        return {"user": text, "metadata": {LANGUAGE_SLOT: site}}
    if is_opening and turn and turn.language:
        return {"user": text, "metadata": {PREFERRED_LANGUAGE: turn.language}}
    return {"user": text}


async def as_tests(
    turns: Sequence[Turn], assistant: Assistant, identity: Identity | None = None
) -> list[list[JsonObject]]:
    """The steps of conversation tests, each seen to pass.

    Where the replay parts from the record, as after a hand-over or a reminder, a new test starts.
    A turn that cannot open one either is left out.
    """
    twin, names = rehearsing(assistant), set(_names(turns, assistant.model.domain))
    tests: list[list[JsonObject]] = []

    async def replay(conversation: str, turn: Turn, *, is_opening: bool) -> list[JsonObject]:
        said = user_step(anonymous(turn.text or "", names), turn, is_opening=is_opening)
        message = Message(said["user"], said.get("metadata", {}), identity=identity)
        replayed = await twin.handle(conversation, message)
        # A name that the assistant offers to anyone is not this visitor's.
        buttons = (each for reply in replayed.replies for each in reply.buttons)
        names.difference_update(str(each.get("title")).casefold() for each in buttons)
        return _steps(said, turn, replayed)

    conversation = None
    for turn in turns:
        if conversation and (steps := await replay(conversation, turn, is_opening=False)):
            tests[-1] += steps
            continue
        conversation = uuid4().hex
        if steps := await replay(conversation, turn, is_opening=True):
            tests.append(steps)
        else:
            conversation = None
    return tests


def _steps(said: JsonObject, recorded: Turn, replayed: Turn) -> list[JsonObject]:
    """Empty if the replay went another way. What a withheld action says cannot be expected."""
    expected = list(dict.fromkeys(_expectations(recorded)))
    met = [each for each in expected if each.fault(replayed) is None]
    if not met or (met != expected and not withheld_actions([replayed])):
        return []
    return [said, *({each.kind: each.value} for each in met)]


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
            slot = domain.slots.get(name)
            is_person = slot and (slot.type == "person" or _NAME_SLOT.fullmatch(slot.claim or ""))
            if (is_person or _NAME_SLOT.fullmatch(name)) and isinstance(value, str) and value:
                yield value.casefold()
