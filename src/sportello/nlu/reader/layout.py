"""How a message and its situation become one input of the network, and how its output is read.

Training and serving both use this module, so they cannot drift apart. One input is

    [CLS] message [SEP] open task, yes/no question, slots with their options, tasks to choose [SEP]

A piece's token type says which of these it belongs to and, in the message, what the grammar
found there. The network scores each *query* (the whole input, a slot, a task) against each
*target* (the whole message, one of its pieces, an option).
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import IntEnum
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from sportello.core.situation import Field, Question, Task
from sportello.text.pieces import Pieces
from sportello.values.parser import find_values

MAX_MESSAGE_PIECES = 120
MAX_CHARACTERS = 8 * MAX_MESSAGE_PIECES
_LONGEST_VALUE = 40

ACTS = (
    *("yes", "no", "cancel", "skip", "back", "repeat", "explain", "wait", "question"),
    *("smalltalk", "handover", "unsure", "change", "retry", "resume", "several"),
)
"""What a message does besides giving values. Each is scored by itself."""

NOTHING, CHANGE, TRUE, FALSE = range(4)
"""The first outcomes for a slot. Its options follow, and then the message's spans."""
FIRST_OPTION = 4

_PLACES = 6
_START, _END, _OPTION, _TASK, _NO_TASK, _SPLIT, _LAST, _PLACE = range(8)
_PLAIN = _PLACE + _PLACES
_ACT = _PLAIN + FIRST_OPTION
OUTPUTS = _ACT + len(ACTS)


class Role(IntEnum):
    MESSAGE = 0
    OPEN_TASK = 1
    YES_OR_NO = 2
    EMPTY = 3
    FILLED = 4
    ASKED = 5
    VALUE = 6
    OPTION = 7
    TASK = 8


_FOUND = {
    "time": 1, "duration": 2, "amount-of-money": 3, "number": 4, "ordinal": 5,
    "email": 6, "phone-number": 6, "url": 6,
}  # fmt: skip
_CAPITAL = 7
_KINDS = [(Role.MESSAGE, found) for found in range(_CAPITAL + 1)] + [(r, 0) for r in list(Role)[1:]]
TOKEN_TYPES = [(role, found, echo) for role, found in _KINDS for echo in (False, True)]
"""Role, what was found in the piece, and whether it is in both the message and the rest."""
_TYPE_ID = {each: number for number, each in enumerate(TOKEN_TYPES)}

_KIND_WORDS = {"bool": "whether", "person": "name"}
ANY_DAY = datetime(2030, 1, 15, 9, tzinfo=UTC)
_NAME_PARTS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W_a-zA-Z]+")
_IN_WORD = re.compile(r"[^\W\d_\u2e80-\u9fff]{2}|\d{2}")

Range = tuple[int, int]


class Match(NamedTuple):
    """A value that the grammar found."""

    start: int
    end: int
    dimension: str
    info: dict[str, Any]


@dataclass(frozen=True)
class Message:
    text: str
    ids: list[int]
    offsets: list[Range]
    found: list[int]
    matches: list[Match]
    spans: np.ndarray
    """The first and last piece of each run of whole words, as two rows."""
    is_cut: bool

    def characters(self, span: int) -> Range:
        first, last = self.spans[:, span]
        reaches_cut = self.is_cut and last == len(self.ids) - 1
        return self.offsets[first][0], len(self.text) if reaches_cut else self.offsets[last][1]


