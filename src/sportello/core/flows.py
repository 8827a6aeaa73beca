"""Flows: tasks written as steps, as in Rasa's `flows:`.

The reader flattens nested lists of steps, names every step and spells out every `next`, so
running a flow needs no more than the id of the step that it is at.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import Field

from sportello.core import conditions, names
from sportello.core.errors import Place
from sportello.core.record import Record, Translation
from sportello.core.slots import Rejection


class Branch(Record):
    condition: str | None = None
    """`None` always holds."""
    target: str | None = None
    """The id of a step of the same flow; `None` ends the flow."""
    place: Place | None = None


class BaseStep(Record):
    id: str
    next: tuple[Branch, ...] = (Branch(),)
    """The first branch that holds is taken. The last has no condition."""
    description: str | None = None
    place: Place | None = None

    def next_id(self, scope: Mapping[str, Any]) -> str | None:
        for branch in self.next:
            if branch.condition is None or conditions.holds(branch.condition, scope):
                return branch.target
        return None


class ActionStep(BaseStep):
    kind: Literal["action"] = "action"
    action: str
    """In a pattern it may hold `{{context.utter}}` and the like: see `conditions.fill`."""


class CollectStep(BaseStep):
    kind: Literal["collect"] = "collect"
    slot: str
    utter: str
    """The response that asks: `utter_ask_<slot>`, unless the step names another."""
    rejections: tuple[Rejection, ...] = ()
    ask_before_filling: bool = False
    reset_after_flow_ends: bool = True
    force_slot_filling: bool = False

    @property
    def ask_action(self) -> str:
        """The custom action that asks, in a project that declares it."""
        return f"action_ask_{self.slot}"


class SetSlotsStep(BaseStep):
    kind: Literal["set_slots"] = "set_slots"
    values: dict[str, Any]


class CallStep(BaseStep):
    kind: Literal["call"] = "call"
    flow: str
    outside: Literal["tool", "agent"] | None = None
    """Set when `flow` names an MCP tool or a sub-agent. Such a step fails when it is reached."""


class LinkStep(BaseStep):
    kind: Literal["link"] = "link"
    flow: str


class NoopStep(BaseStep):
    kind: Literal["noop"] = "noop"


FlowStep = Annotated[
    ActionStep | CollectStep | SetSlotsStep | CallStep | LinkStep | NoopStep,
    Field(discriminator="kind"),
]


class Trigger(Record):
    intent: str
    confidence_threshold: float = 0.0
    place: Place | None = None


class Flow(Record):
    id: str
    name: str | None = None
    translation: Translation = {}
    description: str = ""
    guard: str | None = None
    """The flow's `if:`. While it does not hold, only `call` and `link` start the flow."""
    requires_identity: bool = False
    """However it is started, it runs only for someone who is signed in."""
    nlu_trigger: tuple[Trigger, ...] = ()
    persisted_slots: tuple[str, ...] = ()
    always_include_in_prompt: bool = False
    run_pattern_completed: bool = True
    steps: dict[str, FlowStep] = {}
    """By id, in the order in which they are written."""
    first: str | None = None
    place: Place | None = None

    @property
    def title(self) -> str:
        """What the assistant calls the task."""
        return self.name or self.id.replace("_", " ").replace("-", " ")

    @property
    def is_pattern(self) -> bool:
        return self.id.startswith(names.PATTERN_PREFIX)

    @cached_property
    def collects(self) -> tuple[CollectStep, ...]:
        return tuple(step for step in self.steps.values() if isinstance(step, CollectStep))

    @cached_property
    def slots_to_reset(self) -> tuple[str, ...]:
        """What the flow's own steps fill, and that goes back to its initial value at the end."""
        kept = {step.slot for step in self.collects if not step.reset_after_flow_ends}
        filled = dict.fromkeys(self.filled_slots())
        return tuple(name for name in filled if name not in {*kept, *self.persisted_slots})

    def filled_slots(self) -> Iterator[str]:
        for step in self.steps.values():
            if isinstance(step, CollectStep):
                yield step.slot
            elif isinstance(step, SetSlotsStep):
                yield from step.values

    def may_start(self, scope: Mapping[str, Any]) -> bool:
        return self.guard is None or conditions.holds(self.guard, scope)
