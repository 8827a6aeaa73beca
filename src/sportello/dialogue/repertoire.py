"""What one model can do: its tasks as a reader sees them, and what each intent is for."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property
from typing import NamedTuple

from sportello.core import events as ev
from sportello.core.decision import Decision, DecisionSlot
from sportello.core.domain import Form
from sportello.core.flows import CallStep, CollectStep, Flow
from sportello.core.names import ACTION_LISTEN, COMMAND_INTENTS, NLU_FALLBACK, PATTERN_PREFIX
from sportello.core.situation import Field, Option, Task, ValueKind
from sportello.core.slots import Slot
from sportello.core.tracker import Tracker
from sportello.dialogue.ensemble import Ensemble
from sportello.dialogue.mappings import slots_in
from sportello.dialogue.patterns import default_patterns, refill_pattern
from sportello.dialogue.policies.rule_book import RuleEntry
from sportello.dialogue.policies.rules import RulePolicy
from sportello.dialogue.settings import RepairSettings
from sportello.dialogue.wording import expression, readable, slot_title

_LOOK_AHEAD = 5
_KINDS: dict[str | None, ValueKind] = {
    **{kind: kind for kind in ("bool", "date", "time", "money", "person", "email", "phone")},
    **{"categorical": "choice", "float": "number"},
}
_ENTITY_KINDS: dict[str | None, ValueKind] = {
    "amount-of-money": "money",
    "number": "number",
    "time": "date",
    "email": "email",
    "phone-number": "phone",
}


class Purpose(NamedTuple):
    action: str
    """The first thing that the project does about the intent."""
    task: str | None = None
    """The form or flow that it starts, if it does."""
    threshold: float = 0.0


class Repertoire:
    def __init__(self, ensemble: Ensemble, repair: RepairSettings, language: str = "") -> None:
        self.ensemble, self.repair = ensemble, repair
        self.domain = domain = ensemble.domain.in_language(language)
        self.has_stack = bool(repair.enabled or domain.flows or domain.decisions)
        """If not, this is a Rasa project whose policies alone decide."""
        self.as_in_calm = bool(domain.flows) and not repair.enabled
        # Asked several times a turn, and the same for as long as the model is.
        self.collects = cache(self._collects)
        self.examples: dict[str, list[str]] = {}
        """Ways to ask for each task, for the learned reader."""
        # A Rasa project's responses go on saying "2.0", as its tests may expect.
        kinds = {"date", "time", "money", *(["float"] if domain.flows and repair.enabled else [])}
        self.spoken_slots = [
            name for name, slot in domain.slots.items() if slot.type in kinds or slot.labels
        ]
        self._purposes: dict[str | None, Purpose | None] = {None: None, NLU_FALLBACK: None}
        self._editions = {language: self}

    def in_language(self, language: str) -> "Repertoire":
        """The same, with the names and titles that the project has translated."""
        key = language if language in self.ensemble.domain.title_languages else ""
        if key not in self._editions:
            edition = self._editions[key] = Repertoire(self.ensemble, self.repair, key)
            edition._editions, edition.examples = self._editions, self.examples
        return self._editions[key]

    @cached_property
    def flows(self) -> dict[str, Flow]:
        refills = (refill_pattern(each) for each in self.domain.slots.values() if each.validation)
        built_in = default_patterns(as_in_calm=self.as_in_calm) | {e.id: e for e in refills}
        return built_in | self.domain.flows

    @cached_property
    def tasks(self) -> dict[str, Task]:
        """With every slot that each may ask for, and no values."""
        domain = self.domain
        found = [
            *(self._of_form(each) for each in domain.forms.values() if not each.is_custom_action),
            *(self._of_rule(each) for each in domain.decisions.values()),
            *(self.of_flow(each) for each in domain.flows.values() if not each.is_pattern),
        ]
        return {task.name: task for task in found}

    @cached_property
    def at_start(self) -> dict[str, Task]:
        """The tasks that a message may ask for, without the slots that must be asked first."""
        found = {}
        for name, task in self.tasks.items():
            if name in self.domain.flows or self.opening_intents[name]:
                closed, examples = self.closed_slots(name), tuple(self.examples.get(name, ()))
                fields = tuple(each for each in task.fields if each.name not in closed)
                found[name] = Task(name, task.title, task.description, fields, examples)
        return found

    def closed_slots(self, task: str) -> set[str]:
        """Those that no message fills until they are asked."""
        steps = self.collects(task) if task in self.flows else {}
        return {name for name, step in steps.items() if step.ask_before_filling} | {
            name for name in steps if self.is_controlled(name, task)
        }

    def read_backs(self, task: str) -> set[str]:
        """In a flow, each yes or no that must be asked."""
        steps = self._steps(task, set()) if task in self.flows else ()
        asked = (e for e in steps if isinstance(e, CollectStep) and e.ask_before_filling)
        return {each.slot for each in asked if self.flow_field(each).kind == "bool"}

    def is_controlled(self, name: str, flow: str) -> bool:
        """Only actions and buttons fill it."""
        if (slot := self.domain.slots.get(name)) is None:
            return False
        if slot.from_llm:
            allowed = slot.from_llm.active_flows
            return bool(allowed) and not {each.id for each in self.called(flow)} & set(allowed)
        return all(each.type == "custom" for each in slot.mappings)

    def _collects(self, flow: str) -> dict[str, CollectStep]:
        """Those of the flows that it calls too, in the order in which they are written."""
        steps = (each for each in self._steps(flow, set()) if isinstance(each, CollectStep))
        found: dict[str, CollectStep] = {}
        for step in steps:
            found.setdefault(step.slot, step)
        return found

    def called(self, flow: str) -> list[Flow]:
        """It, and every flow that it may call."""
        seen: set[str] = set()
        list(self._steps(flow, seen))
        return [self.flows[name] for name in sorted(seen)]

    def slots_to_reset(self, flow: str) -> list[str]:
        kept = self.flows[flow].persisted_slots
        return [n for each in self.called(flow) for n in each.slots_to_reset if n not in kept]

    def purpose(self, intent: str | None) -> Purpose | None:
        if intent not in self._purposes:
            self._purposes[intent] = self._triggers.get(str(intent)) or self._find_purpose(intent)
        return self._purposes[intent]

    def pattern_for(self, intent: str | None) -> str | None:
        """The project's own pattern for `/restart`, `/session_start` or an `nlu_trigger`."""
        return self._pattern_triggers.get(intent)

    @cached_property
    def opening_intents(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {name: [] for name in self.tasks}
        for intent in dict.fromkeys((*self.domain.intents, *self._triggers)):
            if (purpose := self.purpose(intent)) and (
                task := purpose.task or purpose.action
            ) in found:
                found[task].append(intent)
        return found

    def has_own_rule(self, form: str, intent: str | None) -> bool:
        """A rule or story was written for this very interruption of this form."""
        return any(each.pattern[-1].loop == form for each in self._entries.get(intent, ()))

    def field(self, name: str, description: str | None = None, *, is_bool: bool = False) -> Field:
        slot = self.domain.slots.get(name) or Slot(name=name)
        choices = (slot.check and slot.check.choices) or slot.values
        return Field(
            name,
            "bool" if is_bool and slot.type in {"text", "any"} else _kind(slot),
            description or slot.description or "",
            slot_title(self.domain, name),
            options=tuple(
                Option(slot.labels.get(each, each), each, is_shown=False)
                for each in choices
                if each != "__other__"
            ),
            is_optional=slot.optional,
        )

    def flow_field(self, step: CollectStep) -> Field:
        """A slot of text that the flow branches on, as `if: slots.sure` does, is a yes or a no."""
        tests = {f"slots.{step.slot}", f"not slots.{step.slot}"}
        is_bool = any((each.condition or "").strip() in tests for each in step.next)
        # There the test is of whether an entity was found.
        mappings = self.domain.slots[step.slot].mappings if step.slot in self.domain.slots else ()
        takes_entities = any(each.type == "from_entity" for each in mappings)
        field = self.field(step.slot, step.description, is_bool=is_bool and not takes_entities)
        options = tuple(self._buttons(step)) if field.kind == "text" and not field.options else ()
        return replace(field, options=options) if len(options) > 1 else field

    def _buttons(self, step: CollectStep) -> Iterator[Option]:
        """They can be named before the question is asked, and after."""
        for variation in self.domain.responses.get(step.utter, ())[:1]:
            for each in variation.content.get("buttons") or ():
                title, payload = str(each.get("title")), str(each.get("payload"))
                value = (slots_in(payload) or {}).get(step.slot)
                if value and "{" not in title + payload:
                    yield Option(title, value, is_shown=False)

    def of_flow(self, flow: Flow) -> Task:
        fields = tuple(map(self.flow_field, self.collects(flow.id).values()))
        return Task(flow.id, flow.title, flow.description, fields)

    def _of_form(self, form: Form) -> Task:
        fields = tuple(map(self.field, form.required_slots))
        return Task(form.name, form.title or readable(form.name), "", fields)

    def _of_rule(self, rule: Decision) -> Task:
        def field(slot: DecisionSlot) -> Field:
            kinds: dict[str, ValueKind] = {"number": "number", "boolean": "bool"}
            cases = rule.cases if slot is rule.deciding_slot and slot.type == "string" else ()
            options = tuple(Option(each, each, is_shown=False) for each in cases)
            kind = kinds.get(slot.type, "text")
            return Field(slot.name, kind, title=readable(slot.name).lower(), options=options)

        title = readable(rule.intent or rule.name)
        return Task(rule.name, title, "", tuple(map(field, rule.slots)))

    def _steps(self, flow: str, seen: set[str]) -> Iterator[object]:
        seen.add(flow)
        for step in self.flows[flow].steps.values():
            yield step
            if isinstance(step, CallStep) and step.flow in self.flows and step.flow not in seen:
                yield from self._steps(step.flow, seen)

    @cached_property
    def _triggers(self) -> dict[str, Purpose]:
        """An intent with a flow's name starts it too: that is how Review teaches a flow."""
        flows = [each for each in self.domain.flows.values() if not each.is_pattern]
        return {each.id: Purpose(each.id, each.id) for each in flows} | {
            trigger.intent: Purpose(each.id, each.id, trigger.confidence_threshold)
            for each in reversed(flows)
            for trigger in each.nlu_trigger
        }

    @cached_property
    def _pattern_triggers(self) -> dict[str | None, str]:
        found: dict[str | None, str] = {}
        for flow in (each for each in self.domain.flows.values() if each.is_pattern):
            name = flow.id.removeprefix(PATTERN_PREFIX)
            intents = [each.intent for each in flow.nlu_trigger] + [name] * (
                name in COMMAND_INTENTS
            )
            found |= dict.fromkeys(intents, name)
        return found

    @cached_property
    def _entries(self) -> dict[str | None, list[RuleEntry]]:
        """What rules, and stories within forms, do right after a message, by its intent."""
        found: dict[str | None, list[RuleEntry]] = {}
        for voter in self.ensemble.voters:
            if isinstance(voter.policy, RulePolicy):
                book = voter.policy.book
                for entry in (*book.rules.entries, *book.inside_loops.entries):
                    last = entry.pattern[-1]
                    if last.action == ACTION_LISTEN and entry.action != last.loop:
                        found.setdefault(last.intent, []).append(entry)
        return found

    def _find_purpose(self, intent: str | None) -> Purpose | None:
        """What follows it at the start of a conversation, or else in a rule with conditions."""
        message = ev.UserUttered(parse_data={"intent": {"name": intent, "confidence": 1.0}})
        tracker, actions = Tracker("", [ev.ActionExecuted(ACTION_LISTEN), message]), list[str]()
        for _ in range(_LOOK_AHEAD):
            choice = self.ensemble.decide(tracker).choice
            is_end = choice.is_fallback or choice.action == ACTION_LISTEN
            if is_end or (choice.is_guess and not actions):
                break
            actions.append(choice.action)
            tracker.add(ev.ActionExecuted(choice.action, hide_rule_turn=choice.hide_rule_turn))
        rules = (each for each in self._entries.get(intent, ()) if len(each.pattern) == 1)
        actions = actions or [each.action for each in rules if not each.names_loop]
        form = next((each for each in actions if each in self.domain.forms), None)
        return Purpose(actions[0], form) if actions else None


def is_persons_name(slot: Slot) -> bool:
    """Such a slot may take any text, but a question or a number is not meant for it."""
    names = (readable(slot.name), slot.title or "")
    return slot.type == "person" or any(map(expression("<persons_name>").fullmatch, names))


def _kind(slot: Slot) -> ValueKind:
    check = slot.check
    if check and check.choices:
        return "choice"
    kinds = (_ENTITY_KINDS.get(each.entity) for each in slot.mappings)
    if kind := _KINDS.get(slot.type) or next(filter(None, kinds), None):
        return kind
    if check and (check.min is not None or check.max is not None):
        return "number"
    return "person" if is_persons_name(slot) else "text"
