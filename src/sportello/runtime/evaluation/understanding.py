"""Tests understanding on labelled examples, held out or by cross-validation."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from sportello.core.domain import Domain
from sportello.core.errors import Problems
from sportello.core.jsontext import JsonObject
from sportello.nlu.interpreter import Interpreter
from sportello.nlu.training import train_nlu
from sportello.project.examples import Example
from sportello.project.markup import entity_json
from sportello.project.model import Project
from sportello.project.nlu_export import shuffled_by_intent
from sportello.runtime.evaluation.codes import NOTHING_TO_TEST
from sportello.runtime.evaluation.metrics import (
    Guess,
    Pair,
    Threshold,
    calibration_error,
    label_report,
    suggest_threshold,
)
from sportello.text.encoders import Encoders
from sportello.text.tokens import Token, tokenize

NO_ENTITY = "no_entity"


@dataclass(frozen=True)
class Reading:
    """What the model made of one example. A fallback is undone, to show the intent behind it."""

    example: Example
    intent: str
    confidence: float
    response_key: str | None
    entities: dict[str, list[JsonObject]]
    """By extractor. Dates and amounts are left out, since examples do not mark them."""
    was_trained_on: bool

    @property
    def expected(self) -> str:
        return self.example.intent.partition("/")[0]

    @property
    def is_right(self) -> bool:
        return self.intent == self.expected

    def entity_labels(self, extractor: str) -> list[Pair]:
        """A pair for each token, which is how Rasa scores entities."""
        marked = [entity_json(each) for each in self.example.entities]
        found = self.entities.get(extractor, [])
        return [(_label(each, marked), _label(each, found)) for each in tokenize(self.example.text)]


@dataclass
class UnderstandingResult:
    readings: list[Reading]
    folds: int | None = None

    @cached_property
    def intent_pairs(self) -> list[Pair]:
        return [(each.expected, each.intent) for each in self.readings]

    @cached_property
    def intent_report(self) -> JsonObject:
        return label_report(self.intent_pairs)

    @cached_property
    def response_report(self) -> JsonObject:
        retrieval = (each for each in self.readings if "/" in each.example.intent)
        return label_report([(each.example.intent, each.response_key or "") for each in retrieval])

    @cached_property
    def entity_reports(self) -> dict[str, JsonObject]:
        reports = {
            name: label_report(
                [pair for each in self.readings for pair in each.entity_labels(name)], NO_ENTITY
            )
            for name in sorted({name for each in self.readings for name in each.entities})
        }
        return {name: report for name, report in reports.items() if report}

    @cached_property
    def guesses(self) -> list[Guess]:
        return [(each.confidence, each.is_right) for each in self.readings]

    @property
    def calibration_error(self) -> float:
        return calibration_error(self.guesses)

    @property
    def trained_on(self) -> int:
        return sum(each.was_trained_on for each in self.readings)

    @property
    def is_flattering(self) -> bool:
        return self.trained_on * 2 > len(self.readings)

    @cached_property
    def threshold(self) -> Threshold | None:
        unseen = (each for each in self.readings if not (each.was_trained_on or self.is_flattering))
        return suggest_threshold([(each.confidence, each.is_right) for each in unseen])


async def read_examples(
    examples: Iterable[Example], interpreter: Interpreter, domain: Domain
) -> list[Reading]:
    return [
        _reading(example, await interpreter.parse(example.text, domain), interpreter)
        for example in examples
    ]


async def cross_validate(
    project: Project,
    folds: int,
    encoders: Encoders,
    problems: Problems,
    progress: Callable[[str], None],
) -> UnderstandingResult:
    """Each example is read by the one model that was not trained on it."""
    intents = shuffled_by_intent(project.nlu.examples, seed=0)
    # An intent's only example is always trained on: no model could know it otherwise.
    alone = [each[0] for each in intents if len(each) == 1]
    dealt = [example for each in intents if len(each) > 1 for example in each]
    if len(dealt) < folds:
        message = f"{len(dealt)} examples cannot be divided into {folds} folds."
        raise NOTHING_TO_TEST.error(message, fix="Add examples, or lower --folds.")
    readings = []
    for fold in range(folds):
        progress(f"Fold {fold + 1} of {folds}")
        training = (*alone, *(each for at, each in enumerate(dealt) if at % folds != fold))
        part = replace(project, nlu=replace(project.nlu, examples=training))
        interpreter = train_nlu(part, encoders, problems)
        readings += await read_examples(dealt[fold::folds], interpreter, project.domain)
        await interpreter.close()
    return UnderstandingResult(readings, folds)


def learned_entities(parse: JsonObject, interpreter: Interpreter) -> list[JsonObject]:
    value_extractors = {source.extractor for source in interpreter.plan.values}
    return [each for each in parse["entities"] if each.get("extractor") not in value_extractors]


def _reading(example: Example, parse: JsonObject, interpreter: Interpreter) -> Reading:
    best, plan = parse["intent"], interpreter.plan
    ranking = parse.get("intent_ranking", [])
    fell_back = plan.fallback and best["name"] == plan.fallback.intent and len(ranking) > 1
    if fell_back and plan.fallback and best["confidence"] == plan.fallback.threshold:
        best = ranking[1]
    selection = parse.get("response_selector", {}).get(example.intent.partition("/")[0], {})
    entities: dict[str, list[JsonObject]] = {plan.extractor: []} if plan.extractor else {}
    for entity in learned_entities(parse, interpreter):
        if extractor := entity.get("extractor"):
            entities.setdefault(extractor, []).append(entity)
    return Reading(
        example=example,
        intent=best["name"] or "",
        confidence=best["confidence"],
        response_key=selection.get("response", {}).get("intent_response_key"),
        entities=entities,
        was_trained_on=interpreter.exact.find(tokenize(example.text))[0] is not None,
    )


def _label(token: Token, entities: Sequence[JsonObject]) -> str:
    for entity in entities:
        if entity.get("start", 0) < token.end and token.start < entity.get("end", 0):
            return ".".join(entity[key] for key in ("entity", "group", "role") if entity.get(key))
    return NO_ENTITY
