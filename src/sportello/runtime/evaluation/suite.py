"""Finds the tests that a project has, and runs them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sportello.core.domain import Domain
from sportello.core.errors import Problems
from sportello.project.data_files import read_test_stories
from sportello.project.examples import Example
from sportello.project.layout import YAML, files_in, named
from sportello.project.legacy.dialogue import rename_actions
from sportello.project.model import Project
from sportello.project.nodes import skipping
from sportello.project.services import read_endpoints
from sportello.project.stories import Story
from sportello.runtime.assistant import Assistant
from sportello.runtime.evaluation.conversations import play_all
from sportello.runtime.evaluation.expectations import Conversation
from sportello.runtime.evaluation.results import Results
from sportello.runtime.evaluation.scripts import read_conversations, read_questions
from sportello.runtime.evaluation.stories import check_stories
from sportello.runtime.evaluation.understanding import UnderstandingResult, read_examples
from sportello.runtime.model import Model

_TABLES = (".csv", ".tsv")


@dataclass
class Suite:
    stories: Sequence[Story] = ()
    end_to_end: bool = False
    examples: Sequence[Example] = ()
    conversations: list[Conversation] = field(default_factory=list)
    questions: list[Conversation] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.stories or self.examples or self.conversations or self.questions)

    @classmethod
    def find(
        cls, folder: Path, paths: Sequence[Path], domain: Domain, problems: Problems
    ) -> "Suite":
        """The stories, conversations and questions in `paths`, or else in `tests/`."""
        given = [named(folder, path) for path in paths]
        files = files_in(given or [folder / "tests"], (*YAML, ".md", *_TABLES))
        tables = [path for path in files if path.suffix.lower() in _TABLES]
        stories = read_test_stories(
            folder, (each for each in files if each not in tables), problems
        )
        suite = cls(rename_actions(Project(folder, domain=domain, stories=stories)).stories)
        for path in files:
            with skipping(problems):
                if path in tables:
                    suite.questions += read_questions(folder, path, problems)
                elif path.suffix.lower() in YAML:
                    suite.conversations += read_conversations(folder, path, problems)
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
        if not (self.conversations or self.questions):
            await interpreter.close()
            return results
        section = read_endpoints(folder, endpoints, problems)
        problems.raise_errors()
        async with Assistant(model, folder=folder, endpoints=section) as assistant:
            problems.extend(assistant.problems)
            results.conversations = await play_all(self.conversations, assistant)
            results.questions = await play_all(self.questions, assistant)
        return results
