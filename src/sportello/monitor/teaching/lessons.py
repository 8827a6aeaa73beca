"""What has been taught. The project's files are the truth, so an edit by hand counts too.

A message has one example and one answer at most: teaching it again replaces the earlier one.
"""

import csv
import hashlib
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal

from sportello.answers.documents import WRITTEN_ANSWERS
from sportello.core import names
from sportello.core.domain import Domain
from sportello.core.errors import Problems
from sportello.core.identity import Identity
from sportello.core.jsontext import JsonObject, dumps
from sportello.monitor.teaching.files import ListFile, remove_file, write_file
from sportello.project.knowledge.reader import FALLBACK_INTENT
from sportello.project.layout import KNOWLEDGE_ROOTS, Layout
from sportello.project.tables import read_table
from sportello.text.files import read_text
from sportello.text.tokens import fold

EXAMPLES_FILE = "data/reviewed.yml"
TESTS_FILE = "tests/reviewed.yml"
ANSWERS_FOLDER = f"documents/{WRITTEN_ANSWERS}"

_STORIES_FILE = "tests/test_reviewed.yml"
"""Earlier releases saved tests here, and answers as Markdown. Both can still be undone."""
_MARKDOWN_ANSWER = re.compile(r"^# (.+)\n([\s\S]*)", re.M)
_COLUMNS = ("question", "answer")
_OPENING_CHARACTERS = 80
_NOT_TAUGHT = {*names.COMMAND_INTENTS, names.NLU_FALLBACK, FALLBACK_INTENT}
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ufeff\ufffe\uffff\U0010ffff]")
_OPENS_MARKUP = re.compile(r"\](?=[({\[])")


@dataclass(frozen=True)
class Lesson:
    kind: Literal["example", "answer", "test", "dismissal"]
    key: str
    """Tells it from the others of its kind, and outlasts an edit of what it teaches."""
    messages: tuple[str, ...]
    taught: str = ""
    """An example's intent, or an answer's text."""
    file: str = ""
    entry: JsonObject = field(default_factory=dict, hash=False)
    """A test, as its file has it."""

    @property
    def name(self) -> str:
        return f"{self.kind}-{_digest(self.key)}"


def teachable_intents(domain: Domain) -> list[str]:
    """A retrieval intent is taught by its full name, such as `faq/hours`.

    A flow is taught through its `nlu_trigger`, or else as an intent of its own name.
    """
    keys = (name.removeprefix(names.RESPONSE_PREFIX) for name in domain.responses if "/" in name)
    flows = (name for name, f in domain.flows.items() if not (f.is_pattern or f.nlu_trigger))
    every = {*domain.intents, *keys, *flows}
    return sorted(every - domain.retrieval_intents - _NOT_TAUGHT, key=str.casefold)


def expected_of(intent: str, domain: Domain) -> tuple[str, str]:
    """What a test expects of a message that was taught as this intent: a kind and a name."""
    for flow in domain.flows.values():
        if not flow.is_pattern and intent in (flow.id, *(each.intent for each in flow.nlu_trigger)):
            return "flow", flow.id
    return ("response", names.RESPONSE_PREFIX + intent) if "/" in intent else ("intent", intent)


def as_example(message: str) -> str:
    """One line that is read back as plain words: never as entity mark-up or as a `/payload`."""
    line = " ".join(_UNPRINTABLE.sub(" ", message).split())
    return _OPENS_MARKUP.sub("] ", line).lstrip("/ ")


def wording(message: str) -> str:
    """The same for messages that differ only in case, accents and punctuation."""
    return " ".join(re.findall(r"[^\W_]+", fold(message))) or message


def opening_of(answer: str) -> str:
    """Heads an answer that has lost its question, where a visitor's words must not."""
    return _as_cell(answer)[:_OPENING_CHARACTERS].strip()


