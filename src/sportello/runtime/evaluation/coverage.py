"""Which steps of the project's flows the tests reached."""

from collections.abc import Iterable
from dataclasses import dataclass

from sportello.core.domain import Domain
from sportello.core.flows import Flow, FlowStep
from sportello.core.jsontext import JsonObject
from sportello.runtime.evaluation.conversations import PlayedConversation


@dataclass(frozen=True)
class Coverage:
    total: int
    missed: list[tuple[Flow, FlowStep]]

    @classmethod
    def of(cls, domain: Domain, played: Iterable[PlayedConversation]) -> "Coverage":
        turns = (each.turn for conversation in played for each in conversation.exchanges)
        reached = {
            (step.detail.get("step"), step.place)
            for turn in turns
            for step in turn.steps
            if step.kind == "flow"
        }
        steps = [(flow, step) for flow in domain.flows.values() for step in flow.steps.values()]
        return cls(len(steps), [(f, s) for f, s in steps if (s.id, str(s.place)) not in reached])

    @property
    def reached(self) -> int:
        return self.total - len(self.missed)

    def to_json(self) -> JsonObject:
        missed = [
            {"flow": flow.id, "step": step.id, "place": str(step.place)}
            for flow, step in self.missed
        ]
        return {"reached": self.reached, "total": self.total, "not_reached": missed}
