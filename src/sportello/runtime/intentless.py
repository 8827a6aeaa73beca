"""`action_trigger_chitchat`: says the response that fits a message, of those that no task uses."""

import asyncio
import re
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

from sportello.core import names
from sportello.core.action import Context
from sportello.core.domain import Domain
from sportello.core.errors import Problems
from sportello.core.flows import ActionStep
from sportello.core.record import Record
from sportello.project import stories
from sportello.project.layout import files_in
from sportello.project.model import Project
from sportello.text.encoders import Encoders

if TYPE_CHECKING:
    from sportello.text.arrays import Floats

_LEAST_LIKENESS = 0.45
"""See docs/flows.md for how often an unrelated message gets past it."""
_LEAST_LEAD = 0.05
_PART_OF_A_TASK = ("utter_ask_", "utter_invalid_", "utter_explain_")


class Candidates(Record):
    responses: tuple[str, ...] = ()
    encoder: str | None = None


def find_candidates(project: Project, encoders: Encoders) -> Candidates:
    """A response that a task says, such as "Your payment was sent", must never be guessed."""
    domain = project.domain
    steps = [step for flow in domain.flows.values() for step in flow.steps.values()]
    taken = {step.action for step in steps if isinstance(step, ActionStep)}
    if names.ACTION_CHITCHAT not in taken:
        return Candidates()
    taken |= {step.utter for flow in domain.flows.values() for step in flow.collects}
    taken |= {each.utter for each in domain.rejections()}
    taken |= {*names.PATTERN_RESPONSES, *_said_by_code(project), *_said_within_stories(project)}
    free = tuple(
        name
        for name, variations in domain.responses.items()
        if name not in taken and not name.startswith(_PART_OF_A_TASK)
        if all("{" not in each.content.get("text", "{") for each in variations)
    )
    from sportello.nlu.pipeline import Pipeline

    if encoder := Pipeline(project, Problems()).encoder() if free else None:
        encoders.include(encoder)
    return Candidates(responses=free, encoder=encoder)


def _said_by_code(project: Project) -> Iterator[str]:
    module = str(project.endpoints.child("action_endpoint").get("actions_module") or "actions")
    package = project.folder / module.partition(".")[0]
    for path in files_in([package, package.with_suffix(".py")], (".py",)):
        yield from re.findall(r"utter_\w+", path.read_text(encoding="utf-8", errors="replace"))


def _said_within_stories(project: Project) -> Iterator[str]:
    for story in (*project.stories, *project.rules):
        for before, step in pairwise((None, *story.steps)):
            if isinstance(step, stories.ActionStep) and not isinstance(before, stories.UserStep):
                yield step.name


class Intentless:
    def __init__(self, candidates: Candidates, domain: Domain, encoders: Encoders) -> None:
        self._names, self._domain = candidates.responses, domain
        self._encoder = encoders.get(candidates.encoder) if candidates.encoder else None

    async def __call__(self, context: Context) -> None:
        own = f"{names.RESPONSE_PREFIX}{context.intent}"
        name = own if own in self._names else await asyncio.to_thread(self.closest, context.text)
        if name:
            context.respond(name)
        else:
            context.turn.fell_back = True

    def closest(self, text: str) -> str | None:
        """Both a response's name and one of its sentences must be like the text."""
        if not self._names:
            return None
        (asked,) = self._vectors([text])
        likeness = (rows @ asked for rows in self._responses)
        scores = (float(each[0] + each[1:].max()) / 2 for each in likeness)
        (best, name), *others = sorted(zip(scores, self._names, strict=True), reverse=True)
        has_rival = bool(others) and best - others[0][0] < _LEAST_LEAD
        return name if best >= _LEAST_LIKENESS and not has_rival else None

    @cached_property
    def _responses(self) -> list["Floats"]:
        found = []
        for name in self._names:
            texts = [each.content["text"] for each in self._domain.responses[name]]
            sentences = [part for each in texts for part in re.split(r"(?<=[.!?])\s+", each)]
            words = name.removeprefix(names.RESPONSE_PREFIX).replace("_", " ")
            found.append(self._vectors([words, *dict.fromkeys(texts + sentences)]))
        return found

    def _vectors(self, texts: list[str]) -> "Floats":
        import numpy as np

        from sportello.nlu.similarity import embed

        if self._encoder is None:
            return embed(texts)
        return np.array([self._encoder.read(each).sentence for each in texts])
