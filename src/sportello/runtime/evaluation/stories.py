"""Tests the dialogue on stories: is each action the one that the policies predict?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from sportello.core.domain import Domain
from sportello.core.errors import Place
from sportello.core.events import ActionExecuted, UserUttered
from sportello.core.jsontext import JsonObject
from sportello.dialogue.ensemble import Ensemble
from sportello.dialogue.replay import ReplayedEvent, replay, story_paths
from sportello.nlu.interpreter import Interpreter
from sportello.project.knowledge.entries import replies_of
from sportello.project.stories import Story, StoryStep, UserStep, all_steps, map_steps
from sportello.runtime.evaluation.metrics import Pair, label_report
from sportello.runtime.evaluation.understanding import learned_entities

Parses = dict[str, JsonObject]


@dataclass(frozen=True)
class CheckedStep:
    step: StoryStep | None
    """`None` is the listening that a story leaves unsaid."""
    place: Place | None
    expected: str = ""
    predicted: str = ""
    why: str = ""

    @property
    def is_wrong(self) -> bool:
        return self.expected != self.predicted


@dataclass(frozen=True)
class CheckedStory:
    name: str
    place: Place | None
    steps: list[CheckedStep]

    @property
    def written_steps(self) -> list[CheckedStep]:
        """Listening is shown only where the assistant would have done something else."""
        return [each for each in self.steps if each.step or each.is_wrong]

    @property
    def first_fault(self) -> CheckedStep | None:
        return next((step for step in self.steps if step.is_wrong), None)


@dataclass
class StoriesResult:
    stories: list[CheckedStory]

    @cached_property
    def failed(self) -> list[CheckedStory]:
        return [story for story in self.stories if story.first_fault]

    @cached_property
    def action_pairs(self) -> list[Pair]:
        steps = (each for story in self.stories for each in story.steps)
        actions = (each for each in steps if each.expected and not isinstance(each.step, UserStep))
        return [(each.expected, each.predicted) for each in actions]

    @cached_property
    def report(self) -> JsonObject:
        total = len(self.stories)
        correct = total - len(self.failed)
        accuracy = {"accuracy": correct / total if total else 0, "correct": correct, "total": total}
        return label_report(self.action_pairs) | {
            "conversation_accuracy": accuracy | {"with_warnings": 0}
        }


async def check_stories(
    stories: Sequence[Story], ensemble: Ensemble, interpreter: Interpreter, *, end_to_end: bool
) -> StoriesResult:
    """With `end_to_end`, a step's text must also be understood as the step says."""
    messages = (step for step in all_steps(stories) if isinstance(step, UserStep))
    texts = {step.text for step in messages if step.text and (end_to_end or not step.intent)}
    parses = {text: await interpreter.parse(text, ensemble.domain) for text in texts}
    judge = _Judge(parses if end_to_end and interpreter.model else {}, interpreter, ensemble.domain)
    completed = map_steps(stories, lambda step: _with_intent(step, parses))
    return StoriesResult(
        [
            CheckedStory(
                path.name, path.stories[0].place, list(judge.steps(replay(path, ensemble)))
            )
            for path in story_paths(completed, ensemble)
        ]
    )


@dataclass
class _Judge:
    parses: Parses
    interpreter: Interpreter
    domain: Domain

    def steps(self, events: Iterator[ReplayedEvent]) -> Iterator[CheckedStep]:
        previous = None
        for each in events:
            step, place = each.origin.step, each.origin.place
            if isinstance(each.event, ActionExecuted) and each.predicted:
                choice = each.predicted
                why = f"{choice.policy}: {choice.reason}" + (
                    f" ({choice.place})" if choice.place else ""
                )
                expected = each.event.name
                predicted = expected if self._covers(choice.action, expected) else choice.action
                yield CheckedStep(step, place, expected, predicted, why)
            elif isinstance(each.event, UserUttered) and isinstance(step, UserStep):
                yield self._message(step)
            elif step is not None and step is not previous:
                yield CheckedStep(step, place)
            previous = step

    def _covers(self, action: str, expected: str) -> bool:
        """A story may name the response, where the policies only know the action that picks it."""
        if decision := self.domain.decisions.get(action):
            return expected in replies_of(decision)
        return expected.partition("/")[0] == action

    def _message(self, step: UserStep) -> CheckedStep:
        parse = self.parses.get(step.text or "")
        if parse is None or not step.intent:
            return CheckedStep(step, step.place)
        intent = parse["intent"]["name"] or ""
        if "/" in step.intent:
            selection = parse.get("response_selector", {}).get(intent, {})
            intent = selection.get("response", {}).get("intent_response_key", intent)
        # Entities that are listed beside the text, not marked in it, are not expected from it.
        if parse["text"].startswith("/") or not all("start" in each for each in step.entities):
            return CheckedStep(step, step.place, step.intent, intent, "understanding")
        wanted = {entity["entity"] for entity in step.entities}
        found = learned_entities(parse, self.interpreter)
        found += [each for each in parse["entities"] if each["entity"] in wanted]
        expected = _meaning(step.intent, step.entities, parse["text"])
        predicted = _meaning(intent, found, parse["text"])
        return CheckedStep(step, step.place, expected, predicted, "understanding")


def _meaning(intent: str, entities: Sequence[JsonObject], text: str) -> str:
    marks = {
        f"[{text[each.get('start') : each.get('end')]}]({each['entity']})" for each in entities
    }
    return " ".join([intent, *sorted(marks)])


def _with_intent(step: StoryStep, parses: Parses) -> StoryStep:
    """A step that has only text means whatever the model takes it to mean."""
    if not isinstance(step, UserStep) or step.intent or not step.text:
        return step
    parse = parses[step.text]
    entities = step.entities or tuple(parse["entities"])
    return step.model_copy(update={"intent": parse["intent"]["name"], "entities": entities})
