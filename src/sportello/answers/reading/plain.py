"""Plain text. Nothing in it is markup, but people underline headings and line up columns."""

import re
from itertools import groupby

from sportello.answers.reading.outline import Outline
from sportello.answers.reading.tables import Cell, markdown_table

_LONGEST_TITLE = 80
_UNDERLINE = re.compile(r" {0,3}(={3,}|-{3,})\s*")
_RULE = re.compile(r"[\s|+]*[-=]{3}[-=\s|+:]*")
_SEPARATED = re.compile(r"\S.*(\t|\|| {2}).*\S")
_LIST_ITEM = re.compile(r"\s*([-*•]|\w{1,2}[.)])\s")


def read_plain(text: str) -> Outline:
    """A short first line that stands alone is the title."""
    first, _, rest = text.strip().partition("\n")
    stands_alone = rest.strip() and not rest.partition("\n")[0].strip()
    is_title = stands_alone and len(first) <= _LONGEST_TITLE and first.strip()[-1] not in ".。"
    outline = Outline(first.strip() if is_title else "")
    for paragraph in re.split(r"\n\s*\n", rest if is_title else text):
        lines = paragraph.strip("\n").split("\n")
        is_underlined = len(lines) > 1 and _UNDERLINE.fullmatch(lines[1])
        if is_underlined and len(lines[0]) <= _LONGEST_TITLE and not _SEPARATED.search(lines[0]):
            outline.heading(1 if "=" in lines[1] else 2, lines[0])
            lines = lines[2:]
        for is_row, group in groupby(lines, _may_be_a_row):
            some = list(group)
            outline.write((is_row and _table(some)) or "\n".join(some) + "\n")
        outline.write("\n")
    return outline


def _may_be_a_row(line: str) -> bool:
    is_parted = _SEPARATED.search(line) or line.endswith("\t")
    return bool(_RULE.fullmatch(line) or (is_parted and not _LIST_ITEM.match(line)))


def _table(lines: list[str]) -> str:
    lines = [line for line in lines if not _RULE.fullmatch(line)]
    if len(lines) < 2:
        return ""
    separator = next((each for each in "|\t" if all(each in line for line in lines)), None)
    rows = [line.split(separator) for line in lines] if separator else []
    if len(set(map(len, rows))) != 1:
        rows = _columns([line.expandtabs() for line in lines])
    if len(rows[0]) < 2:
        return ""
    return f"\n{markdown_table([[Cell(text.strip()) for text in row] for row in rows])}\n\n"


def _columns(lines: list[str]) -> list[list[str]]:
    """Cut where every line has two spaces."""
    width = max(map(len, lines))
    columns = zip(*(line.ljust(width) for line in lines), strict=True)
    ink = "".join(" " if set(column) == {" "} else "x" for column in columns)
    spans = [found.span() for found in re.finditer(r"x+( x+)*", ink)]
    return [[line[start:end] for start, end in spans] for line in lines]