@dataclass
class Input:
    message: Message
    fields: Sequence[Field]
    ids: list[int] = field(default_factory=list)
    types: list[int] = field(default_factory=list)
    queries: list[Range] = field(default_factory=list)
    """The whole input, then each field, then each task."""
    targets: list[Range] = field(default_factory=list)
    """The message, then each of its pieces, then each option."""
    options: list[range] = field(default_factory=list)
    """For each field, its options' places among the targets."""

    def pooling(self, ranges: Sequence[Range]) -> np.ndarray:
        """The matrix that takes the mean of each range of pieces."""
        starts, ends = np.array(ranges).T[:, :, None]
        places = np.arange(len(self.ids))
        return np.asarray(((places >= starts) & (places < ends)) / (ends - starts), np.float32)

    # `scores` is queries × targets × outputs, from NumPy or from PyTorch.

    def act_scores(self, scores: Any) -> Any:
        return scores[0, 0, _ACT:]

    def split_scores(self, scores: Any) -> Any:
        """For each piece, that a second request begins there."""
        return scores[0, 1 : 1 + len(self.message.ids), _SPLIT]

    def task_scores(self, scores: Any) -> Any:
        """For each task, against starting none."""
        return scores[1 + len(self.fields) : len(self.queries), 0, _TASK] - scores[0, 0, _NO_TASK]

    def field_scores(self, scores: Any, number: int, join: Callable[[list[Any]], Any]) -> Any:
        """For each outcome of a field. Only one of them is so."""
        own, options = scores[1 + number], self.options[number]
        is_bool = self.fields[number].kind == "bool"
        parts = [own[0, _PLAIN : _PLAIN + TRUE], own[0, _PLAIN + TRUE : _ACT] - 1e4 * (not is_bool)]
        for place, target in enumerate(options):
            score = own[target, _OPTION] + own[0, _PLACE + min(place, _PLACES - 1)]
            parts.append((score + own[0, _LAST] * (target == options[-1]))[None])
        if not is_bool:
            firsts, lasts = self.message.spans + 1
            parts.append(own[firsts, _START] + own[lasts, _END])
        return join(parts)


class Layout:
    def __init__(self, cut: Callable[[str, int], Pieces]) -> None:
        """`cut` gives at most so many pieces of a text, between its two separators."""
        self._cut = cut
        self._cls, self._sep = cut("", 2).ids.tolist()
        self._pieces = lru_cache(maxsize=8192)(lambda text: cut(text, 32).ids[1:-1].tolist())

    def is_one_piece(self, word: str) -> bool:
        return len(self._pieces(word)) == 1

    def message(self, text: str, language: str) -> Message:
        seen = text[:MAX_CHARACTERS]
        pieces = self._cut(seen, MAX_MESSAGE_PIECES + 3)
        ids = pieces.ids[1:-1][:MAX_MESSAGE_PIECES].tolist()
        places = pieces.offsets[1 : 1 + len(ids)].tolist()
        offsets = [(end - len(seen[start:end].lstrip()), end) for start, end in places]
        read_up_to = offsets[-1][1] + _LONGEST_VALUE if offsets else 0
        matches = find_matches(seen[:read_up_to], language)
        found = [_found_in(seen, start, end, matches) for start, end in offsets]
        is_cut = len(text) > MAX_CHARACTERS or len(pieces.ids) - 2 > MAX_MESSAGE_PIECES
        return Message(text, ids, offsets, found, matches, _spans(seen, offsets), is_cut)

    def input(
        self,
        message: Message,
        task: Task | None,
        question: Question | None,
        fields: Sequence[Field] = (),
        tasks: Sequence[Task] = (),
    ) -> Input:
        size = len(message.ids)
        laid = Input(message, fields, queries=[(0, 1)], targets=[(1, size + 2)])
        laid.targets += [(place, place + 1) for place in range(1, size + 1)]
        rest: list[tuple[int, Role]] = []

        def add(text: str, role: Role, limit: int) -> Range:
            start = size + 2 + len(rest)
            rest.extend((piece, role) for piece in self._pieces(text)[:limit] or [self._sep])
            return start, size + 2 + len(rest)

        if task:
            add(task.description or in_words(task.name), Role.OPEN_TASK, 12)
        if question and is_yes_or_no(question):
            asking = question.text or question.field.description or in_words(question.field.name)
            add(_last_sentence(asking), Role.YES_OR_NO, 16)
        for each in fields:
            is_asked = question is not None and question.field.name == each.name
            role = Role.ASKED if is_asked else Role.EMPTY if each.value is None else Role.FILLED
            said = question.text if question and is_asked else ""
            laid.queries.append(add(_describe_field(each, task, said), role, 26 if said else 18))
            if each.value is not None and each.kind in ("text", "person"):
                add(str(each.value), Role.VALUE, 4)
            first = len(laid.targets)
            if each.kind != "bool":
                laid.targets += [add(f"/ {one.label}", Role.OPTION, 14) for one in each.options]
            laid.options.append(range(first, len(laid.targets)))
        for other in tasks:
            start, end = add(f"/ {describe_task(other)}", Role.TASK, 24)
            if other.examples:
                _, end = add(other.examples[0], Role.VALUE, 12)
            laid.queries.append((start, end))

        echoes = set(message.ids) & {piece for piece, _ in rest}
        pieces = [(self._cls, Role.MESSAGE, 0)]
        pieces += [(i, Role.MESSAGE, f) for i, f in zip(message.ids, message.found, strict=True)]
        pieces += [(self._sep, Role.MESSAGE, 0), *((piece, role, 0) for piece, role in rest)]
        laid.ids = [piece for piece, _, _ in pieces]
        laid.types = [_TYPE_ID[role, found, piece in echoes] for piece, role, found in pieces]
        return laid


