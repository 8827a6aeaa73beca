"""A test run as JUnit XML, which CI services show beside a change."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree import ElementTree

from sportello.core.errors import Place
from sportello.runtime.evaluation.conversations import PlayedConversation
from sportello.runtime.evaluation.stories import CheckedStory

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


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
