"""The checks of Rasa's `test_cases:`, each a search of what happened in a turn."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import regex

from sportello.core.errors import Place, did_you_mean
from sportello.core.events import ActionExecuted, BotUttered, SlotSet
from sportello.core.names import ACTION_LISTEN
from sportello.core.turn import Turn
from sportello.project.nodes import YamlMap
from sportello.project.slot_entries import check_pattern
from sportello.runtime.evaluation.codes import BAD_CONVERSATION
from sportello.runtime.evaluation.expectations import shown

_ANY = object()
_NEEDS_A_JUDGE = ("generative_response_is_relevant", "generative_response_is_grounded")
_ENGINES_NOTES = "sportello."
_CLARIFICATION = "pattern_clarification"


@dataclass(frozen=True)
class Fact:
    """A `reply`, `slot` or `action`, or what became of a flow: `started`, `completed`..."""

    kind: str
    name: str | None
    detail: Any = None

    def __str__(self) -> str:
        if self.kind == "reply":
            titles = [each.get("title") for each in self.detail.buttons]
            parts = (self.name, shown(self.detail.text), titles and shown(titles))
            return " ".join(part for part in parts if part)
        if self.kind == "slot":
            return f"{self.name} = {shown(self.detail)}"
        options = self.name == _CLARIFICATION and self.detail.get("context", {}).get("names")
        return f"{self.name} of {shown(options)}" if options else str(self.name)


@dataclass(frozen=True)
class Assertion:
    wanted: str
    place: Place
    kind: str
    matches: Callable[[Fact], bool]
    is_negated: bool = False
    after: "Assertion | None" = field(default=None, repr=False)
    """With `assertion_order_enabled`, the one whose fact must come first."""

    def __str__(self) -> str:
        return f"{self.wanted}, after {self.after.wanted}" if self.after else self.wanted

    def fault(self, turn: Turn) -> str | None:
        facts = facts_of(turn)
        seen = [each for each in facts if each.kind == self.kind]
        if not self.is_negated:
            is_met = self._position(facts) is not None
            return None if is_met else ", ".join(map(str, seen)) or "none"
        if self.kind == "slot":  # As in Rasa, only the value that a slot is left with counts.
            seen = list({each.name: each for each in seen}.values())
        return ", ".join(map(str, filter(self.matches, seen))) or None

    def _position(self, facts: list[Fact]) -> int | None:
        start = (self.after and self.after._position(facts)) or 0
        rest = enumerate(facts[start:], start)
        return next(
            (at for at, each in rest if each.kind == self.kind and self.matches(each)), None
        )


@dataclass(frozen=True)
class Unjudged:
    name: str
    place: Place
    reason: str

    def __str__(self) -> str:
        return self.name

    def fault(self, turn: Turn) -> str:
        return f"that it cannot be judged: {self.reason}"


def facts_of(turn: Turn) -> list[Fact]:
    """In the order in which they happened."""
    failed = {step.name for step in turn.failures}
    timed: list[tuple[float, Fact]] = []
    at = 0.0
    for event in turn.events:
        at = max(at, (event.timestamp - turn.received_at) * 1000)
        if isinstance(event, BotUttered):
            timed.append((at, Fact("reply", event.response, event)))
        elif isinstance(event, SlotSet) and not event.name.startswith(_ENGINES_NOTES):
            timed.append((at, Fact("slot", event.name, event.value)))
        elif isinstance(event, ActionExecuted) and event.name not in {ACTION_LISTEN, *failed}:
            timed.append((at, Fact("action", event.name)))
    latest: dict[str, str | None] = {}
    for step in (each for each in turn.steps if each.kind == "flow"):
        # A flow that has ended stands at no step, and Rasa's tests name the last that it did.
        latest[step.name] = step.detail.get("step") or latest.get(step.name)
        detail = step.detail | {"step": latest[step.name]}
        timed.append((step.started_ms, Fact(step.detail["status"], step.name, detail)))
    return [fact for _, fact in sorted(timed, key=lambda each: each[0])]


def read_step(step: YamlMap, key: str) -> Iterator[Assertion]:
    """`bot:`, `utter:`, `slot_was_set:` or `slot_was_not_set:`, as a step of its own."""
    place = step.place(key)
    if key == "bot":
        text = step.name(key)
        yield Assertion(
            f"the reply {shown(text)}",
            place,
            "reply",
            lambda f: (f.detail.text or "").strip() == text,
        )
    elif key == "utter":
        name = step.name(key)
        yield Assertion(name, place, "reply", lambda fact: _is_response(fact, name))
    else:
        given = step[key]
        if not given:
            raise step.wrong(key, "a slot's name, or a list of them")
        for item in given if isinstance(given, list) else [given]:
            slots = (
                {name: item.value(name) for name in item}
                if isinstance(item, YamlMap)
                else {str(item): _ANY}
            )
            yield from (_slot(key, name, value, place) for name, value in slots.items())


def read_assertion(entry: YamlMap, key: str) -> Iterator[Assertion | Unjudged]:
    place = entry.place(key)
    match key:
        case "flow_started":
            for flows in _alternatives(entry, key):
                yield _flow("started", flows, None, place)
        case "flow_completed" | "flow_cancelled":
            status = key.removeprefix("flow_")
            if isinstance(entry[key], YamlMap) and "flow_ids" not in entry[key]:
                flow = _strict(entry.mapping(key), "flow_id", "flow_step_id")
                yield _flow(status, (flow.name("flow_id"),), flow.text("flow_step_id"), place)
            else:
                yield from (
                    _flow(status, flows, None, place) for flows in _alternatives(entry, key)
                )
        case "pattern_clarification_contains":
            yield from (_clarification(flows, place) for flows in _alternatives(entry, key))
        case "action_executed":
            name = entry.name(key)
            yield Assertion(f"the action {name}", place, "action", lambda fact: fact.name == name)
        case "slot_was_set" | "slot_was_not_set":
            if not (slots := entry.mappings(key)):
                raise entry.wrong(key, 'a list of "name:" and "value:"')
            for slot in slots:
                value = _strict(slot, "name", "value").value("value") if "value" in slot else _ANY
                yield _slot(key, _strict(slot, "name", "value").name("name"), value, slot.place())
        case "bot_uttered" | "bot_did_not_utter":
            yield from _replies(entry, key)
        case _ if key in _NEEDS_A_JUDGE:
            reason = 'it needs a language model as its judge. Use "bot_uttered" with "text_matches"'
            yield Unjudged(key, place, reason)
        case _:
            yield Unjudged(key, place, did_you_mean(key, _ASSERTIONS, "it is not known"))


_ASSERTIONS = (
    *("flow_started", "flow_completed", "flow_cancelled", "pattern_clarification_contains"),
    *("action_executed", "slot_was_set", "slot_was_not_set", "bot_uttered", "bot_did_not_utter"),
)


def _strict(entry: YamlMap, *known: str) -> YamlMap:
    """A misspelt key would be a check that is never made."""
    for key in entry.keys() - set(known):
        fix = did_you_mean(key, known, f"Use {', '.join(known)}.")
        raise BAD_CONVERSATION.error(f'"{key}" cannot be checked here.', entry.place(key), fix)
    return entry


def _alternatives(entry: YamlMap, key: str) -> list[tuple[str, ...]]:
    """Of each tuple, one flow must be found."""
    operator = "all"
    if isinstance(entry[key], YamlMap):
        entry, key = _strict(entry.mapping(key), "operator", "flow_ids"), "flow_ids"
        if (operator := (entry.text("operator") or operator).lower()) not in ("all", "any"):
            raise entry.wrong("operator", '"all" or "any"')
    flows = entry.names(key) or (entry.name(key),)
    return [flows] if operator == "any" else [(each,) for each in flows]


def _flow(status: str, flows: tuple[str, ...], step: str | None, place: Place) -> Assertion:
    def matches(fact: Fact) -> bool:
        return fact.name in flows and step in (None, fact.detail.get("step"))

    wanted = f"{' or '.join(flows)} to be {status}" + (f" at {step}" if step else "")
    return Assertion(wanted, place, status, matches)


def _clarification(flows: tuple[str, ...], place: Place) -> Assertion:
    """A flow may be given by its name or by its id."""

    def matches(fact: Fact) -> bool:
        context = fact.detail.get("context", {}) if fact.name == _CLARIFICATION else {}
        return not {*context.get("names", ()), *context.get("ids", ())}.isdisjoint(flows)

    return Assertion(f"a choice that offers {' or '.join(flows)}", place, "started", matches)


def _slot(key: str, name: str, value: Any, place: Place) -> Assertion:
    def matches(fact: Fact) -> bool:
        return fact.name == name and _is_value(value, fact.detail)

    is_negated = key == "slot_was_not_set"
    wanted = f"{name} {'not ' * is_negated}to be set" + (
        "" if value is _ANY else f" to {shown(value)}"
    )
    return Assertion(wanted, place, "slot", matches, is_negated)


def _is_value(wanted: Any, found: Any) -> bool:
    """Exact, except that a number may be written as text."""
    if wanted is _ANY:
        return found is not None
    if {type(wanted), type(found)} in ({str, int}, {str, float}):
        try:
            return float(wanted) == float(found)
        except ValueError:
            return False
    return bool(wanted == found) and isinstance(wanted, bool) == isinstance(found, bool)


def _is_response(fact: Fact, name: str) -> bool:
    return name in (fact.name, (fact.name or "").partition("/")[0])


def _replies(entry: YamlMap, key: str) -> Iterator[Assertion]:
    reply = _strict(entry.mapping(key), "utter_name", "text_matches", "buttons")
    tests: dict[str, Callable[[Fact], bool]] = {}
    if name := reply.text("utter_name"):
        tests[name] = lambda fact: _is_response(fact, name)
    if text := reply.text("text_matches"):
        pattern = regex.compile(check_pattern(text, reply.place("text_matches")))
        tests[f"reply like /{text}/"] = lambda fact: bool(pattern.search(fact.detail.text or ""))
    if buttons := [_strict(each, "title", "payload") for each in reply.mappings("buttons")]:
        wanted = [{part: each.text(part) for part in each} for each in buttons]
        tests[f"buttons {shown(wanted)}"] = lambda fact: _has_buttons(fact.detail, wanted)
    if not tests:
        raise entry.wrong(key, 'one or more of "utter_name", "text_matches" and "buttons"')
    is_negated = key == "bot_did_not_utter"
    for about, matches in tests.items():
        yield Assertion("no " * is_negated + about, entry.place(key), "reply", matches, is_negated)


def _has_buttons(reply: BotUttered, wanted: list[dict[str, str | None]]) -> bool:
    return len(reply.buttons) == len(wanted) and all(
        str(button.get(part)) == text
        for button, parts in zip(reply.buttons, wanted, strict=True)
        for part, text in parts.items()
    )
