"""Tables on a printed page whose cells are drawn."""

from itertools import groupby, pairwise

from sportello.answers.reading.page_layout import Area, Box, joined, lines_of
from sportello.answers.reading.tables import Cell, Row
from sportello.answers.reading.wrapping import Unwrapper

_Lines = list[Box]


def with_table(areas: list[Area], boxes: list[Box]) -> list[Box]:
    """The table takes the place of its words, unless it is only a frame around some."""
    lefts, right = sorted({area[0] for area in areas}), max(area[2] for area in areas)
    edges, top = [*lefts, right], min(area[1] for area in areas)
    above = lines_of([box for box in boxes if top - 2 * box.size < box.middle < top])[-1:]
    if above and len(above[0]) >= max(2, len(lefts) - 1) and _fits(above[0], edges):
        areas = [(lefts[0], min(run.top for run in above[0]), right, top), *areas]
    areas = [each for area in areas for each in _divided(area, edges, boxes)]
    tops = sorted({area[1] for area in areas})
    rows: list[list[_Lines]] = [[[] for _ in lefts] for _ in tops]
    taken: list[Box] = []
    for (top, bottom), cells in groupby(sorted(areas, key=_height), _height):
        level = [box for box in boxes if top <= box.middle < bottom]
        for area in cells:
            words = [box for box in level if box.is_inside(area)]
            runs = lines_of(words)
            if any(box.grid for box in words) or sum(len(line) - 1 for line in runs) > 2:
                return boxes  # Its rules do not part its cells, so the gaps between words must.
            taken += words
            lines = list(map(joined, runs))
            for row in (row for row, at in zip(rows, tops, strict=True) if top <= at < bottom):
                for column in (at for at, left in enumerate(lefts) if area[0] <= left < area[2]):
                    row[column] = lines
    grid = _cells([each for row in rows for each in _unstacked(row)])
    if not any(len({cell for cell in row if cell.text}) > 1 for row in grid):
        return boxes
    frame = (lefts[0], tops[0], right, max(area[3] for area in areas))
    columns = [(start + 1, end - 1) for start, end in pairwise([*lefts, right])]
    table = Box(*frame, size=taken[len(taken) // 2].size, grid=grid, columns=columns)
    gone = set(map(id, taken))
    return [*(box for box in boxes if id(box) not in gone), table]


def _height(area: Area) -> tuple[float, float]:
    return area[1], area[3]


def _divided(area: Area, edges: list[float], boxes: list[Box]) -> list[Area]:
    """A header may have no rules between its cells, or stand just above the frame."""
    left, top, right, bottom = area
    own = [edge for edge in edges if left <= edge <= right]
    lines = lines_of([box for box in boxes if box.is_inside(area)]) if len(own) > 2 else []
    if any(len(line) > 1 for line in lines) and all(_fits(line, own) for line in lines):
        return [(start, top, end, bottom) for start, end in pairwise(own)]
    return [area]


def _fits(runs: list[Box], edges: list[float]) -> bool:
    return all(
        any(start - 2 < run.left and run.right < end + 2 for start, end in pairwise(edges))
        for run in runs
    )


def _unstacked(row: list[_Lines]) -> list[list[_Lines]]:
    """No rule parts the rows, if each name has a number level with it."""
    names, *others = row
    if len(names) < 2 or any(name.text[0].islower() for name in names):
        return [row]
    rows = [
        [[line for line in cell if abs(line.middle - name.middle) < name.size / 2] for cell in row]
        for name in names
    ]
    has_numbers = any(
        cell is not names and len(cell) > 1 and all(line.text[-1].isdigit() for line in cell)
        for cell in others
    )
    is_whole = sum(len(cell) for each in rows for cell in each) == sum(map(len, row))
    return rows if has_numbers and is_whole and all(any(each[1:]) for each in rows) else [row]


def _cells(rows: list[list[_Lines]]) -> list[Row]:
    cells = {
        id(lines): Cell(
            Unwrapper().join(line.text for line in lines), all(line.is_bold for line in lines)
        )
        for row in rows
        for lines in row
    }
    return [[cells[id(lines)] for lines in row] for row in rows]
