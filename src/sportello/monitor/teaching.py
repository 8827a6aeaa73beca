"""Writes what the Review page learns into files of its own in the project.

It only appends to the YAML files, so comments and edits in them stay.
"""

import hashlib
import re
import textwrap
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from sportello.answers.documents import FAQ
from sportello.core import events as ev
from sportello.core import names
from sportello.core.domain import Domain
from sportello.core.errors import Place, Problems, SportelloError
from sportello.core.jsontext import JsonObject
from sportello.core.turn import Turn
from sportello.monitor.codes import CANNOT_TEACH
from sportello.project.knowledge.reader import FALLBACK_INTENT
from sportello.project.layout import KNOWLEDGE_ROOTS, Layout, located
from sportello.project.nlu_export import dump_yaml
from sportello.project.yaml_file import parse_yaml
from sportello.text.files import read_text
from sportello.text.tokens import fold

EXAMPLES_FILE = "data/reviewed.yml"
STORIES_FILE = "tests/test_reviewed.yml"
ANSWERS_FOLDER = "documents/reviewed"

_HEADER = "# Added from the monitor's Review page. Edit or move anything here.\n"
_NOT_TAUGHT = {*names.COMMAND_INTENTS, names.NLU_FALLBACK, FALLBACK_INTENT}
_NOT_IN_STORIES = {names.ACTION_LISTEN, names.ACTION_SESSION_START}
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ufeff\ufffe\uffff\U0010ffff]")
_OPENS_MARKUP = re.compile(r"\](?=[({\[])")


def teachable_intents(domain: Domain) -> list[str]:
    """A retrieval intent is taught by its full name, such as `faq/hours`."""
    keys = (name.removeprefix(names.RESPONSE_PREFIX) for name in domain.responses if "/" in name)
    every = {*domain.intents, *keys}
    return sorted(every - domain.retrieval_intents - _NOT_TAUGHT, key=str.casefold)


def as_example(message: str) -> str:
    """One line that is read back as plain words: never as entity mark-up or as a `/payload`."""
    line = " ".join(_UNPRINTABLE.sub(" ", message).split())
    return _OPENS_MARKUP.sub("] ", line).lstrip("/ ")


def add_examples(folder: Path, domain: Domain, intent: str, messages: Iterable[str]) -> None:
    examples = list(dict.fromkeys(filter(None, map(as_example, messages))))
    if not examples:
        return
    if Layout.find(folder, None, None, ()).knowledge:
        block = textwrap.indent(dump_yaml([{"intent": intent, "examples": examples}]), "  ")
        file = f"{_knowledge_root(domain, intent)}/intents/reviewed.yaml"
        _append(folder, file, "nlu:\n  intents:\n", block)
    else:
        lines = "".join(f"- {example}\n" for example in examples)
        block = dump_yaml([{"intent": intent, "examples": lines}])
        _append(folder, EXAMPLES_FILE, 'version: "3.1"\nnlu:\n', block)


def has_documents(folder: Path) -> bool:
    return Layout.find(folder, None, None, ()).documents is not None


def add_answer(folder: Path, question: str, answer: str) -> None:
    """A page for each question, so a second answer to the same question replaces the first."""
    words = re.findall(r"[^\W_]+", fold(question))
    digest = hashlib.sha256(" ".join(words).encode()).hexdigest()[:4]
    file = f"{ANSWERS_FOLDER}/{'-'.join([*words[:5], ''])[:40]}{digest}.md"
    body = "\n".join(answer.splitlines())
    _write(folder, file, f"---\ntype: {FAQ}\n---\n# {question}\n\n{body}\n")


def add_story(folder: Path, turns: Sequence[Turn], meant: str | None = None) -> None:
    """With `meant`, the story ends at the last message, which should have had that intent."""
    steps: list[JsonObject] = []
    for turn in turns[:-1] if meant else turns:
        if any(isinstance(event, ev.SessionStarted) for event in turn.events):
            steps.clear()
        if any(isinstance(event, ev.Restarted) for event in turn.events):
            steps.clear()
        elif not any(isinstance(event, ev.UserUtteranceReverted) for event in turn.events):
            steps += _steps(turn)
    if meant:
        steps.append(_user_step(turns[-1].text or "", meant, []))
    if not any("intent" in step for step in steps):
        raise CANNOT_TEACH.error("No turn of this conversation's last session was understood.")
    story = {"story": f"turn {turns[-1].id[:8]}", "steps": steps}
    _append(folder, STORIES_FILE, 'version: "3.1"\nstories:\n', dump_yaml([story]))


def _knowledge_root(domain: Domain, intent: str) -> str:
    """An intent in `training_data/` replaces its namesake, so examples go beside its others."""
    place = domain.intents[intent].place
    root = place.file.partition("/")[0] if place else ""
    return root if root in KNOWLEDGE_ROOTS else KNOWLEDGE_ROOTS[0]


def _steps(turn: Turn) -> list[JsonObject]:
    steps: list[JsonObject] = []
    for event in turn.events:
        match event:
            case ev.UserUttered(intent=str(intent)):
                steps.append(_user_step(event.text or "", intent, event.entities))
            case ev.ActionExecuted(name=name) if name not in _NOT_IN_STORIES:
                steps.append({"action": name})
            case ev.SlotSet(name=name, value=value) if name != names.SESSION_METADATA_SLOT:
                steps.append({"slot_was_set": [{name: value}]})
            case ev.ActiveLoop(name=loop):
                steps.append({"active_loop": loop})
    return steps


def _user_step(text: str, intent: str, entities: list[JsonObject]) -> JsonObject:
    step: dict[str, Any] = {"intent": intent}
    is_payload = text.lstrip().startswith(f"/{intent}")
    if not is_payload and (words := as_example(text)):
        step["user"] = words + "\n"
    if entities:
        kept = ("entity", "value", "role", "group")
        step["entities"] = [{key: each[key] for key in kept if key in each} for each in entities]
    return step


def _append(folder: Path, file: str, opening: str, block: str) -> None:
    path = located(folder, file)
    before = read_text(path, file) if path.exists() else ""
    if block in before:
        return
    text = (before.rstrip("\n") + "\n" if before.strip() else _HEADER + opening) + block
    try:
        parse_yaml(text, file, Problems())
    except SportelloError:
        fix = "Mend it or rename it, and a new one is started."
        raise CANNOT_TEACH.error("Nothing can be added to this file.", Place(file), fix) from None
    _write(folder, file, text)


def _write(folder: Path, file: str, text: str) -> None:
    path = located(folder, file)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".{path.name}")
        draft.write_text(text, encoding="utf-8", newline="\n")
        draft.replace(path)
    except OSError as error:
        message = f"The file cannot be written: {error.strerror}."
        raise CANNOT_TEACH.error(message, Place(file)) from None