def find_matches(text: str, language: str, dimensions: Sequence[str] | None = None) -> list[Match]:
    """Only where a value stands matters to the reader, so any day will do for today."""
    entities = find_values(text, locale=language, now=ANY_DAY, dimensions=dimensions)
    return [Match(e["start"], e["end"], e["entity"], e["additional_info"]) for e in entities]


def is_yes_or_no(question: Question) -> bool:
    return question.kind in ("read_back", "offer") or question.field.kind == "bool"


@lru_cache(maxsize=8192)
def in_words(name: str) -> str:
    return " ".join(_NAME_PARTS.findall(name)).lower()


def describe_task(task: Task) -> str:
    return _join_new(task.title or in_words(task.name), task.description)


def _describe_field(slot: Field, task: Task | None, question: str) -> str:
    name = slot.title.lower() or in_words(slot.name)
    if task and slot.description:
        name = " ".join(word for word in name.split() if word not in in_words(task.name).split())
    elif task:
        name = name.removeprefix(f"{in_words(task.name)} ")
    about = _join_new(name, slot.description)
    question = _last_sentence(question)
    if question.rstrip("?？").lower() not in about.lower():
        about = f"{' '.join(about.split()[:10])}. {question}"
    return f"{_KIND_WORDS.get(slot.kind, slot.kind)} {about}"


def _join_new(name: str, description: str) -> str:
    """A name is left out where the description says all of it: each piece costs time."""
    if all(word in description.lower() for word in name.lower().split()):
        return description
    return f"{name}: {description}" if description else name


def _last_sentence(text: str) -> str:
    """The question itself, without what leads up to it."""
    sentences = re.split(r"(?<=\w{3}[.!?])\s+|(?<=[。！？\n])", text.strip())
    questions = [each for each in sentences if each.rstrip().endswith(("?", "？"))]
    return (questions or [each for each in sentences if each] or [""])[-1].strip()


def _found_in(text: str, start: int, end: int, matches: list[Match]) -> int:
    inside = (each for each in matches if each.start < end and start < each.end)
    if match := next(inside, None):
        return _FOUND[match.dimension]
    return _CAPITAL if text[start:end][:1].isupper() else 0


def _spans(text: str, offsets: list[Range]) -> np.ndarray:
    def is_edge(place: int) -> bool:
        return place == 0 or not _IN_WORD.fullmatch(text[place - 1 : place + 1])

    firsts = np.array([start < end and is_edge(start) for start, end in offsets], dtype=bool)
    lasts = np.array([start < end and is_edge(end) for start, end in offsets], dtype=bool)
    lasts[-1:] = True
    return np.array(np.nonzero(np.triu(np.outer(firsts, lasts))))