class Lessons:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        layout = Layout.find(folder, None, None, ())
        self.has_documents = layout.documents is not None
        self._is_knowledge = bool(layout.knowledge)
        self._example_files = [
            ListFile(folder, EXAMPLES_FILE, ("nlu",), 'version: "3.1"\n'),
            *(
                ListFile(folder, f"{root}/intents/reviewed.yaml", ("nlu", "intents"))
                for root in KNOWLEDGE_ROOTS
            ),
        ]
        self._test_files = {
            "conversation": ListFile(folder, TESTS_FILE, ("conversations",)),
            "story": ListFile(folder, _STORIES_FILE, ("stories",)),
        }

    def all(self) -> list[Lesson]:
        return self.answers() + self.examples() + self.tests()

    def examples(self) -> list[Lesson]:
        return [
            Lesson("example", wording(text), (text,), str(entry["intent"]), file.name)
            for file in self._example_files
            for entry in file.entries()
            for text in map(_text_of, _examples_in(entry))
        ]

    def answers(self) -> list[Lesson]:
        paths = sorted((self.folder / ANSWERS_FOLDER).glob("[!.~]*"))
        return [lesson for path in paths for lesson in _read_answer(path)]

    def tests(self) -> list[Lesson]:
        return [
            Lesson("test", str(entry.get(title)), _user_texts(entry), "", file.name, entry)
            for title, file in self._test_files.items()
            for entry in file.typed_entries()
        ]

    def add_example(self, message: str, intent: str, domain: Domain) -> Lesson:
        text, file = as_example(message), self._example_file(intent, domain)
        self.remove_examples([text])
        file.append({"intent": intent, "examples": [text] if self._is_knowledge else f"- {text}\n"})
        return Lesson("example", wording(text), (text,), intent, file.name)

    def remove_examples(self, messages: Iterable[str]) -> None:
        unwanted = {wording(as_example(message)) for message in messages}
        for file in self._example_files:
            file.change(partial(_without_examples, unwanted))

    def write_answer(self, messages: Sequence[str], text: str, replaced: Lesson | None) -> Lesson:
        """A row for each wording, since a search may not get from one to the next.

        The first is the editor's question, and the only one that visitors are shown.
        """
        by_wording: dict[str, str] = {}
        for question in filter(None, map(_as_cell, messages)):
            by_wording.setdefault(wording(question), question)
        questions = tuple(by_wording.values())
        stem = replaced.key if replaced else _file_stem(questions[0])
        while not replaced and any((self.folder / ANSWERS_FOLDER).glob(f"{stem}.*")):
            stem += "x"
        self.remove_questions(questions, spared=replaced)
        text = "\n".join(_UNPRINTABLE.sub(" ", line) for line in text.strip().splitlines())
        return self._save_answer(Lesson("answer", stem, questions, text), replaced)

    def remove_questions(self, messages: Iterable[str], spared: Lesson | None = None) -> None:
        unwanted = {wording(as_example(message)) for message in messages}
        for lesson in self.answers():
            kept = tuple(each for each in lesson.messages if wording(each) not in unwanted)
            if lesson == spared or kept == lesson.messages:
                continue
            opening = opening_of(lesson.taught)
            if kept and kept != (opening,):
                kept = kept if kept[0] == lesson.messages[0] else (opening, *kept)
                self._save_answer(Lesson("answer", lesson.key, kept, lesson.taught), lesson)
            else:
                self.remove(lesson)

    def add_test(self, steps: list[JsonObject], identity: Identity | None = None) -> Lesson:
        """One with the same messages is replaced. Its clock stays at today, so dates keep."""
        messages = _user_texts({"steps": steps})
        title = f"{as_example(messages[0])[:50]} ({_digest(dumps(messages).decode())[:6]})"
        now = datetime.now().astimezone().isoformat(timespec="minutes")
        person = {"identity": {"sub": identity.subject, **identity.claims}} if identity else {}
        entry = {"conversation": title, "now": now, **person, "steps": steps}
        return self.restore_test(Lesson("test", title, messages, file=TESTS_FILE, entry=entry))

    def restore_test(self, test: Lesson) -> Lesson:
        self.remove(test)
        next(file for file in self._test_files.values() if file.name == test.file).append(
            test.entry
        )
        return test

    def cut_tests(self, messages: Iterable[str], expected: tuple[str, str]) -> list[Lesson]:
        """Ends each test where it expects something else of one of the messages.

        Gives those of which nothing is left.
        """
        corrected, removed = {wording(as_example(each)) for each in messages}, []
        for test in self.tests():
            steps = test.entry.get("steps") or []
            if (end := next(_contradictions(steps, corrected, expected), None)) is None:
                continue
            if _user_texts({"steps": steps[:end]}):
                self.restore_test(replace(test, entry=test.entry | {"steps": steps[:end]}))
            else:
                self.remove(test)
                removed.append(test)
        return removed

    def remove(self, lesson: Lesson) -> None:
        if lesson.kind == "example":
            self.remove_examples(lesson.messages)
        elif lesson.kind == "answer":
            remove_file(self.folder, lesson.file)
        elif lesson.kind == "test":
            for title, file in self._test_files.items():
                file.change(partial(_unless_titled, title, lesson.key))

    def _save_answer(self, lesson: Lesson, replaced: Lesson | None) -> Lesson:
        file, table = f"{ANSWERS_FOLDER}/{lesson.key}.csv", io.StringIO()
        rows = ((question, lesson.taught) for question in lesson.messages)
        csv.writer(table, lineterminator="\n").writerows([_COLUMNS, *rows])
        write_file(self.folder, file, table.getvalue())
        if replaced and replaced.file != file:
            self.remove(replaced)
        return Lesson("answer", lesson.key, lesson.messages, lesson.taught, file)

    def _example_file(self, intent: str, domain: Domain) -> ListFile:
        """An intent in `training_data/` replaces its namesake, so examples go beside its others."""
        own, *in_knowledge = self._example_files
        if not self._is_knowledge:
            return own
        place = domain.intents[intent].place if intent in domain.intents else None
        root = place.file.partition("/")[0] if place else ""
        return in_knowledge[KNOWLEDGE_ROOTS.index(root) if root in KNOWLEDGE_ROOTS else 0]


