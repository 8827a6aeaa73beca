"""A printed page has only words and where they stand. This finds its lines, columns and tables.

Distances are in ems: multiples of the size of the type.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from statistics import median, median_low

from sportello.answers.reading.html import superscript
from sportello.answers.reading.tables import Cell, Row
from sportello.answers.reading.wrapping import Unwrapper

BULLET = r"[•●○◦▪■□▫‣⁃∙·➢➤►▶❖*–—\-\ue000-\uf8ff]"
NUMBER = r"\(?(?:\d{1,3}|[a-zA-Z]|[ivx]{2,4})[.)]|\d{1,2}(?:\.\d{1,2})+\."
_MARK = re.compile(f"{BULLET}|o|{NUMBER}")
_WORD_GAP = 0.14
_CELL_GAP = 0.2
_COLUMN_GAP = 0.9
_PROSE_WIDTH = 11
_FAR_APART = 3

Span = tuple[float, float]
Area = tuple[float, float, float, float]
"""Left, top, right and bottom."""


@dataclass(frozen=True)
class Box:
    """A word, a run of words, a line, or a table."""

    left: float
    top: float
    right: float
    bottom: float
    text: str = ""
    size: float = 10
    is_bold: bool = False
    ends_run: bool = False
    """No space was printed after it, so even a narrow gap is one between cells."""
    grid: list[Row] = field(default_factory=list)
    columns: list[Span] = field(default_factory=list)
    margin: float = 0
    """How far right a line could have gone."""

    @property
    def middle(self) -> float:
        return self.top if self.grid else (self.top + self.bottom) / 2

    def is_inside(self, area: Area) -> bool:
        left, top, right, bottom = area
        return left <= (self.left + self.right) / 2 < right and top <= self.middle < bottom


Line = list[Box]


def arrange(boxes: Sequence[Box], margin: float = 0) -> list[Box]:
    """The lines and tables, in reading order."""
    margin = max([margin, *(box.right for box in boxes)])
    found: list[Box] = []
    lines = lines_of(boxes)
    while lines:
        band, gutters = _band(lines)
        if between := next((each for each in gutters if _parts_columns(band, each, gutters)), None):
            band = _above_next_heading(band, between)
            runs = [run for line in band for run in line]
            found += arrange([run for run in runs if run.left < between[0]])
            found += arrange([run for run in runs if run.left >= between[0]])
        elif table := _table(band := _first_table(band)):
            found.append(table)
        else:
            found += (replace(whole(line), margin=margin) for line in band)
        lines = lines[len(band) :]
    return found


def whole(line: Line) -> Box:
    return line[0] if len(line) == 1 else joined(line)


def lines_of(boxes: Sequence[Box]) -> list[Line]:
    """Each line as its runs of words, which wide gaps part."""
    lines: list[Line] = []
    for box in sorted(boxes, key=lambda each: each.middle):
        other = max(lines[-1], key=lambda each: each.size) if lines else None
        is_level = other and box.middle - other.middle < 0.45 * max(box.size, other.size)
        if other and is_level and not (box.grid or other.grid):
            lines[-1].append(box)
        else:
            lines.append([box])
    return [_runs(sorted(line, key=lambda each: each.left)) for line in lines]


def joined(boxes: Sequence[Box]) -> Box:
    text = boxes[0].text
    for before, box in pairwise(boxes):
        is_raised = box.size < 0.9 * before.size and box.bottom < before.bottom - 0.2 * before.size
        is_apart = box.left - before.right > _WORD_GAP * min(box.size, before.size)
        text += " " * is_apart + (superscript(box.text) if is_raised else box.text)
    return replace(
        _around(boxes),
        text=text,
        ends_run=True,
        size=max(boxes, key=lambda each: len(each.text)).size,
        is_bold=all(box.is_bold for box in boxes if any(map(str.isalpha, box.text)))
        and any(box.is_bold for box in boxes),
    )


def _around(boxes: Sequence[Box]) -> Box:
    left, top = min(each.left for each in boxes), min(each.top for each in boxes)
    right, bottom = max(each.right for each in boxes), max(each.bottom for each in boxes)
    return replace(boxes[0], left=left, top=top, right=right, bottom=bottom)


def _runs(words: Line) -> Line:
    runs = [[words[0]]]
    for before, word in pairwise(words):
        gap = (word.left - before.right) / max(word.size, before.size)
        is_item = len(runs) == len(runs[0]) == 1 and _MARK.fullmatch(before.text)
        if gap < (_FAR_APART if is_item else _CELL_GAP if before.ends_run else _COLUMN_GAP):
            runs[-1].append(word)
        else:
            runs.append([word])
    return list(map(whole, runs))


def _band(lines: list[Line]) -> tuple[list[Line], list[Span]]:
    """The first lines, as far as white space runs down through them all, and those gutters."""
    end, covered = 1, _covered([], lines[0])
    while end < len(lines) and len(wider := _covered(covered, lines[end])) > 1:
        if len(lines[end]) > 1 and len(covered) > 1 and not _shares_a_gutter(lines[end], wider):
            break
        end, covered = end + 1, wider
    return lines[:end], [(a[1], b[0]) for a, b in pairwise(covered)]


def _shares_a_gutter(line: Line, covered: list[Span]) -> bool:
    return len({at for run in line for at in _under(run, covered)}) > 1


def _covered(spans: list[Span], line: Line) -> list[Span]:
    merged: list[Span] = []
    for left, right in sorted([*spans, *((run.left, run.right) for run in line)]):
        if merged and left - merged[-1][1] < _CELL_GAP * line[0].size:
            left, right = merged[-1][0], max(right, merged.pop()[1])
        merged.append((left, right))
    return merged


def _under(run: Box, columns: list[Span]) -> list[int]:
    return [at for at, (left, right) in enumerate(columns) if left < run.right and run.left < right]


def _parts_columns(band: list[Line], gutter: Span, gutters: list[Span]) -> bool:
    """Columns of running text, which are read one after the other; not those of a table."""
    runs = [run for line in band for run in line]
    start = max((right for _, right in gutters if right <= gutter[0]), default=-1e9)
    end = min((left for left, _ in gutters if left >= gutter[1]), default=1e9)
    before = [run for run in runs if start <= run.left < gutter[0]]
    after = [run for run in runs if gutter[1] <= run.left < end]
    if any(run.grid for run in runs):
        pairs = ((a, b) for a in before for b in after if a.grid or b.grid)
        return any(min(a.bottom, b.bottom) - max(a.top, b.top) > a.size / 2 for a, b in pairs)
    starts = _paragraph_starts(before), _paragraph_starts(after)
    if len(starts[0] & starts[1]) >= max(2, 0.8 * max(map(len, starts))):
        return False  # Paragraphs that always start level are the cells of rows.
    levels = {run.middle for run in before}
    is_unrelated = 3 * sum(len(line) > 1 and line[0].middle in levels for line in band) < min(
        len(before), len(after)
    )
    sides = (_is_prose(before), _is_prose(after))
    return all(sides) or (any(sides) and is_unrelated)


def _paragraph_starts(lines: Line) -> set[int]:
    gaps = {round(b.top): (b.top - a.bottom) / b.size for a, b in pairwise(lines)}
    return {top for top, gap in gaps.items() if gap > min(gaps.values()) + 0.25}


def _above_next_heading(band: list[Line], gutter: Span) -> list[Line]:
    """A heading below the end of the last column starts something new, however short it is."""
    last = max(at for at, line in enumerate(band) if line[-1].left >= gutter[1])
    size = median(line[0].size for line in band)
    headings = (at for at in range(last + 1, len(band)) if band[at][0].size > 1.15 * size)
    return band[: next(headings, None)]


def _is_prose(lines: Line) -> bool:
    """Many lines are full, and go on in the next one."""
    if len(lines) < 3:
        return False
    around, size = _around(lines), median(line.size for line in lines)
    width = around.right - around.left
    wrapped = sum(
        line.right > around.right - 0.3 * width
        and following.top - line.bottom < 0.8 * size
        and not (following.text[:1].isupper() or following.text[:1].isdigit())
        for line, following in pairwise(lines)
    )
    return width > _PROSE_WIDTH * size and wrapped >= max(2, len(lines) / 4)


def _first_table(band: list[Line]) -> list[Line]:
    """One line, or the lines of one table: a heading, a sentence or a wide gap ends it."""
    columns, size = _columns(band), median(line[0].size for line in band)
    gaps = [_FAR_APART, *(_gap(*pair) for pair in pairwise(band)), _FAR_APART]
    for at, line in enumerate(band):
        above, below, under = gaps[at], gaps[at + 1], _under(line[0], columns)
        is_within = bool(columns) and line[0].right > columns[0][0] and len(under) < 2
        is_in_cell = is_within and line[0].size < 1.1 * size and not line[0].grid
        is_attached = min(above, below) < 0.5 or max(above, below) < 1.3
        is_title = at == 0 and below > 0 and line[0].left < columns[0][1] if columns else True
        is_row = len(line) > 1 or (is_in_cell and is_attached and not is_title)
        is_larger = at > 2 and line[0].size > 1.1 * max(run.size for run in band[at - 1])
        if not is_row or is_larger or (at and above >= _FAR_APART):
            return band[: max(at, 1)]
    return band


def _table(lines: list[Line]) -> Box | None:
    columns = _under_their_headers(_columns(lines), lines)
    rows = _rows(lines, columns) if len(columns) > 1 else []
    if sum(len(row) > 1 for row in rows) < 2:
        return None
    around = _around([run for line in lines for run in line])
    return replace(
        around, text="", grid=[_cells(row, len(columns)) for row in rows], columns=columns
    )


def _under_their_headers(columns: list[Span], lines: list[Line]) -> list[Span]:
    """A header at the left of its column may not even touch the numbers at its right."""
    head = {at for run in lines[0] for at in _under(run, columns)}
    body = {at for line in lines[1:] for run in line for at in _under(run, columns)}
    merged: list[Span] = []
    for at, (left, right) in enumerate(columns):
        if at - 1 in head - body and at in body - head:
            left = merged.pop()[0]
        merged.append((left, right))
    return merged


def _gap(above: Line, line: Line) -> float:
    return (min(run.top for run in line) - max(run.bottom for run in above)) / line[0].size


def _columns(lines: list[Line]) -> list[Span]:
    """The fullest lines decide, so that a header over two columns does not make them one."""
    columns: list[Span] = []
    for line in sorted((line for line in lines if len(line) > 1), key=len, reverse=True):
        for run in line:
            if len(_under(run, columns)) < 2:
                columns = _covered(columns, [run])
    return columns


_Cells = dict[tuple[int, int], list[Box]]
"""The lines of a row's cells, by their first and last column."""


