"""`flows:`, read into flat flows in which every step has an id and says where it leads."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from sportello.core.domain import Domain
from sportello.core.errors import Problems, did_you_mean
from sportello.core.flows import (
    ActionStep,
    Branch,
    CallStep,
    CollectStep,
    Flow,
    FlowStep,
    LinkStep,
    NoopStep,
    SetSlotsStep,
    Trigger,
)
from sportello.project.codes import BAD_FLOW, BAD_STEP, UNKNOWN_TARGET, WRONG_SHAPE
from sportello.project.nodes import YamlList, YamlMap, skipping
from sportello.project.slot_entries import read_condition, read_rejections
from sportello.project.translations import read_translation

_END = "END"
_SLOT_EQUALS_TEXT = re.compile(
    r"""(?P<test>slots\.(?P<slot>[\w-]+)\s*(?:[=!]?=|is\s+not|is)\s*(?P<quote>["']))"""
    r"""(?P<value>.*?)(?P=quote)"""
)
_FLOW_KEYS = (
    *("name", "description", "if", "nlu_trigger", "persisted_slots", "requires_identity", "steps"),
    *("always_include_in_prompt", "run_pattern_completed", "translation", "file_path"),
)
_STEP_KEYS = ("id", "next", "description", "metadata")
_KEYS_BY_KIND = {
    "action": (),
    "collect": (
        *("utter", "rejections", "ask_before_filling", "reset_after_flow_ends"),
        *("force_slot_filling", "silence_timeout", "dtmf"),
    ),
    "set_slots": (),
    "call": ("mcp_server", "mapping", "exit_if"),
    "link": (),
    "noop": (),
}


def read_flows(
    sections: Iterable[YamlMap], domain: Domain, agents: Iterable[str], problems: Problems
) -> dict[str, Flow]:
    """`agents` are the project's sub-agents, which a `call` names just as it names a flow."""
    flows: dict[str, Flow] = {}
    for section in sections:
        for name in section:
            place = section.place(name)
            if name in flows:
                message = f'The flow "{name}" is already defined at {flows[name].place}.'
                problems.error(BAD_FLOW, message, place, "Rename or remove one.")
                continue
            # A faulty flow is still declared, so that its one fault is not reported at every use.
            flows[name] = Flow(id=name, place=place)
            with skipping(problems):
                flows[name] = _FlowReader(name, domain, set(agents), problems).read(section)
    return flows


class _FlowReader:
    def __init__(self, name: str, domain: Domain, agents: set[str], problems: Problems) -> None:
        self._name, self._domain, self._agents, self._problems = name, domain, agents, problems
        self._ids: dict[int, str] = {}
        """Each step's id, by the identity of its entry."""

    def read(self, section: YamlMap) -> Flow:
        entry = section.mapping(self._name)
        entry.warn_of_unknown_keys(_FLOW_KEYS, self._problems)
        if not (top := entry.mappings("steps")):
            message = f'The flow "{self._name}" has no steps.'
            raise BAD_FLOW.error(message, section.place(self._name), 'Add them under "steps:".')
        written = list(_in_order(top, is_nested=False))
        self._name_steps(step for step, _, _ in written)
        steps: dict[str, FlowStep] = {}
        for step, following, is_nested in written:
            with skipping(self._problems):
                steps[self._ids[id(step)]] = self._step(step, following, is_nested)
        return Flow(
            id=self._name,
            name=entry.text("name"),
            translation=read_translation(entry, "name", self._problems),
            description=(entry.text("description") or "").strip(),
            guard=None if entry.get("if") is None else self._condition(entry),
            requires_identity=entry.flag("requires_identity", False),
            nlu_trigger=tuple(map(_trigger, entry.mappings("nlu_trigger"))),
            persisted_slots=entry.names("persisted_slots"),
            always_include_in_prompt=entry.flag("always_include_in_prompt", False),
            run_pattern_completed=entry.flag("run_pattern_completed", True),
            steps=steps,
            # Without a first step, no check follows the paths through a flow that has holes.
            first=self._ids[id(top[0])] if len(steps) == len(self._ids) else None,
            place=section.place(self._name),
        )

    def _name_steps(self, entries: Iterable[YamlMap]) -> None:
        for position, entry in enumerate(entries):
            if id(entry) in self._ids:
                continue  # A YAML alias of an earlier step.
            name = entry.text("id") or f"{self._name}_{position}_{_what_it_does(entry)}"
            if name == _END or name in self._ids.values():
                message = f'The id "{name}" is already taken in the flow "{self._name}".'
                raise BAD_FLOW.error(message, entry.place("id"), "Give each step its own.")
            self._ids[id(entry)] = name

    def _step(self, entry: YamlMap, following: YamlMap | None, is_nested: bool) -> FlowStep:
        kind = _kind(entry)
        entry.warn_of_unknown_keys((kind, *_STEP_KEYS, *_KEYS_BY_KIND[kind]), self._problems)
        common: dict[str, Any] = {
            "id": self._ids[id(entry)],
            "description": (entry.text("description") or "").strip() or None,
            "place": entry.place(),
        }
        if kind == "link":
            if entry.get("next") not in (None, _END):
                fix = 'Remove "next:", or use "call:" to come back.'
                raise BAD_STEP.error("Nothing runs after a link.", entry.place("next"), fix)
            return LinkStep(flow=entry.name("link"), **common)
        common["next"] = self._next(entry, following, is_nested)
        match kind:
            case "action":
                return ActionStep(action=entry.name("action"), **common)
            case "collect":
                return self._collect(entry, common)
            case "set_slots":
                return SetSlotsStep(values=_values(entry), **common)
            case "call":
                return self._call(entry, common)
        return NoopStep(**common)

    def _collect(self, entry: YamlMap, common: dict[str, Any]) -> CollectStep:
        slot = entry.name("collect")
        return CollectStep(
            slot=slot,
            utter=entry.text("utter") or f"utter_ask_{slot}",
            rejections=tuple(
                each.model_copy(update={"condition": self._in_declared_case(each.condition)})
                for each in read_rejections(entry, self._problems)
            ),
            ask_before_filling=entry.flag("ask_before_filling", False),
            reset_after_flow_ends=entry.flag("reset_after_flow_ends", True),
            force_slot_filling=entry.flag("force_slot_filling", False),
            **common,
        )

    def _call(self, entry: YamlMap, common: dict[str, Any]) -> CallStep:
        name = entry.name("call")
        if "mcp_server" in entry:
            return CallStep(flow=name, outside="tool", **common)
        is_agent = "exit_if" in entry or name in self._agents
        return CallStep(flow=name, outside="agent" if is_agent else None, **common)

    def _next(
        self, entry: YamlMap, following: YamlMap | None, is_nested: bool
    ) -> tuple[Branch, ...]:
        given = entry.get("next")
        if given in (None, []):
            if following is None and is_nested:
                message = "The last step of a branch does not say what follows it."
                raise BAD_STEP.error(message, entry.place(), 'Add "next: END", or a step\'s id.')
            return (Branch(target=following and self._ids[id(following)]),)
        if not isinstance(given, YamlList) or _holds_steps(entry.mappings("next")):
            return (Branch(target=self._target(entry, "next"), place=entry.place("next")),)
        branches = [self._branch(each) for each in entry.mappings("next")]
        if [each.condition is None for each in branches] != [False] * (len(branches) - 1) + [True]:
            message = 'The conditions under "next:" must end with one "else:".'
            fix = 'Add "- else: END", or a step\'s id, as the last.'
            raise BAD_STEP.error(message, entry.place("next"), fix)
        return tuple(branches)

    def _branch(self, entry: YamlMap) -> Branch:
        if "if" not in entry:
            entry.warn_of_unknown_keys(("else",), self._problems)
            return Branch(target=self._target(entry, "else"), place=entry.place())
        entry.warn_of_unknown_keys(("if", "then"), self._problems)
        target = self._target(entry, "then")
        return Branch(condition=self._condition(entry), target=target, place=entry.place())

    def _target(self, entry: YamlMap, key: str) -> str | None:
        if isinstance(entry.get(key), YamlList) and (nested := entry.mappings(key)):
            return self._ids[id(nested[0])]
        if isinstance(entry.get(key), list | dict | None):
            raise entry.wrong(key, "a step's id, END or a list of steps")
        if (name := entry.name(key)) == _END:
            return None
        if name not in self._ids.values():
            fix = did_you_mean(name, self._ids.values(), f'Give a step "id: {name}", or write END.')
            message = f'The flow "{self._name}" has no step "{name}".'
            raise UNKNOWN_TARGET.error(message, entry.place(key), fix)
        return name

    def _condition(self, entry: YamlMap) -> str:
        return self._in_declared_case(read_condition(entry, "if", self._problems))

    def _in_declared_case(self, condition: str) -> str:
        """A categorical slot holds its value as the domain spells it; a condition may not."""

        def respelt(found: re.Match[str]) -> str:
            slot = self._domain.slots.get(found["slot"])
            spellings = {each.casefold(): each for each in slot.values} if slot else {}
            value = spellings.get(found["value"].casefold(), found["value"])
            return f"{found['test']}{value}{found['quote']}"

        return _SLOT_EQUALS_TEXT.sub(respelt, condition)


def _in_order(
    entries: list[YamlMap], *, is_nested: bool
) -> Iterator[tuple[YamlMap, YamlMap | None, bool]]:
    """Every step from the top of the page down, with the one after it in its own list."""
    for entry, following in zip(entries, [*entries[1:], None], strict=True):
        yield entry, following, is_nested
        branches = entry.mappings("next") if isinstance(entry.get("next"), YamlList) else []
        lists = [
            branch.mappings(key)
            for branch in branches
            for key in ("then", "else")
            if isinstance(branch.get(key), YamlList)
        ]
        for nested in filter(None, [branches] if _holds_steps(branches) else lists):
            yield from _in_order(nested, is_nested=True)


def _holds_steps(entries: list[YamlMap]) -> bool:
    return bool(entries) and entries[0].keys().isdisjoint(("if", "then", "else"))


def _kind(entry: YamlMap) -> str:
    kinds = [key for key in entry if key in _KEYS_BY_KIND]
    if len(kinds) > 1:
        message = f'A step does one thing, but this has both "{kinds[0]}" and "{kinds[1]}".'
        raise BAD_STEP.error(message, entry.place(kinds[1]), 'Start the second with "- ".')
    others = [key for key in entry if key not in _STEP_KEYS]
    if not kinds and (others or "next" not in entry):
        fix = f"Start it with one of {', '.join(_KEYS_BY_KIND)}."
        fix = did_you_mean(others[0], _KEYS_BY_KIND, fix) if others else fix
        raise BAD_STEP.error("The step does not say what it does.", entry.place(), fix)
    return kinds[0] if kinds else "noop"  # The first releases of CALM had no word for it.


def _what_it_does(entry: YamlMap) -> str:
    """The end of the id that Rasa makes up for a step."""
    kind = next((key for key in entry if key in _KEYS_BY_KIND), "noop")
    if kind == "action":
        return str(entry[kind])
    return kind if kind in ("noop", "set_slots") else f"{kind}_{entry[kind]}"


def _values(entry: YamlMap) -> dict[str, Any]:
    is_mapping = isinstance(entry["set_slots"], YamlMap)
    items = [entry.mapping("set_slots")] if is_mapping else entry.mappings("set_slots")
    return {name: item.value(name) for item in items for name in item}


def _trigger(entry: YamlMap) -> Trigger:
    if not isinstance(entry.get("intent"), YamlMap):
        return Trigger(intent=entry.name("intent"), place=entry.place())
    intent = entry.mapping("intent")
    if not 0 <= (threshold := intent.number("confidence_threshold", 0)) <= 1:
        place = intent.place("confidence_threshold")
        raise WRONG_SHAPE.error("A confidence lies between 0 and 1.", place)
    return Trigger(intent=intent.name("name"), confidence_threshold=threshold, place=entry.place())