def _as_cell(message: str) -> str:
    """A spreadsheet would run a cell that opens with one of these signs."""
    return as_example(message).lstrip("=+-@＝＋－＠`/ ")


def _examples_in(entry: JsonObject) -> list[Any]:
    examples = entry.get("examples", "") if "intent" in entry else ""
    if isinstance(examples, str):
        return [
            line[1:].strip() for line in map(str.strip, examples.split("\n")) if line[:1] == "-"
        ]
    return list(examples)


def _text_of(example: Any) -> str:
    return str(example.get("text", "") if isinstance(example, dict) else example).strip()


def _without_examples(unwanted: set[str], entry: JsonObject) -> JsonObject | None:
    examples = _examples_in(entry)
    kept = [each for each in examples if wording(_text_of(each)) not in unwanted]
    if kept == examples:
        return entry
    is_block = isinstance(entry["examples"], str)
    written = "".join(f"- {each}\n" for each in kept) if is_block else kept
    return entry | {"examples": written} if kept else None


def _unless_titled(key: str, title: str, entry: JsonObject) -> JsonObject | None:
    return None if entry.get(key) == title else entry


def _contradictions(
    steps: list[Any], corrected: set[str], expected: tuple[str, str]
) -> Iterator[int]:
    """An answer to a task's question is read in its own way, whatever it was taught as."""
    steps = [step if isinstance(step, dict) else {} for step in steps]
    starts = [at for at, step in enumerate(steps) if "user" in step]
    earlier: list[tuple[str, Any]] = []
    for start, end in pairwise([*starts, len(steps)]):
        checks = [pair for step in steps[start:end] for pair in step.items()]
        is_answer = any(
            name and (kind == "form" or (kind == "flow" and (kind, name) in checks))
            for kind, name in earlier
        )
        is_corrected = wording(as_example(str(steps[start]["user"]))) in corrected
        if is_corrected and not is_answer and expected not in checks:
            yield start
        earlier = checks


def _user_texts(test: JsonObject) -> tuple[str, ...]:
    steps = (step for step in test.get("steps") or () if isinstance(step, dict))
    return tuple(str(step["user"]).strip() for step in steps if "user" in step)


def _read_answer(path: Path) -> Iterator[Lesson]:
    file = f"{ANSWERS_FOLDER}/{path.name}"
    if path.suffix == ".md" and (page := _MARKDOWN_ANSWER.search(read_text(path, file))):
        yield Lesson("answer", path.stem, (page[1].strip(),), page[2].strip(), file)
    elif path.suffix == ".csv":
        headings, is_header = {name: [name] for name in _COLUMNS}, set(_COLUMNS).issubset
        rows = read_table(read_text(path, file), file, headings, is_header, Problems()) or []
        if questions := tuple(row["question"] for row, _ in rows):
            yield Lesson("answer", path.stem, questions, rows[0][0]["answer"], file)


def _file_stem(question: str) -> str:
    words = re.findall(r"[^\W_]+", wording(question))
    return "-".join([*words[:5], ""])[:40] + _digest(wording(question))[:4]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