def _rows(lines: list[Line], columns: list[Span]) -> list[_Cells]:
    """Where rows are set further apart than a cell's own lines, the gaps tell which is which."""
    placed = [_placed(line, columns) for line in lines]
    gaps = [_gap(*pair) for pair in pairwise(lines)]
    named = [len(cells) > 1 and (0, 0) in cells for cells in placed]
    between_rows = [gap for gap, pair in zip(gaps, pairwise(named), strict=True) if all(pair)]
    narrow = median_low(between_rows or [min(max(gaps, default=0), 0.55)]) - 0.2
    rows = placed[:1]
    for cells, gap in zip(placed[1:], gaps, strict=True):
        if gap < narrow or (gap < 0.6 and narrow < min(gaps) + 0.01 and _goes_on(rows[-1], cells)):
            for place, runs in cells.items():
                rows[-1].setdefault(place, []).extend(runs)
        else:
            rows.append(cells)
    return rows


def _placed(line: Line, columns: list[Span]) -> _Cells:
    cells: _Cells = {}
    for run in line:
        overlaps = [min(right, run.right) - max(left, run.left) for left, right in columns]
        under = _under(run, columns)
        if not under or run.text[0].isdigit():  # A number belongs to one column.
            under = [overlaps.index(max(overlaps))]
        cells.setdefault((under[0], under[-1]), []).append(run)
    return cells


