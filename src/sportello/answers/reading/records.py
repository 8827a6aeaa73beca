"""Files that hold many documents: question-and-answer CSV, and JSON Lines."""

import csv
import io
from collections.abc import Iterator
from itertools import islice

from sportello.answers.codes import BAD_RECORD
from sportello.answers.documents import FAQ, Document, Part, Passage, cut
from sportello.answers.reading.markdown import write_markdown
from sportello.answers.reading.outline import Outline
from sportello.core.errors import Place, Problems
from sportello.core.jsontext import loads
from sportello.text.tokens import fold

_COLUMNS = {
    name: column
    for column, names in {
        "question": "question questions q domanda domande quesito 问题 問題",
        "answer": "answer answers a response risposta risposte 答案 回答",
        "url": "url link collegamento 链接 网址",
    }.items()
    for name in names.split()
}
_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADER = 50
_FIELDS = ("id", "title", "text", "url", "type", "origin", "wp_id")


def read_csv(text: str, source: str, shown_as: str, problems: Problems) -> list[Passage]:
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    separator, header_line, columns = _find_header(text, shown_as)
    passages: list[Passage] = []
    for line, cells in _rows(text, separator, shown_as):
        row = {name: cells[at].strip() for name, at in columns.items() if at < len(cells)}
        if line <= header_line or not any(row.values()) or _columns(cells) == columns:
            continue
        if missing := next((name for name in ("question", "answer") if not row.get(name)), None):
            message = f"The row has no {missing}, and is left out."
            problems.warn(BAD_RECORD, message, Place(shown_as, line), "Fill it in or delete it.")
        elif any(cell.strip() for cell in cells[columns["width"] :]):
            fix = f'Put quotes around a cell that contains "{separator}".'
            message = "The row has more cells than the header, and is left out."
            problems.warn(BAD_RECORD, message, Place(shown_as, line), fix)
        else:
            title = " ".join(row["question"].split())
            document = Document(source, source, title, row.get("url", ""), FAQ)
            passages += cut(document, [Part("", row["answer"])])
    return passages


def _find_header(text: str, shown_as: str) -> tuple[str, int, dict[str, int]]:
    """The separator is the one under which some row names a question and an answer column."""
    for separator in _SEPARATORS:
        lines = islice(io.StringIO(text), _ROWS_ABOVE_HEADER)
        for number, line in enumerate(lines, 1):
            columns = _columns(next(csv.reader([line], delimiter=separator, skipinitialspace=True)))
            if {"question", "answer"} <= columns.keys():
                return separator, number, columns
    fix = 'Add a header row with the columns "question" and "answer", and optionally "url".'
    raise BAD_RECORD.error("No question and answer columns were found.", Place(shown_as, 1), fix)


def _columns(cells: list[str]) -> dict[str, int]:
    names = (_COLUMNS.get(fold(cell).strip(" \t:*")) for cell in cells)
    found = reversed([(name, at) for at, name in enumerate(names) if name])
    return dict(found) | {"width": len(cells)}


def _rows(text: str, separator: str, shown_as: str) -> Iterator[tuple[int, list[str]]]:
    """Each row with the line that it starts on."""
    # The added line is read as a row of its own, unless a quote was left open.
    reader = csv.reader(io.StringIO(text + "\n\0"), delimiter=separator, skipinitialspace=True)
    line = 1
    for cells in reader:
        if cells == ["\0"]:
            return
        if cells and cells[-1].endswith("\0"):
            message = "A quote is opened and never closed."
            raise BAD_RECORD.error(message, Place(shown_as, line), "Close it.")
        yield line, cells
        line = reader.line_num + 1


def read_json_lines(text: str, source: str, shown_as: str, problems: Problems) -> list[Passage]:
    passages: list[Passage] = []
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            fields = _fields(line)
        except ValueError as error:
            fix = 'Write one object a line, such as {"id": "vpn", "title": "VPN", "text": "..."}.'
            message = f"The line is left out: {error}."
            problems.warn(BAD_RECORD, message, Place(shown_as, number), fix)
            continue
        outline = Outline(fields.get("title", ""))
        write_markdown(outline, fields.pop("text"))
        fields = {"id": f"{source}:{number}"} | fields | {"title": outline.title}
        passages += cut(Document(source=source, **fields), outline.parts)
    return passages


def _fields(line: str) -> dict[str, str]:
    try:
        record = loads(line.strip())
    except ValueError as error:
        raise ValueError(f"it is not JSON ({str(error).replace('line 1 ', '')})") from None
    if not isinstance(record, dict):
        raise ValueError("it is not an object")
    record = {key.strip().lower(): value for key, value in record.items()}
    fields = {name: record[name] for name in _FIELDS if record.get(name) not in (None, "")}
    for name, value in fields.items():
        if isinstance(value, list | dict):
            raise ValueError(f'"{name}" is not text')
    if not any(map(str.isalnum, str(fields.get("text", "")))):
        raise ValueError('it has no "text"')
    return {name: str(value).strip() for name, value in fields.items()}
