"""CSV as spreadsheets save it: any separator, any case, and a title above the header."""

import csv
import io
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import islice

from sportello.core.errors import Place, Problems
from sportello.project.codes import BAD_TABLE
from sportello.text.tokens import fold

_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADER = 50

Row = tuple[dict[str, str], Place]


def read_table(
    text: str,
    file: str,
    headings: Mapping[str, Collection[str]],
    is_header: Callable[[Collection[str]], bool],
    problems: Problems,
) -> list[Row] | None:
    """The rows below the header, or `None` if there is no header.

    `headings` gives the lower-case headings that each column may have, and `is_header` says
    whether the columns found in a row are enough.
    """
    csv.field_size_limit(max(csv.field_size_limit(), len(text) + 2))
    known = {heading: column for column, names in headings.items() for heading in names}
    for number, line in enumerate(islice(io.StringIO(text), _ROWS_ABOVE_HEADER), 1):
        for separator in _SEPARATORS:
            header = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            if is_header(columns := _columns(header, known)):
                rows = (
                    (cells, place)
                    for cells, place in _rows(text, separator, file)
                    if (place.line or 0) > number and _columns(cells, known) != columns
                )
                return list(_named_cells(rows, columns, len(header), problems))
    return None


def read_rows(text: str, file: str, problems: Problems) -> list[list[str]]:
    """A table whose columns are not known. Its separator gives most rows one width."""
    csv.field_size_limit(max(csv.field_size_limit(), len(text) + 2))
    sample = list(islice(io.StringIO(text), 4 * _ROWS_ABOVE_HEADER))

    def regularity(separator: str) -> float:
        widths = Counter(len(row) for row in csv.reader(sample, delimiter=separator) if row)
        return max((rows / widths.total() for n, rows in widths.items() if n > 1), default=0)

    separator = max(reversed(_SEPARATORS), key=regularity)
    separator = separator if regularity(separator) >= 0.3 else "\t"
    rows = [
        (cells, place)
        for cells, place in _rows(text, separator, file)
        if not (cells and cells[0].startswith(("```", "sep=")))
    ]
    filled = [cells for cells, _ in rows if sum(map(bool, cells)) > 1]
    header = next((cells for cells in filled[:5] if not cells[0].endswith(":")), None)
    width = len(header) if header else len(text)
    return [cells for cells, place in rows if _fits(cells, width, place, problems)]


def _fits(cells: list[str], width: int, place: Place, problems: Problems) -> bool:
    if any(cells[width:]):
        message = "The row has more cells than the header, and is left out."
        problems.warn(BAD_TABLE, message, place, "Put quotes around a cell with a separator.")
    return not any(cells[width:])


def _columns(cells: list[str], known: Mapping[str, str]) -> dict[str, int]:
    headings = (" ".join(fold(cell).strip(" \t:*").replace("_", " ").split()) for cell in cells)
    found = [(known[heading], at) for at, heading in enumerate(headings) if heading in known]
    return dict(reversed(found))


def _rows(text: str, separator: str, file: str) -> Iterator[tuple[list[str], Place]]:
    if "\0" in text:
        place = Place(file, text.count("\n", 0, text.index("\0")) + 1)
        message = "The line has a NUL byte, which is no text."
        raise BAD_TABLE.error(message, place, "Remove it, or save the file again as CSV in UTF-8.")
    # The added line is read as a row of its own, unless a quote was left open.
    reader = csv.reader(io.StringIO(text + "\n\0"), delimiter=separator, skipinitialspace=True)
    line = 1
    for cells in reader:
        if cells == ["\0"]:
            return
        if cells and cells[-1].endswith("\0"):
            message = "A quote is opened and never closed."
            raise BAD_TABLE.error(message, Place(file, line), "Close it.")
        yield [cell.strip() for cell in cells], Place(file, line)
        line = reader.line_num + 1


def _named_cells(
    rows: Iterator[tuple[list[str], Place]], columns: dict[str, int], width: int, problems: Problems
) -> Iterator[Row]:
    for cells, place in rows:
        row = {name: cells[at] if at < len(cells) else "" for name, at in columns.items()}
        is_whole = _fits(cells, width, place, problems)
        if is_whole and any(row.values()) and not cells[0].startswith("```"):
            yield row, place
