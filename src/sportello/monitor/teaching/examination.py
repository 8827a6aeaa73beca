"""Retrain's other process: trains, replays every lesson, runs the tests and writes a `Report`.

Its arguments are the report's file and, if there is one, the file of the model in use. Standard
input has, as JSON, the language that each taught wording was asked in.
"""

import asyncio
import shutil
import sys
from collections.abc import AsyncIterator, Mapping
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from sportello.core import names
from sportello.core.domain import Domain
from sportello.core.errors import Problems, SportelloError
from sportello.core.jsontext import loads
from sportello.core.requests import Message
from sportello.core.turn import Turn
from sportello.monitor.settings import MonitorSettings
from sportello.monitor.teaching.lessons import (
    Lesson,
    Lessons,
    expected_of,
    teachable_intents,
    wording,
)
from sportello.monitor.teaching.rehearsal import customer, rehearsing, withheld_actions
from sportello.monitor.teaching.report import FailedTest, Fault, Replay, Report
from sportello.project.examples import Example
from sportello.project.loading import load_project
from sportello.project.model import Project
from sportello.project.stories import ActionStep, UserStep
from sportello.runtime.assistant import Assistant
from sportello.runtime.evaluation.conversations import play_all
from sportello.runtime.evaluation.expectations import Conversation, Expectation, flows_in
from sportello.runtime.evaluation.stories import check_stories
from sportello.runtime.evaluation.suite import TEST_FOLDERS, Suite
from sportello.runtime.model import Model
from sportello.runtime.model_file import MODELS_FOLDER
from sportello.runtime.training import model_path, train_project

CANDIDATES = Path(MODELS_FOLDER, "candidate")
"""A server that starts takes the newest model, so one that is not yet accepted waits here."""
SHOWN_CHARACTERS = 3000


class _Verdict(NamedTuple):
    fault: Fault | None = None
    culprit: str = ""
    detail: str = ""


class _Run(NamedTuple):
    """A test, played to its end."""

    faults: dict[tuple[int, int], FailedTest]
    """By the number of the step and of its check."""
    is_excused: bool = False
    """It went wrong only once an action had been withheld."""

    def failure(self, before: "_Run | None") -> FailedTest | None:
        """Past a withheld action, only what the old model gets right can be held against it."""
        if before and (before.is_excused or not before.faults):
            for key, fault in self.faults.items():
                if key not in before.faults:
                    return fault.model_copy(update={"passed_before": True})
        return None if self.is_excused else next(iter(self.faults.values()), None)


async def examine(
    folder: Path, in_use: Path | None, languages: Mapping[str, str] | None = None
) -> Report:
    problems = Problems()
    try:
        project = load_project(folder)
        model = await asyncio.to_thread(train_project, project, problems)
        shutil.rmtree(folder / CANDIDATES, ignore_errors=True)
        path = model.save(model_path(folder / CANDIDATES, model))
        tests = [each for each in TEST_FOLDERS if (folder / each).is_dir()]
        suite = Suite.find(folder, tests, model.domain, problems)
        async with Assistant(model, folder=folder) as assistant:
            twin = _twin(assistant)
            replays = [each async for each in _replays(twin, project, languages or {})]
            runs = await _run_tests(suite, twin)
        before = {}
        if in_use and any(run.faults for run in runs.values()):
            async with Assistant(Model.load(in_use), folder=folder) as old:
                before = await _run_tests(suite, _twin(old))
    except SportelloError as error:
        return Report(errors=tuple(map(str, error.problems)))
    failed = [test for key, run in runs.items() if (test := run.failure(before.get(key)))]
    return Report(
        model=path.relative_to(folder).as_posix(),
        warnings=tuple(map(str, problems)),
        faulty_code=tuple(str(each) for each in assistant.problems if each not in set(problems)),
        replays=tuple(replays),
        documents_intent=_documents_intent(project),
        tests=len(runs),
        unfinished_tests=sum(bool(run.faults) for run in runs.values()) - len(failed),
        failed_tests=tuple(failed),
    )


def _twin(assistant: Assistant) -> Assistant:
    return rehearsing(assistant, runs_actions=MonitorSettings.load().training_runs_actions)


