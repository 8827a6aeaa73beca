"""Excel workbooks, and CSV files that are plain tables."""

import warnings
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from sportello.answers.reading.cell_formats import shown
from sportello.answers.reading.outline import Omission, Outline
from sportello.answers.reading.tables import Cell, Row, is_like_data, markdown_table

_LONGEST_TITLE = 80


class Sheet(NamedTuple):
    name: str
    rows: list[Row]


def read_workbook(path: Path, language: str, outline: Outline) -> list[Sheet]:
    """What is shown: the cells as they are formatted, and none that is hidden."""
    from openpyxl import load_workbook

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        results, formulas = load_workbook(path, data_only=True), load_workbook(path)
    if results.chartsheets:
        outline.omissions.add(Omission.OBJECTS)
    sheets = []
    for sheet in (each for each in results.worksheets if each.sheet_state == "visible"):
        # `iter_rows` would make a cell for each place, and one stray format makes millions.
        cells = sheet._cells
        if any(
            cell.data_type == "f" and cells[place].value is None and cells[place].data_type == "n"
            for place, cell in formulas[sheet.title]._cells.items()
        ):
            outline.omissions.add(Omission.FORMULAS)
        outline.omissions |= {Omission.PICTURES} if sheet._images else set()
        outline.omissions |= {Omission.OBJECTS} if sheet._charts else set()
        filled = {at: _cell(each, language, outline) for at, each in cells.items()}
        sheets.append(Sheet(sheet.title, _grid(sheet, {k: v for k, v in filled.items() if v})))
    return [sheet for sheet in sheets if sheet.rows]


def write_sheet(outline: Outline, rows: Sequence[Row], level: int = 1) -> None:
    """A sheet may hold several tables, each with a title above it and notes below."""
    for table in (each for side in _side_by_side(rows) for each in _stacked(side)):
        wide = [at for at, row in enumerate(table) if len(_filled(row)) > 1]
        if not wide:
            outline.paragraph(markdown_table([_filled(row) for row in table]))
            continue
        end = len(table)
        while end > wide[-1] + 1 and _is_note(table[end - 1]):
            end -= 1
        above = [cell.text for row in table[: wide[0]] for cell in _filled(row)]
        if above and len(above[0]) <= _LONGEST_TITLE and not above[0].endswith((".", "。")):
            outline.heading(level, above.pop(0))
            level = max(level, 2)
        notes = [cell.text for row in table[end:] for cell in _filled(row)]
        for text in (*above, markdown_table(table[wide[0] : end]), *notes):
            outline.paragraph(text)


def _cell(cell: Any, language: str, outline: Outline) -> Cell | None:
    if cell.value is None:
        return None
    if cell.font.strike:
        outline.omissions.add(Omission.STRUCK)
        return None
    text = shown(cell.value, cell.number_format, language).strip()
    address = (cell.hyperlink and cell.hyperlink.target) or ""
    if address.startswith("http") and text not in address:
        text += f" ({address})"
    return Cell(text, bool(cell.font.bold)) if text else None


def _grid(sheet: Any, cells: dict[tuple[int, int], Cell]) -> list[Row]:
    rows, columns = (_around({place[side] for place in cells}) for side in (0, 1))
    for merged in sheet.merged_cells.ranges:
        if first := cells.get((merged.min_row, merged.min_col)):
            cells |= dict.fromkeys(merged.cells, first)
    hidden = [range(at.min, at.max + 1) for at in sheet.column_dimensions.values() if at.hidden]
    rows = [at for at in rows if not sheet.row_dimensions[at].hidden]
    columns = [at for at in columns if not any(at in each for each in hidden)]
    return [[cells.get((row, column)) or Cell() for column in columns] for row in rows]


def _around(used: set[int]) -> list[int]:
    """One empty row or column stands for any number of them."""
    return sorted(used | {at + 1 for at in used})


def _filled(row: Row) -> Row:
    return [cell for cell in dict.fromkeys(row) if cell.text]


def _is_note(row: Row) -> bool:
    return all(len(cell.text) > 40 or cell.text.endswith((".", "。")) for cell in _filled(row))


def _side_by_side(rows: Sequence[Row]) -> Iterator[list[Row]]:
    """An empty column parts two tables only if the second has names of its own for its rows."""
    width = max(map(len, rows), default=0)
    columns = [[row[at] if at < len(row) else Cell() for row in rows] for at in range(width)]
    groups = [list(each) for used, each in groupby(columns, lambda c: bool(_filled(c))) if used]
    tables = groups[:1]
    for group in groups[1:]:
        is_named = not any(cell.text[:1].isdigit() for cell in group[0])
        is_as_long = [bool(cell.text) for cell in group[0]] == [bool(c.text) for c in tables[-1][0]]
        is_repeat = _filled(group[-1])[0].text == _filled(tables[-1][-1])[0].text
        if min(len(group), len(tables[-1])) > 1 and is_named and (is_repeat or not is_as_long):
            tables.append(group)
        else:
            tables[-1] += group
    return ([list(row) for row in zip(*table, strict=True)] for table in tables)


def _stacked(rows: list[Row]) -> Iterator[list[Row]]:
    """An empty row parts two tables only if a header follows."""
    table: list[Row] = []
    alone: list[Row] = []
    for block in (list(each) for used, each in groupby(rows, lambda r: bool(_filled(r))) if used):
        wide = [row for row in block if len(_filled(row)) > 1]
        if not wide:
            alone += block
            continue
        if table and _is_header(wide[0], wide[1:], table):
            notes = [row for row in alone if _is_note(row)]
            yield table + notes
            table, alone = [], [row for row in alone if row not in notes]
        table, alone = table + alone + block, []
    yield table + alone


def _is_header(row: Row, below: list[Row], above: list[Row]) -> bool:
    if not below or is_like_data(row, [*below, *above[::-1]]):
        return False
    is_bold = all(cell.is_header for cell in _filled(row))
    has_numbers = any(map(str.isdigit, "".join(cell.text for cell in row)))
    return is_bold or (not has_numbers and is_like_data(below[0], [*below[1:], *above[::-1]]))
