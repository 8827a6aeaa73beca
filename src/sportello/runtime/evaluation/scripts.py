"""Reads the tests that talk: our conversations, Rasa's test cases, and questions."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from pathlib import Path

from sportello.answers.thresholds import KnownQuestion
from sportello.core.commands import Command, parse_command
from sportello.core.errors import Place, Problems, SportelloError, did_you_mean
from sportello.languages import all_words
from sportello.project.layout import shown
from sportello.project.nodes import YamlMap, skipping
from sportello.project.tables import read_table
from sportello.project.yaml_file import parse_yaml
from sportello.runtime.evaluation.assertions import Assertion, read_assertion, read_step
from sportello.runtime.evaluation.codes import BAD_CONVERSATION, BAD_QUESTIONS
from sportello.runtime.evaluation.expectations import (
    KINDS,
    Check,
    Conversation,
    Exchange,
    Expectation,
)
from sportello.runtime.evaluation.setups import Shared
from sportello.runtime.fingerprints import question_tables
from sportello.text.files import read_text

_EXPECTED = {kind: all_words("tables", kind) for kind in ("source", "verdict", "tool", "intent")}
_HEADINGS = {
    "question": (*all_words("tables", "question"), *all_words("tables", "message")),
    **{
        kind: (*names, *(f"expected {name}" for name in names)) for kind, names in _EXPECTED.items()
    },
}
_NOTHING = all_words("tables", "nothing")
_TEST_KEYS = ("steps", "now", "fixtures", "metadata", "identity")
_TEST_LISTS = ("conversations", "test_cases", "stories")
_READ_KEYS = (*_TEST_LISTS, "rules", "flows", "test_results")
_LIST_THEM = 'List the tests under "conversations:", "test_cases:" or "stories:".'
_MESSAGE_KEYS = ("user", "commands", "metadata")
_RASA_STEPS = ("bot", "utter", "slot_was_set", "slot_was_not_set")


def read_script(folder: Path, path: Path, problems: Problems) -> YamlMap:
    name = shown(folder, path)
    file = parse_yaml(read_text(path, name), name, problems)
    if isinstance(file, YamlMap):
        unread = {key: each for key, each in file.items() if key not in _READ_KEYS}
        for key in (key for key, each in unread.items() if _holds_a_test({key: each})):
            fix = did_you_mean(key, _TEST_LISTS if key != "steps" else (), _LIST_THEM)
            problems.error(BAD_CONVERSATION, f'No test under "{key}" is run.', file.place(key), fix)
        return file
    if _holds_a_test(file):
        problems.error(BAD_CONVERSATION, "No test in the file is run.", Place(name, 1), _LIST_THEM)
    return YamlMap(name)


def _holds_a_test(value: object) -> bool:
    """The tests of a project's actions may keep other data here, which is no fault."""
    if isinstance(value, list):
        return any(map(_holds_a_test, value))
    if not isinstance(value, dict):
        return False
    steps = value.get("steps")
    messages = (each for each in steps if isinstance(each, dict)) if isinstance(steps, list) else ()
    is_test = any(each.keys() & {"user", "intent"} for each in messages)
    return is_test or any(map(_holds_a_test, value.values()))


def conversations_in(file: YamlMap, shared: Shared, problems: Problems) -> list[Conversation]:
    conversations = []
    for entry in file.mappings("conversations"):
        with skipping(problems):
            entry.warn_of_unknown_keys(("conversation", *_TEST_KEYS), problems)
            name = entry.name("conversation")
            setup = shared.setup(name, entry)
            opening, *exchanges = _exchanges(entry, shared, _expectations, problems)
            if opening.expectations:
                raise _no_message(entry)
            exchanges = [opening, *exchanges] if setup.slots else exchanges
            conversations.append(Conversation(name, entry.place(), exchanges, setup))
    return conversations


def rasa_cases_in(file: YamlMap, shared: Shared, problems: Problems) -> list[Conversation]:
    cases = []
    for entry in file.mappings("test_cases"):
        with skipping(problems):
            entry.warn_of_unknown_keys(("test_case", *_TEST_KEYS), problems)
            name, exchanges = (
                entry.name("test_case"),
                _exchanges(entry, shared, _assertions, problems),
            )
            cases.append(Conversation(name, entry.place(), exchanges, shared.setup(name, entry)))
    return cases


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
        expectations: list[Check] = [
            Expectation(kind, None if cell.lower() in _NOTHING else cell, place)
            for kind, cell in row.items()
            if cell.strip("-–")
        ]
        exchange = Exchange(text, place, expectations or [Expectation("source", None, place)])
        questions.append(Conversation(text, place, [exchange]))
    return questions


def known_questions(folder: Path) -> list[KnownQuestion]:
    """The test questions that expect a source, or none. Faults are left for `test` to report."""
    found = []
    for path in question_tables(folder):
        with skipping(Problems()):
            for each in read_questions(folder, path, Problems()):
                [exchange] = each.exchanges
                for check in exchange.expectations:
                    if isinstance(check, Expectation) and check.kind == "source":
                        found.append(KnownQuestion(each.name, check.value and check.names))
    return found


def _is_header(columns: Collection[str]) -> bool:
    return "question" in columns and len(columns) > 1


def _exchanges(
    entry: YamlMap,
    shared: Shared,
    read_checks: Callable[[YamlMap, str], Iterator[Check]],
    problems: Problems,
) -> list[Exchange]:
    """The first is the start of the session."""
    exchanges = [Exchange(None, entry.place(), [])]
    for step in entry.mappings("steps"):
        if "user" in step:
            metadata = shared.metadata_of(entry) | shared.metadata_of(step)
            text = (step.text("user") or "").strip()
            exchanges.append(Exchange(text, step.place(), [], metadata, _commands(step)))
        for key in step:
            if not (key in _MESSAGE_KEYS and "user" in step):
                with skipping(problems):
                    exchanges[-1].expectations.extend(read_checks(step, key))
    if len(exchanges) == 1 and not exchanges[0].expectations:
        raise _no_message(entry)
    return exchanges


def _no_message(entry: YamlMap) -> SportelloError:
    fix = 'Start its "steps:" with "- user: what the person types".'
    return BAD_CONVERSATION.error("The conversation opens with no message.", entry.place(), fix)


def _commands(step: YamlMap) -> tuple[Command, ...]:
    try:
        return tuple(map(parse_command, step.names("commands")))
    except ValueError as error:
        fix = "Put each on a line of its own, or in quotes."
        raise BAD_CONVERSATION.error(str(error), step.place("commands"), fix) from None


def _assertions(step: YamlMap, kind: str) -> Iterator[Check]:
    if kind in _RASA_STEPS:
        yield from read_step(step, kind)
    elif kind == "assertions":
        is_ordered, previous = step.flag("assertion_order_enabled", False), None
        for entry in step.mappings(kind):
            for each in (found for key in entry for found in read_assertion(entry, key)):
                if is_ordered and isinstance(each, Assertion) and not each.is_negated:
                    previous = each = replace(each, after=previous)
                yield each
    elif kind != "assertion_order_enabled":
        known = (*_MESSAGE_KEYS, "assertions", *_RASA_STEPS)
        fix = did_you_mean(kind, set(known) - {kind}, f"Use one of {', '.join(known)}.")
        raise BAD_CONVERSATION.error(f'Unknown step "{kind}".', step.place(kind), fix)


def _expectations(step: YamlMap, kind: str) -> Iterator[Check]:
    place = step.place(kind)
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