async def _replays(
    twin: Assistant, project: Project, languages: Mapping[str, str]
) -> AsyncIterator[Replay]:
    """Each message opens a conversation of its own, as someone who is signed in."""
    identity = customer(twin.model.domain)
    lessons, examples = Lessons(twin.folder), dict[str, list[Example]]()
    for example in project.nlu.examples:
        examples.setdefault(wording(example.text), []).append(example)
    for lesson in (*lessons.answers(), *lessons.examples()):
        for message in lesson.messages:
            language = languages.get(wording(message))
            site = {names.LANGUAGE_SLOT: language} if language else {}
            turn = await twin.handle(uuid4().hex, Message(message, site, identity=identity))
            verdict = _judge(lesson, turn, twin.model.domain, examples.get(wording(message), []))
            yield Replay(
                lesson=lesson.name,
                message=message,
                taught=lesson.taught,
                reply=turn.reply_text[:SHOWN_CHARACTERS],
                is_verbatim=any(each.is_verbatim for each in turn.replies),
                withheld=tuple(withheld_actions([turn])),
                **verdict._asdict(),
            )


def _judge(lesson: Lesson, turn: Turn, domain: Domain, namesakes: list[Example]) -> _Verdict:
    """The first thing that keeps the visitor from getting what was taught."""
    if turn.input_verdict:
        return _Verdict("refused", turn.input_verdict)
    if lesson.kind == "example":
        if rival := next((each for each in namesakes if each.intent != lesson.taught), None):
            return _Verdict("duplicate", rival.intent, str(rival.place or ""))
        if Expectation(*expected_of(lesson.taught, domain)).fault(turn) is not None:
            is_understood = turn.intent == lesson.taught
            return _Verdict("no_reply") if is_understood else _Verdict("misread", _taken_for(turn))
    elif turn.sources is None:
        return _Verdict("taken", _taken_for(turn))
    if turn.failures:
        return _Verdict("failed", turn.failures[0].name, turn.failures[0].error or "")
    if turn.output_verdict:
        return _Verdict("withheld", turn.output_verdict)
    cited = [f"documents/{source.source}" for source in turn.sources or () if source.cited]
    if lesson.kind == "answer" and lesson.file not in cited:
        return _Verdict("other_page", cited[0]) if cited else _Verdict("not_found")
    if turn.fell_back or not (turn.replies or withheld_actions([turn])):
        return _Verdict("no_reply" if turn.sources is None else "no_answer")
    return _Verdict()


def _taken_for(turn: Turn) -> str:
    return next(iter(flows_in(turn)), turn.intent or names.NLU_FALLBACK)


def _documents_intent(project: Project) -> str | None:
    """A rule's own intent is better than `out_of_scope`, which goes there if there is an answer."""
    teachable, found = teachable_intents(project.domain), []
    for rule in project.rules:
        for before, step in pairwise(rule.steps):
            if isinstance(step, ActionStep) and step.name == names.ACTION_ANSWER:
                options = getattr(before, "options", [before])
                found += [each.intent for each in options if isinstance(each, UserStep)]
    ranked = sorted([*found, names.OUT_OF_SCOPE], key=lambda intent: intent == names.OUT_OF_SCOPE)
    return next((intent for intent in ranked if intent in teachable), None)


async def _run_tests(suite: Suite, twin: Assistant) -> dict[tuple[str, str], _Run]:
    """By the test's name and place."""
    model, runs = twin.model, {}
    checked = await check_stories(suite.stories, model.ensemble, model.interpreter, end_to_end=True)
    for story in checked.stories:
        faults = {
            (number, 0): _failed(story.name, step.place, step.expected, step.predicted)
            for number, step in enumerate(story.steps)
            if step.is_wrong
        }
        runs[story.name, str(story.place)] = _Run(faults)
    for test in (*suite.conversations, *suite.questions, *suite.cases):
        runs[test.name, str(test.place)] = await _play_through(test, twin)
    return runs


async def _play_through(test: Conversation, twin: Assistant) -> _Run:
    unchecked = [replace(each, expectations=[]) for each in test.exchanges]
    [played] = await play_all([replace(test, exchanges=unchecked)], twin)
    turns = [each.turn for each in played.exchanges]
    faults = {
        (step, number): _failed(test.name, check.place, str(check), found)
        for step, (exchange, turn) in enumerate(zip(test.exchanges, turns, strict=True))
        for number, check in enumerate(exchange.expectations)
        if (found := check.fault(turn)) is not None
    }
    first_wrong = min((step for step, _ in faults), default=-1)
    return _Run(faults, bool(withheld_actions(turns[: first_wrong + 1])))


def _failed(name: str, place: object, expected: str, found: str) -> FailedTest:
    shown = found[:SHOWN_CHARACTERS]
    return FailedTest(name=name, place=str(place or ""), expected=expected, found=shown)


if __name__ == "__main__":
    target, *in_use = map(Path, sys.argv[1:])
    report = asyncio.run(examine(Path(), next(iter(in_use), None), loads(sys.stdin.buffer.read())))
    target.write_text(report.model_dump_json(), encoding="utf-8")
