"""Retrain's other process: trains, replays every lesson, runs the tests and writes a `Report`.

Its arguments are the report's file and, if there is one, the file of the model in use.
"""

import asyncio
import shutil
import sys
from collections.abc import AsyncIterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from sportello.core import names
from sportello.core.domain import Domain
from sportello.core.errors import Problems, SportelloError
from sportello.core.turn import Turn
from sportello.monitor.settings import MonitorSettings
from sportello.monitor.teaching.lessons import (
    Lesson,
    Lessons,
    expected_of,
    teachable_intents,
    wording,
)
from sportello.monitor.teaching.rehearsal import rehearsing, withheld_actions
from sportello.monitor.teaching.report import FailedTest, Fault, Replay, Report
from sportello.project.examples import Example
from sportello.project.loading import load_project
from sportello.project.model import Project
from sportello.project.stories import ActionStep, UserStep
from sportello.runtime.assistant import Assistant
from sportello.runtime.evaluation.conversations import play_all
from sportello.runtime.evaluation.expectations import Expectation, flows_in
from sportello.runtime.evaluation.stories import check_stories
from sportello.runtime.evaluation.suite import TEST_FOLDERS, Suite
from sportello.runtime.model import Model
from sportello.runtime.model_file import MODELS_FOLDER
from sportello.runtime.training import model_path, train_project

CANDIDATES = Path(MODELS_FOLDER, "candidate")
"""A server that starts takes the newest model, so one that is not yet accepted waits here."""
SHOWN_CHARACTERS = 1000


class _Verdict(NamedTuple):
    fault: Fault | None = None
    culprit: str = ""
    detail: str = ""


async def examine(folder: Path, in_use: Path | None) -> Report:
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
            replays = [each async for each in _replays(twin, project)]
            outcomes = [each async for each in _run_tests(suite, twin)]
        failed = [each for each in outcomes if isinstance(each, FailedTest)]
        if failed and in_use:
            failed = await _compared(failed, suite, Assistant(Model.load(in_use), folder=folder))
    except SportelloError as error:
        return Report(errors=tuple(map(str, error.problems)))
    return Report(
        model=path.relative_to(folder).as_posix(),
        warnings=tuple(map(str, problems)),
        faulty_code=tuple(str(each) for each in assistant.problems if each not in set(problems)),
        replays=tuple(replays),
        documents_intent=_documents_intent(project),
        tests=len(outcomes),
        unfinished_tests=outcomes.count("unfinished"),
        failed_tests=tuple(failed),
    )


def _twin(assistant: Assistant) -> Assistant:
    return rehearsing(assistant, runs_actions=MonitorSettings.load().training_runs_actions)


async def _replays(twin: Assistant, project: Project) -> AsyncIterator[Replay]:
    """Each message opens a conversation of its own."""
    lessons, examples = Lessons(twin.folder), dict[str, list[Example]]()
    for example in project.nlu.examples:
        examples.setdefault(wording(example.text), []).append(example)
    for lesson in (*lessons.answers(), *lessons.examples()):
        for message in lesson.messages:
            turn = await twin.handle(uuid4().hex, message)
            verdict = _judge(lesson, turn, twin.model.domain, examples.get(wording(message), []))
            yield Replay(
                lesson=lesson.name,
                message=message,
                taught=lesson.taught,
                reply=turn.reply_text[:SHOWN_CHARACTERS],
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


async def _run_tests(suite: Suite, twin: Assistant) -> AsyncIterator[FailedTest | str]:
    model = twin.model
    checked = await check_stories(suite.stories, model.ensemble, model.interpreter, end_to_end=True)
    for story in checked.stories:
        step = story.first_fault
        yield _failed(story.name, step.place, step.expected, step.predicted) if step else "passed"
    for played in await play_all([*suite.conversations, *suite.questions, *suite.cases], twin):
        if not played.faults:
            yield "passed"
        elif withheld_actions(each.turn for each in played.exchanges):
            yield "unfinished"
        else:
            fault = played.faults[0]
            yield _failed(played.conversation.name, fault.place, fault.expected, fault.found)


def _failed(name: str, place: object, expected: str, found: str) -> FailedTest:
    shown = found[:SHOWN_CHARACTERS]
    return FailedTest(name=name, place=str(place or ""), expected=expected, found=shown)


async def _compared(failed: list[FailedTest], suite: Suite, old: Assistant) -> list[FailedTest]:
    async with old:
        before = {t.name async for t in _run_tests(suite, _twin(old)) if isinstance(t, FailedTest)}
    return [test.model_copy(update={"passed_before": test.name not in before}) for test in failed]


if __name__ == "__main__":
    target, *in_use = map(Path, sys.argv[1:])
    report = asyncio.run(examine(Path(), next(iter(in_use), None)))
    target.write_text(report.model_dump_json(), encoding="utf-8")
