"""Tables of any layout as Markdown tables, in which each row can be read alone.

A merged cell is repeated wherever it reaches, stacked headers become one, and a row that only
names a group becomes a first column.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile

_LONGEST_NAME = 80
_WIDEST_SPAN = 200
_YEAR = re.compile(r"(19|20)\d\d([-/–]\d{2,4})?")
_NUMBER = re.compile(r"\d+([.,:]\d+)*")
_LIST_BULLET = re.compile(r"^\s*- ", re.M)
_BREAK_BETWEEN_VALUES = re.compile(r"(?<=[\w)%€$£])[ \t]*\n\s*(?=[A-Z\d€$£])")


@dataclass(frozen=True, eq=False)
class Cell:
    """A merged cell is one object at several places of a grid."""

    text: str = ""
    is_header: bool = False
    """Marked as one, or bold."""


Row = list[Cell]


def spread(rows: Sequence[Iterable[tuple[Cell, int, int]]]) -> list[Row]:
    """The grid of cells that are listed once, each with the rows and columns that it spans."""
    grid: list[dict[int, Cell]] = [{} for _ in rows]
    for top, cells in enumerate(rows):
        left = 0
        for cell, height, width in cells:
            while left in grid[top]:
                left += 1
            for row in grid[top : top + height]:
                row.update(dict.fromkeys(range(left, left + min(width, _WIDEST_SPAN)), cell))
    return [[row.get(at) or Cell() for at in range(max(row, default=-1) + 1)] for row in grid]


def markdown_table(grid: Sequence[Row]) -> str:
    """With the title above it, and the notes below it, that it had as rows."""
    above, header, body, below = _read(grid)
    if len(header) == 1:
        table = "\n".join([*filter(None, header), *(f"- {text}" for (text,) in body)])
    else:
        rows = [header, ["---"] * len(header), *body] if header else []
        table = "\n".join(map(markdown_row, rows))
    return "\n\n".join(filter(None, [*above, table, *below]))


def markdown_row(cells: Iterable[str]) -> str:
    return "|" + "".join(" " + f"{text} ".replace("|", r"\|").lstrip() + "|" for text in cells)


def inline_table(grid: Sequence[Row]) -> str:
    """For a table inside a cell, which Markdown cannot nest."""
    above, header, body, below = _read(grid)
    rows = (
        ", ".join(f"{h}: {v}" if h else v for h, v in zip(header, row, strict=True) if v)
        for row in body
    )
    return "; ".join([*above, *rows, *below])


def is_like_data(row: Row, others: Sequence[Row]) -> bool:
    """Whether it has a value of the same form as others in its column, as "20 cents" would."""
    return any(
        _NUMBER.search(cell.text)
        and not _YEAR.fullmatch(cell.text)
        and any(_form(other[at]) == _form(cell) for other in others[:20] if at < len(other))
        for at, cell in enumerate(row)
    )


def _form(cell: Cell) -> str:
    return _NUMBER.sub("0", cell.text.strip())


def _read(grid: Sequence[Row]) -> tuple[list[str], list[str], list[list[str]], list[str]]:
    rows = _trimmed(grid)
    above = [row[0].text for row in takewhile(_is_one_cell, rows)]
    rows = rows[len(above) :]
    below = [row[0].text for row in takewhile(_is_one_cell, reversed(rows))][::-1]
    rows = rows[: len(rows) - len(below)]
    if not rows:
        return above, [], [], below
    if is_unmerged := _is_unmerged_header(rows):
        for at in range(1, len(rows[0])):
            rows[0][at] = rows[0][at] if rows[0][at].text else rows[0][at - 1]
    depth = 2 if is_unmerged else _header_depth(rows)
    columns = ([_line(row[at]) for row in rows[:depth]] for at in range(len(rows[0])))
    header = [" ".join(text for text, _ in groupby(filter(None, each))) for each in columns]
    body = _grouped([row for row in rows[depth:] if not _repeats(row, rows[:depth])])
    if any(group for group, *_ in body):
        return above, ["", *header], body, below
    return above, header, [row[1:] for row in body], below


def _trimmed(grid: Sequence[Row]) -> list[Row]:
    """Rectangular, and without the rows and columns that add nothing."""
    rows = [row for row in grid if any(cell.text.strip() for cell in row)]
    width = max(map(len, rows), default=0)
    rows = [[*row, *(Cell() for _ in range(width - len(row)))] for row in rows]
    rows = [row for row, _ in groupby(rows)]
    kept = [
        at
        for at in range(width)
        if any(row[at].text.strip() and (at == 0 or row[at] is not row[at - 1]) for row in rows)
    ]
    return [[row[at] for at in kept] for row in rows]


def _is_one_cell(row: Row) -> bool:
    return len(row) > 1 and all(cell is row[0] for cell in row)


def _is_marked(row: Row) -> bool:
    return all(cell.is_header for cell in row if cell.text.strip())


def _is_unmerged_header(rows: list[Row]) -> bool:
    """A CSV has no merged cells: "Price" stands over "Child", and nothing over "Adult"."""
    if len(rows) < 3 or len(set(rows[0])) < len(rows[0]):
        return False
    upper, lower, data = ([cell.text.strip() for cell in row] for row in rows[:3])
    has_gap = any(upper[at - 1] and not upper[at] and lower[at] for at in range(2, len(upper)))
    has_numbers = [any(map(_NUMBER.search, row)) for row in (upper, lower, data)]
    return has_gap and has_numbers == [False, False, True]


def _header_depth(rows: list[Row]) -> int:
    first, *others = rows
    if not others:
        return 0
    if not _is_marked(first) or all(map(_is_marked, others)):
        is_named_at_the_side = first[0].text and all(row[0].is_header for row in rows)
        is_prose = any(len(cell.text) > _LONGEST_NAME for cell in first)
        is_label = first[0].text.endswith((":", "：")) and not first[-1].text.endswith((":", "："))
        if is_like_data(first, others) or is_label or len(first) == 1:
            return 0
        if not _is_marked(first) and (is_named_at_the_side or is_prose):
            return 0
    depth = 1
    while depth < len(rows) - 1 and _continues_header(rows[depth], rows[depth - 1], rows[depth:]):
        depth += 1
    return depth


def _continues_header(row: Row, above: Row, rest: list[Row]) -> bool:
    """It divides a cell of the row above into columns."""
    divides = any(
        above[at] is above[at - 1] and above[at].text and row[at] is not row[at - 1]
        for at in range(1, len(row))
    )
    has_no_name = row[0] is above[0] or not row[0].text.strip()
    if _is_marked(row) and not _is_one_cell(row):
        return divides or has_no_name
    return divides and (has_no_name or not above[0].text) and not is_like_data(row, rest[1:])


def _repeats(row: Row, header: list[Row]) -> bool:
    return any([_line(cell) for cell in row] == [_line(cell) for cell in each] for each in header)


def _grouped(rows: list[Row]) -> list[list[str]]:
    """Each row after the name of its group. A note across the table stays a row."""
    has_bold_names = any(row[0].is_header and not _stands_alone(row) for row in rows)
    body, group = [], ""
    for row, following in zip(rows, [*rows[1:], None], strict=False):
        first, *others = map(_line, row)
        is_set_off = _is_one_cell(row) or (row[0].is_header and not has_bold_names)
        is_name = len(first) <= _LONGEST_NAME and not first.endswith((".", "。", "!"))
        if not _stands_alone(row):
            body.append([group, first, *others])
        elif is_set_off and is_name and following and not _stands_alone(following):
            group = first
        else:
            body.append([group, first, *[""] * len(others)])
    return body


def _stands_alone(row: Row) -> bool:
    return len(row) > 1 and all(cell is row[0] or not cell.text.strip() for cell in row)


def _line(cell: Cell) -> str:
    text = _LIST_BULLET.sub("", cell.text.strip()) if "\n" in cell.text else cell.text
    return " ".join((text if cell.is_header else _BREAK_BETWEEN_VALUES.sub("; ", text)).split())
