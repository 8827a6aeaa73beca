"""Reads one file by its format. A format's library is imported only when a file needs it."""

import csv
import io
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from pydantic import TypeAdapter

from sportello.answers.codes import NO_TEXT
from sportello.answers.documents import Document, Passage
from sportello.answers.reading.cutting import cut
from sportello.answers.reading.html import decode_page, read_html
from sportello.answers.reading.markdown import read_markdown
from sportello.answers.reading.outline import Outline
from sportello.answers.reading.plain import read_plain
from sportello.answers.reading.records import read_json_lines, read_questions
from sportello.answers.reading.sheets import read_workbook, write_sheet
from sportello.answers.reading.tables import Cell
from sportello.core.codes import UNREADABLE_FILE
from sportello.core.errors import Place, Problems, SportelloError
from sportello.core.limits import limits
from sportello.project.tables import read_rows
from sportello.text.files import read_text
from sportello.text.stage_cache import StageCache

SCANS = (".png", ".jpg", ".jpeg", ".tif", ".tiff")
_ARCHIVES = (".docx", ".xlsx", ".xlsm", ".pptx")
_TEXTS = (".md", ".markdown", ".txt", ".html", ".htm", ".csv", ".tsv", ".jsonl")
_SLOW = (".pdf", *SCANS)
FORMATS = (*_TEXTS, *_ARCHIVES, *SCANS, ".pdf")


class Reading(NamedTuple):
    passages: list[Passage]
    outline: Outline


def has_ocr() -> bool:
    return find_spec("rapidocr") is not None


def read_file(
    path: Path,
    source: str,
    shown_as: str,
    language: str,
    problems: Problems,
    cache: Path | None = None,
) -> Reading:
    try:
        if _unpacked_size(path) > (limit := limits().max_file_bytes):
            message = f"The file holds more than the limit of {limit:,} bytes."
            fix = "Split it, or raise SPORTELLO_MAX_FILE_BYTES."
            raise UNREADABLE_FILE.error(message, Place(shown_as), fix)
        if cache and path.suffix.lower() in _SLOW:
            records, outline = Reading([], _remembered(path, source, cache))
        else:
            records, outline = _read(path, source, shown_as, language, problems)
    except SportelloError:
        raise
    except Exception as error:  # A damaged file makes these libraries raise almost anything.
        cause = str(error).replace(str(path), shown_as).rstrip(".") or type(error).__name__
        fix = "Open it, and save it again without a password."
        raise NO_TEXT.error(f"The file cannot be read: {cause}.", Place(shown_as), fix) from error
    name = path.parent.name if path.stem.strip("_").lower() == "index" else path.stem
    title = outline.title or name.replace("_", " ").replace("-", " ")
    document = Document(source, source, title, outline.url, outline.type or path.suffix.lower()[1:])
    return Reading([*records, *cut(document, outline.parts)], outline)


def _read(path: Path, source: str, shown_as: str, language: str, problems: Problems) -> Reading:
    """The passages of records, which are documents of their own, and the file's other text."""
    outline, records = Outline(), list[Passage]()
    match path.suffix.lower():
        case ".jsonl":
            records = read_json_lines(read_text(path, shown_as), source, shown_as, problems)
        case ".csv" | ".tsv":
            text = read_text(path, shown_as)
            if (questions := read_questions(text, source, shown_as, problems)) is not None:
                return Reading(questions, outline)
            rows = read_rows(text, shown_as, problems)
            write_sheet(outline, [list(map(Cell, row)) for row in rows])
        case ".xlsx" | ".xlsm":
            return _workbook(path, source, shown_as, language, problems)
        case ".md" | ".markdown":
            outline = read_markdown(read_text(path, shown_as))
        case ".txt":
            outline = read_plain(read_text(path, shown_as))
        case ".html" | ".htm":
            outline = read_html(decode_page(path.read_bytes(), shown_as))
        case _:
            outline = _read_binary(path)
    return Reading(records, outline)


def _workbook(path: Path, source: str, shown_as: str, language: str, problems: Problems) -> Reading:
    outline, records = Outline(), list[Passage]()
    sheets = read_workbook(path, language, outline)
    for name, rows in sheets:
        csv.writer(text := io.StringIO()).writerows([cell.text for cell in row] for row in rows)
        if (questions := read_questions(text.getvalue(), source, shown_as, problems)) is not None:
            records += questions
        elif len(sheets) == 1 and name[-1].isdigit():  # Nobody has named "Sheet1".
            write_sheet(outline, rows)
        else:
            outline.heading(2, name)
            write_sheet(outline, rows, level=3)
    return Reading(records, outline)


def _remembered(path: Path, source: str, cache: Path) -> Outline:
    """A page of a PDF takes a fraction of a second, and a scanned one several seconds."""
    name, shape = sha256(source.encode(errors="replace")).hexdigest(), TypeAdapter(Outline)
    inputs = (has_ocr(), sha256(path.read_bytes()).hexdigest())
    files = StageCache(cache).run(
        name, inputs, lambda: {"outline.json": shape.dump_json(_read_binary(path))}
    )
    return shape.validate_json(files["outline.json"])


def _read_binary(path: Path) -> Outline:
    match path.suffix.lower():
        case ".docx":
            from sportello.answers.reading.word import read_docx

            return read_docx(path)
        case ".pptx":
            from sportello.answers.reading.slides import read_pptx

            return read_pptx(path)
        case ".pdf":
            from sportello.answers.reading.pdf import read_pdf

            return read_pdf(path, has_ocr())
    from sportello.answers.reading.scans import read_scan

    return read_scan(path)


def _unpacked_size(path: Path) -> int:
    if path.suffix.lower() not in _ARCHIVES:
        return path.stat().st_size
    with ZipFile(path) as archive:
        return sum(part.file_size for part in archive.infolist())
