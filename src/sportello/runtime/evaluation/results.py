"""Everything that one run of the tests found, and its files: Rasa's, and JUnit XML."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from xml.etree import ElementTree

from sportello.core.errors import Place
from sportello.core.jsontext import JsonObject
from sportello.project.markup import entity_json
from sportello.runtime.evaluation.conversations import PlayedConversation
from sportello.runtime.evaluation.coverage import Coverage
from sportello.runtime.evaluation.stories import CheckedStory, StoriesResult
from sportello.runtime.evaluation.story_text import stories_yaml
from sportello.runtime.evaluation.understanding import NO_ENTITY, Reading, UnderstandingResult

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass
class Results:
    stories: StoriesResult | None = None
    understanding: UnderstandingResult | None = None
    conversations: list[PlayedConversation] = field(default_factory=list)
    questions: list[PlayedConversation] = field(default_factory=list)
    cases: list[PlayedConversation] = field(default_factory=list)
    coverage: Coverage | None = None

    @property
    def played(self) -> dict[str, list[PlayedConversation]]:
        return {"conversation": self.conversations, "question": self.questions, "e2e": self.cases}

    def files(self, *, successes: bool, errors: bool) -> dict[str, str]:
        """The text of each file under `results/`, by name."""
        files: dict[str, Any] = {}
        if self.stories:
            passed = [each for each in self.stories.stories if not each.first_fault]
            files["story_report.json"] = self.stories.report
            files["failed_test_stories.yml"] = stories_yaml(self.stories.failed) if errors else None
            files["successful_test_stories.yml"] = stories_yaml(passed) if successes else None
        if self.understanding:
            for name, report, right, wrong in _understanding_files(self.understanding):
                files[f"{name}_report.json"] = report
                files[f"{name}_successes.json"] = right if successes else None
                files[f"{name}_errors.json"] = wrong if errors else None
        for name, played in self.played.items():
            files[f"{name}_report.json"] = _played_report(played) if played else None
        files["flow_coverage.json"] = self.coverage.to_json() if self.coverage else None
        if self.stories or any(self.played.values()):
            files["junit.xml"] = junit_xml(
                self.stories.stories if self.stories else [], self.played
            )
        return {
            name: each if isinstance(each, str) else json.dumps(each, ensure_ascii=False, indent=2)
            for name, each in files.items()
            if each is not None
        }


def _understanding_files(
    result: UnderstandingResult,
) -> Iterator[tuple[str, JsonObject, list[JsonObject], list[JsonObject]]]:
    """A name, its report, and the examples that were right and wrong."""
    readings = result.readings
    yield (
        "intent",
        result.intent_report,
        *_sorted([(each.is_right, _intent(each)) for each in readings]),
    )
    if result.response_report:
        selections = [
            (each.response_key == each.example.intent, _selection(each))
            for each in readings
            if "/" in each.example.intent
        ]
        yield "response_selection", result.response_report, *_sorted(selections)
    for extractor, report in result.entity_reports.items():
        entities = [
            (all(marked == found for marked, found in labels), _entities(each, extractor))
            for each in readings
            if set(labels := each.entity_labels(extractor)) - {(NO_ENTITY, NO_ENTITY)}
        ]
        yield extractor, report, *_sorted(entities)


def _sorted(judged: list[tuple[bool, JsonObject]]) -> tuple[list[JsonObject], list[JsonObject]]:
    return [each for right, each in judged if right], [each for right, each in judged if not right]


def _intent(reading: Reading) -> JsonObject:
    prediction = {"name": reading.intent, "confidence": reading.confidence}
    return {
        "text": reading.example.text,
        "intent": reading.expected,
        "intent_prediction": prediction,
    }


def _selection(reading: Reading) -> JsonObject:
    return {
        "text": reading.example.text,
        "intent_response_key_target": reading.example.intent,
        "intent_response_key_prediction": {"name": reading.response_key},
    }


def _entities(reading: Reading, extractor: str) -> JsonObject:
    return {
        "text": reading.example.text,
        "entities": [entity_json(each) for each in reading.example.entities],
        "predicted_entities": reading.entities.get(extractor, []),
    }


def _played_report(played: list[PlayedConversation]) -> JsonObject:
    correct = sum(not each.faults for each in played)
    details = [
        {
            "name": each.conversation.name,
            "place": str(each.conversation.place),
            "passed": not each.faults,
            "last_reply": each.exchanges[-1].turn.reply_text,
            "faults": [
                {"place": str(fault.place), "expected": fault.expected, "found": fault.found}
                for fault in each.faults
            ],
        }
        for each in played
    ]
    return {
        "correct": correct,
        "total": len(played),
        "accuracy": correct / len(played),
        "tests": details,
    }


class _Case(NamedTuple):
    name: str
    place: Place | None
    faults: list[str]
    transcript: str = ""
    seconds: float = 0.0


def junit_xml(stories: list[CheckedStory], played: dict[str, list[PlayedConversation]]) -> str:
    suites = {"stories": list(map(_story, stories))}
    suites |= {name: list(map(_conversation, each)) for name, each in played.items()}
    root = ElementTree.Element("testsuites", _counts([c for each in suites.values() for c in each]))
    for name, cases in suites.items():
        if cases:
            suite = ElementTree.SubElement(root, "testsuite", _counts(cases), name=name)
            suite.extend(_element(name, each) for each in cases)
    ElementTree.indent(root)
    text = ElementTree.tostring(root, encoding="unicode")
    return '<?xml version="1.0" encoding="utf-8"?>\n' + _NOT_XML.sub("\ufffd", text)


def _counts(cases: list[_Case]) -> dict[str, str]:
    return {
        "tests": str(len(cases)),
        "failures": str(sum(bool(each.faults) for each in cases)),
        "errors": "0",
        "time": f"{sum(each.seconds for each in cases):.3f}",
    }


def _element(suite: str, case: _Case) -> ElementTree.Element:
    about = {"name": case.name, "classname": suite, "time": f"{case.seconds:.3f}"}
    if place := case.place:
        about |= {"classname": place.file, "file": place.file, "line": str(place.line or 1)}
    element = ElementTree.Element("testcase", about)
    if case.faults:
        failure = ElementTree.SubElement(element, "failure", message=case.faults[0])
        failure.text = "\n".join([*case.faults, "", case.transcript]).strip()
    return element


def _story(story: CheckedStory) -> _Case:
    fault = story.first_fault
    faults = (
        [f"{fault.place} expected {fault.expected}, predicted {fault.predicted}"] if fault else []
    )
    return _Case(story.name, story.place, faults)


def _conversation(played: PlayedConversation) -> _Case:
    faults = [
        f"{each.place} expected {each.expected}, found {each.found}" for each in played.faults
    ]
    seconds = sum(each.turn.duration_ms or 0 for each in played.exchanges) / 1000
    test = played.conversation
    return _Case(test.name, test.place, faults, "\n".join(_transcript(played)), seconds)


def _transcript(played: PlayedConversation) -> Iterator[str]:
    for each in played.exchanges:
        if each.exchange.text is not None:
            yield f"user: {each.exchange.text}  [{each.meaning}]"
        yield from (f"bot: {reply.text}" for reply in each.turn.replies if reply.text)
        yield from (f"{step.name} failed: {step.error}" for step in each.turn.failures)