def continuation(table: Box, rest: Box) -> list[Row] | None:
    """The rows of `rest` in the columns of `table`, if they stand under them."""
    under = [_under(Box(left, 0, right, 0), table.columns) for left, right in rest.columns]
    if len(rest.columns) == len(table.columns):
        return rest.grid if 2 * sum(map(bool, under)) > len(under) else None
    places = [each[0] for each in under if len(each) == 1]
    if len(set(places)) < len(under):
        return None
    rows = (dict(zip(places, row, strict=True)) for row in rest.grid)
    return [[row.get(at) or Cell() for at in range(len(table.columns))] for row in rows]


def _goes_on(row: _Cells, cells: _Cells) -> bool:
    """Whether these are the second lines of wrapped cells. A new value starts a new row."""
    if not cells.keys() <= row.keys():
        return False
    starts = {place: runs[0].text[0] for place, runs in cells.items()}
    if any(start.isdigit() and row[place][0].text[0].isdigit() for place, start in starts.items()):
        return False
    if (0, 0) not in cells:
        return len(cells) < max(len(row) - 1, 2) or any(map(str.islower, starts.values()))
    return (starts[0, 0].islower() or starts[0, 0] == "(") and not row[0, 0][0].text[0].islower()


def _cells(row: _Cells, width: int) -> Row:
    cells: dict[tuple[int, ...], Cell] = {}
    found = []
    for at in range(width):
        runs = [run for (first, last), each in row.items() if first <= at <= last for run in each]
        text = Unwrapper().join(run.text for run in sorted(runs, key=lambda run: run.top))
        cell = Cell(text, all(run.is_bold for run in runs))
        found.append(cells.setdefault(tuple(map(id, runs)), cell) if runs else Cell())
    return found
