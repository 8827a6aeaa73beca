"""Rasa 1.x Markdown: telling its three kinds of file apart, and reading examples and responses."""

import re
from pathlib import Path

from sportello.core.domain import Variation
from sportello.core.errors import Place, Problems, did_you_mean
from sportello.core.names import RESPONSE_PREFIX
from sportello.project.codes import IGNORED_FILE, IGNORED_LINE
from sportello.project.legacy.lookup_files import read_lookup_file
from sportello.project.legacy.markdown_stories import Line, read_markdown_stories
from sportello.project.nlu_yaml import KINDS, add_block
from sportello.project.nodes import skipping
from sportello.project.training_data import TrainingData

_COMMENT = re.compile(r"<!--.*?(-->|\Z)", re.DOTALL)
_NLU_HEADING = re.compile(r"##\s*(\w+)\s*:(.+)")
_RETRIEVAL_INTENT = re.compile(r"\*\s*[^\s:{/]+/[^:{]+")
_ACTION = re.compile(r"-\s*(utter|respond|action)_\S+")


def read_markdown(
    text: str, file: str, folder: Path, data: TrainingData, problems: Problems
) -> None:
    lines = _lines(text, file, problems)
    messages = [line for line, _ in lines if line.startswith("*")]
    if any(_nlu_heading(line) for line, _ in lines):
        _read_nlu(lines, folder, data, problems)
    elif (
        messages
        and all(map(_RETRIEVAL_INTENT.fullmatch, messages))
        and not any(_ACTION.fullmatch(line) for line, _ in lines)
    ):
        _read_responses(lines, data)
    elif any(line.startswith(("*", ">")) for line, _ in lines):
        data.stories += read_markdown_stories(lines, problems)
    elif any(not line.startswith("#") for line, _ in lines):
        fix = 'Examples start with "## intent:name", and a story\'s messages with "* ".'
        problems.warn(IGNORED_FILE, "The file holds no examples or stories.", Place(file), fix)


def _lines(text: str, file: str, problems: Problems) -> list[Line]:
    def blank(comment: re.Match[str]) -> str:
        if not comment[1]:
            place = Place(file, text.count("\n", 0, comment.start()) + 1)
            message = "This comment never ends, so the rest of the file is skipped."
            problems.warn(IGNORED_LINE, message, place, 'End it with "-->".')
        return "\n" * comment[0].count("\n")

    numbered = enumerate(_COMMENT.sub(blank, text).split("\n"), 1)
    return [(line.strip(), Place(file, number)) for number, line in numbered if line.strip()]


def _nlu_heading(line: str) -> tuple[str, str] | None:
    heading = _NLU_HEADING.fullmatch(line)
    if heading and heading[1].lower() in KINDS:
        return heading[1].lower(), heading[2].strip()
    return None


def _read_nlu(lines: list[Line], folder: Path, data: TrainingData, problems: Problems) -> None:
    blocks: list[tuple[str, str, list[Line], Place]] = []
    kind = ""
    items: list[Line] = []
    for line, place in lines:
        if heading := _nlu_heading(line):
            kind, items = heading[0], []
            blocks.append((*heading, items, place))
        elif unknown := _NLU_HEADING.fullmatch(line):
            kind, items = "", []
            fix = did_you_mean(unknown[1], KINDS, f"Use one of {', '.join(KINDS)}.")
            problems.warn(IGNORED_LINE, f'The section "{line[:60]}" is skipped.', place, fix)
        elif line.startswith(("-", "*", "+")):
            if item := line[1:].strip():
                items.append((item, place))
        elif line.startswith("#"):
            continue
        elif kind == "lookup":
            with skipping(problems):
                items += [(each, place) for each in read_lookup_file(line, folder, place, data)]
        else:
            message = f'The line "{line[:60]}" is skipped.'
            problems.warn(IGNORED_LINE, message, place, 'Start an example with "- ".')
    for block in blocks:
        add_block(*block, data, problems)


def _read_responses(lines: list[Line], data: TrainingData) -> None:
    name = None
    for line, place in lines:
        if line.startswith("*"):
            name = RESPONSE_PREFIX + line[1:].strip()
        elif line.startswith("-") and name:
            variation = Variation(content={"text": line[1:].strip()}, place=place)
            data.responses[name] = (*data.responses.get(name, ()), variation)
