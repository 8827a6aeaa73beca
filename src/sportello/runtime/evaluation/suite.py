"""Finds the tests that a project has, and runs them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from sportello.core.domain import Domain
from sportello.core.errors import Problems
from sportello.project.data_files import read_test_stories
from sportello.project.examples import Example
from sportello.project.layout import YAML, files_in, named, settings_file
from sportello.project.legacy.domain import rename_actions
from sportello.project.model import Project
from sportello.project.nodes import skipping
from sportello.project.services import read_endpoints
from sportello.project.stories import Story
from sportello.runtime.assistant import Assistant
from sportello.runtime.evaluation.conversations import play_all
from sportello.runtime.evaluation.coverage import Coverage
from sportello.runtime.evaluation.expectations import Conversation
from sportello.runtime.evaluation.results import Results
from sportello.runtime.evaluation.scripts import (
    conversations_in,
    rasa_cases_in,
    read_questions,
    read_script,
)
from sportello.runtime.evaluation.setups import Shared
from sportello.runtime.evaluation.stories import check_stories
from sportello.runtime.evaluation.understanding import UnderstandingResult, read_examples
from sportello.runtime.model import Model

TEST_FOLDERS = (Path("tests"), Path("e2e_tests"))
_TABLES = (".csv", ".tsv")


@dataclass
class Suite:
    stories: Sequence[Story] = ()
    end_to_end: bool = False
    examples: Sequence[Example] = ()
    conversations: list[Conversation] = field(default_factory=list)
    questions: list[Conversation] = field(default_factory=list)
    cases: list[Conversation] = field(default_factory=list)
    """Rasa's end-to-end test cases."""
    fail_fast: bool = False

    def __bool__(self) -> bool:
        return bool(self.stories or self.examples or self.talks)

    @property
    def talks(self) -> bool:
        return bool(self.conversations or self.questions or self.cases)

    @classmethod
    def find(
        cls,
        folder: Path,
        paths: Sequence[Path],
        domain: Domain,
        problems: Problems,
        now: datetime | None = None,
    ) -> "Suite":
        """The tests in `paths`, or else in `tests/`. `now` is for those that name no time."""
        given = [named(folder, path) for path in paths]
        files = files_in(given or [folder / "tests"], (*YAML, ".md", *_TABLES))
        tables = [path for path in files if path.suffix.lower() in _TABLES]
        stories = read_test_stories(
            folder, (each for each in files if each not in tables), problems
        )
        suite = cls(rename_actions(Project(folder, domain=domain, stories=stories)).stories)
        for path in files:
            with skipping(problems):
                shared = Shared(domain, now)
                for each in _conftests(folder, path):
                    shared.add(read_script(folder, each, problems), problems)
                if path in tables:
                    questions = read_questions(folder, path, problems)
                    suite.questions += [replace(q, setup=shared.setup(q.name)) for q in questions]
                elif path.suffix.lower() in YAML:
                    file = read_script(folder, path, problems)
                    if file.keys() & {"conversations", "test_cases"}:
                        shared.add(file, problems)
                    suite.conversations += conversations_in(file, shared, problems)
                    suite.cases += rasa_cases_in(file, shared, problems)
        return suite

    async def run(
        self, model: Model, folder: Path, endpoints: Path | None, problems: Problems
    ) -> Results:
        results, interpreter = Results(), model.interpreter
        if self.stories:
            results.stories = await check_stories(
                self.stories, model.ensemble, interpreter, end_to_end=self.end_to_end
            )
        if self.examples:
            readings = await read_examples(self.examples, interpreter, model.domain)
            results.understanding = UnderstandingResult(readings)
        if not self.talks:
            await interpreter.close()
            return results
        section = read_endpoints(folder, endpoints, problems)
        problems.raise_errors()
        async with Assistant(model, folder=folder, endpoints=section) as assistant:
            problems.extend(assistant.problems)
            results.conversations = await play_all(self.conversations, assistant)
            results.questions = await play_all(self.questions, assistant)
            results.cases = await play_all(self.cases, assistant, fail_fast=self.fail_fast)
        if model.domain.flows:
            played = (each for kind in results.played.values() for each in kind)
            results.coverage = Coverage.of(model.domain, played)
        return results


def _conftests(folder: Path, path: Path) -> list[Path]:
    """From the project's folder down to the file's."""
    root, parents = folder.resolve(), path.resolve().parents
    folders = [each for each in parents if each.is_relative_to(root)] or [parents[0], root]
    return [found for each in reversed(folders) if (found := settings_file(each, "conftest"))]
