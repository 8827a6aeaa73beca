"""Reads the tests that are run by talking: conversations in YAML, and questions in CSV."""

from collections.abc import Collection, Iterator
from pathlib import Path

from sportello.core.errors import Place, Problems, did_you_mean
from sportello.project.layout import shown
from sportello.project.nodes import YamlMap, skipping
from sportello.project.tables import read_table
from sportello.project.yaml_file import parse_yaml
from sportello.runtime.evaluation.codes import BAD_CONVERSATION, BAD_QUESTIONS
from sportello.runtime.evaluation.expectations import KINDS, Conversation, Exchange, Expectation
from sportello.text.files import read_text

_EXPECTED = {
    "source": ("source", "document", "page", "fonte", "documento", "pagina", "来源", "文档"),
    "verdict": ("verdict", "verdetto", "判定"),
    "tool": ("tool", "strumento", "工具"),
    "intent": ("intent", "intento", "意图"),
}
_HEADINGS = {
    "question": ("question", "questions", "query", "message", "domanda", "domande", "问题", "問題"),
    **{
        kind: (*names, *(f"expected {name}" for name in names)) for kind, names in _EXPECTED.items()
    },
}
_NOTHING = ("none", "null", "nessuna", "nessuno", "无")


def read_conversations(folder: Path, path: Path, problems: Problems) -> list[Conversation]:
    name = shown(folder, path)
    file = parse_yaml(read_text(path, name), name, problems)
    entries = file.mappings("conversations") if isinstance(file, YamlMap) else []
    conversations = []
    for entry in entries:
        with skipping(problems):
            entry.warn_of_unknown_keys(("conversation", "steps"), problems)
            exchanges = _exchanges(entry, problems)
            conversations.append(Conversation(entry.name("conversation"), entry.place(), exchanges))
    return conversations


def read_questions(folder: Path, path: Path, problems: Problems) -> list[Conversation]:
    """Each question is a conversation of its own. A row that expects nothing expects no source."""
    name = shown(folder, path)
    rows = read_table(read_text(path, name), name, _HEADINGS, _is_header, problems)
    if rows is None:
        fix = 'Add a header row with "question" and any of "source", "verdict" and "tool".'
        # Only a warning, since the tests of a project's actions may keep their own data here.
        problems.warn(BAD_QUESTIONS, "No header of test questions was found.", Place(name, 1), fix)
        return []
    questions = []
    for row, place in rows:
        if not (text := row.pop("question")):
            problems.warn(
                BAD_QUESTIONS, "The row has no question.", place, "Add it or delete the row."
            )
            continue
        expectations = [
            Expectation(kind, None if cell.lower() in _NOTHING else cell, place)
            for kind, cell in row.items()
            if cell.strip("-–")
        ]
        exchange = Exchange(text, place, expectations or [Expectation("source", None, place)])
        questions.append(Conversation(text, place, [exchange]))
    return questions


def _is_header(columns: Collection[str]) -> bool:
    return "question" in columns and len(columns) > 1


def _exchanges(entry: YamlMap, problems: Problems) -> list[Exchange]:
    exchanges: list[Exchange] = []
    steps = entry.mappings("steps")
    if not steps or "user" not in steps[0]:
        fix = 'Start its "steps:" with "- user: what the person types".'
        raise BAD_CONVERSATION.error("The conversation opens with no message.", entry.place(), fix)
    for step in steps:
        if "user" in step:
            exchanges.append(Exchange(step.name("user"), step.place(), []))
        for kind in step:
            with skipping(problems):
                exchanges[-1].expectations.extend(_expectations(step, kind))
    return exchanges


def _expectations(step: YamlMap, kind: str) -> Iterator[Expectation]:
    place = step.place(kind)
    if kind == "user":
        return
    if kind not in KINDS:
        fix = did_you_mean(kind, ("user", *KINDS), f"Use one of user, {', '.join(KINDS)}.")
        raise BAD_CONVERSATION.error(f'Unknown step "{kind}".', place, fix)
    if kind == "slot":
        slots = step.mapping(kind)
        yield from (Expectation(kind, (name, slots.value(name)), place) for name in slots)
    elif kind == "says":
        yield from (
            Expectation(kind, text, place) for text in step.names(kind) or [step.name(kind)]
        )
    else:
        yield from (Expectation(kind, name, place) for name in step.names(kind) or [None])
