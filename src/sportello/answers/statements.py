"""A passage as the smallest parts that can be quoted alone: sentences, lists and table rows."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Literal, NamedTuple

from sportello.answers.documents import SENTENCE_END

_ITEM = r"[ \t]*(?:\d{1,3}[.)、]|[-*+•])[ \t]"
_BLOCK = re.compile(
    r"(?P<table>(?P<header>^\|.*\n\|[-:| ]+$)(?:\n\|.*)+)"
    r"|(?P<code>^```(?s:.*?)(?:^```.*|\Z))"
    rf"|(?P<list>^{_ITEM}.*(?:\n+(?:{_ITEM}|[ \t]+\S).*|\n[^\s|`].*)*)"
    rf"|^.*\S.*(?:\n(?!{_ITEM}|\||```).*\S.*)*",
    re.M,
)
_CELL_EDGE = re.compile(r"(?<!\\)\|")


class Statement(NamedTuple):
    kind: Literal["sentence", "list", "code", "row"]
    block: int
    """The number of its paragraph, list or table."""
    start: int
    end: int
    text: str
    """As a model should read it: a row names its columns."""
    header: str = ""
    """The two lines at the top of a row's table."""


def statements_of(text: str) -> list[Statement]:
    found: list[Statement] = []
    for number, block in enumerate(_BLOCK.finditer(text)):
        if block["table"]:
            found += _rows(block, number)
        elif block["list"] or block["code"]:
            found.append(
                Statement("list" if block["list"] else "code", number, *block.span(), block[0])
            )
        else:
            found += _sentences(block, number)
    return found


def quoted(text: str, statements: Sequence[Statement], chosen: Collection[int]) -> str:
    """The chosen statements word for word, in their order; rows stand under their header."""
    pieces: list[str] = []
    last: Statement | None = None
    for number in sorted(chosen):
        each = statements[number]
        is_same_block = last is not None and last.block == each.block
        if last and is_same_block:
            is_next = number - 1 in chosen
            pieces.append(
                text[last.end : each.start] if is_next else "\n" if each.header else " … "
            )
        elif last:
            pieces.append("\n\n")
        if each.header and not is_same_block:
            pieces.append(f"{each.header}\n")
        pieces.append(text[each.start : each.end])
        last = each
    return "".join(pieces)


def cells_of(row: str) -> list[str]:
    return [cell.strip() for cell in _CELL_EDGE.split(row.strip().strip("|"))]


def _rows(table: re.Match[str], number: int) -> Iterator[Statement]:
    names, start = cells_of(table["header"].partition("\n")[0]), table.end("header") + 1
    for line in table.string[start : table.end()].split("\n"):
        cells = zip(names, cells_of(line), strict=False)
        text = ", ".join(f"{name}: {cell}" if name else cell for name, cell in cells if cell)
        yield Statement("row", number, start, start + len(line), f"{text}.", table["header"])
        start += len(line) + 1


def _sentences(paragraph: re.Match[str], number: int) -> Iterator[Statement]:
    start = paragraph.start()
    for piece in SENTENCE_END.split(paragraph[0]):
        if sentence := piece.strip():
            at = start + piece.index(sentence)
            yield Statement("sentence", number, at, at + len(sentence), sentence)
        start += len(piece)
