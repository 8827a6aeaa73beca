"""Cuts a document's text into passages."""

import re
import sys
from collections.abc import Iterator, Sequence
from itertools import zip_longest

import regex

from sportello.answers.documents import FAQ, SENTENCE_END, Document, Part, Passage

PASSAGE_BYTES = 1200
"""In UTF-8, so that a Chinese passage says about as much as an English one."""

_Pattern = re.Pattern[str] | regex.Pattern[str]
_STEP = re.compile(r"^\d{1,2}[.)] ", re.M)
_BREAKS = (re.compile(r"(?<=\n\n)"), re.compile(r"(?<=\n)"), SENTENCE_END, re.compile(r"(?<= )"))
_TABLE = re.compile(
    r"^(?P<head>(?:[^|\n].{0,200}\n\n?)?\|.*\n\|[-:| ]+\|\n)(?P<rows>(?:\|.*\n)+)\n?", re.M
)
"""The head is the header, and the line above it, which may say "in euros, without VAT"."""
_CELL_END = re.compile(r"(?<!\\)\|")


def cut(document: Document, parts: Sequence[Part]) -> list[Passage]:
    """A passage never crosses a heading, and a table's rows never lose their header."""
    return [
        Passage(document, part.heading, text.strip())
        for part in parts
        for text in _passages(part.text.strip(), _limit(document, part))
        if any(map(str.isalnum, text))
    ]


def _limit(document: Document, part: Part) -> int:
    """An FAQ's answer, or numbered steps, stay whole unless they are very long."""
    if document.is_verbatim:
        return sys.maxsize
    is_one_whole = document.type == FAQ or len(_STEP.findall(part.text)) >= 3
    return PASSAGE_BYTES * (3 if is_one_whole else 1)


def _passages(text: str, limit: int) -> Iterator[str]:
    pieces, done = list[str](), 0
    for table in _TABLE.finditer(f"{text}\n"):
        pieces += _pieces(text[done : table.start()], limit)
        pieces += [table[0]] if _size(table[0]) <= limit else _shorter_tables(table, limit)
        done = table.end()
    return _packed([*pieces, *_pieces(text[done:], limit)], limit)


def _shorter_tables(table: re.Match[str], limit: int) -> Iterator[str]:
    """Under a very wide header, a passage is let grow, or each would hold one row."""
    room = max(limit - _size(table["head"]) - 1, limit // 2)
    rows = [part for row in table["rows"].splitlines() for part in _shorter_rows(row, limit)]
    return (f"{table['head']}{some}\n" for some in _packed(rows, room) if some)


def _shorter_rows(row: str, limit: int) -> Iterator[str]:
    """A cell that is longer than a passage goes on in further rows, beside the short cells."""
    cells = [list(_packed(list(_pieces(cell, limit)), limit)) for cell in _CELL_END.split(row)]
    for line in zip_longest(*cells):
        kept = (
            each[0] if len(each) == 1 else f" {(piece or '').strip()} "
            for each, piece in zip(cells, line, strict=True)
        )
        yield "|".join(kept) + "\n"


def _packed(pieces: list[str], limit: int) -> Iterator[str]:
    """Of about equal size, so that the last one is not a stray line."""
    total = sum(map(_size, pieces))
    target = total / (total // limit + 1)
    packed, size = "", 0
    for piece in pieces:
        if size and (size >= target or size + _size(piece) > limit):
            yield packed
            packed, size = "", 0
        packed, size = packed + piece, size + _size(piece)
    yield packed


def _pieces(text: str, limit: int, breaks: Sequence[_Pattern] = _BREAKS) -> Iterator[str]:
    """Breaks at paragraphs; within one that is too long at lines, then sentences, then words."""
    if _size(text) <= limit:
        yield text
    elif breaks:
        for piece in breaks[0].split(text):
            yield from _pieces(piece, limit, breaks[1:])
    else:
        step = limit // 4
        yield from (text[start : start + step] for start in range(0, len(text), step))


def _size(text: str) -> int:
    return len(text.encode())
