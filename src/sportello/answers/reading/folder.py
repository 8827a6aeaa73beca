"""Reads every file under `documents/`, and names each one that adds nothing."""

from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile

from sportello.answers.codes import NO_TEXT, REPEATED_ID, UNKNOWN_FORMAT
from sportello.answers.documents import Document, Passage, cut
from sportello.answers.reading.markdown import read_markdown, read_plain
from sportello.answers.reading.office import read_docx, read_pdf
from sportello.answers.reading.outline import Outline
from sportello.answers.reading.records import read_csv, read_json_lines
from sportello.core.codes import UNREADABLE_FILE
from sportello.core.errors import Place, Problems, SportelloError
from sportello.core.limits import limits
from sportello.text.files import read_text

_RECORDS = {".csv": read_csv, ".tsv": read_csv, ".jsonl": read_json_lines}
_TEXTS = {".md": read_markdown, ".markdown": read_markdown, ".txt": read_plain}
_BINARIES = (".html", ".htm", ".pdf", ".docx")
_SYSTEM_FILES = {"thumbs.db", "desktop.ini"}
_NAMED = 3


def read_folder(folder: Path, problems: Problems) -> list[Passage]:
    """One bad file never stops a training, so every fault is a warning."""
    passages: list[Passage] = []
    unread: dict[str, list[str]] = {}
    for path in _files(folder):
        source = path.relative_to(folder).as_posix()
        if path.suffix.lower() not in (*_RECORDS, *_TEXTS, *_BINARIES):
            unread.setdefault(path.suffix.lower(), []).append(f"{folder.name}/{source}")
            continue
        place = Place(f"{folder.name}/{source}")
        known = len(problems)
        try:
            found = _read(path, source, place, problems)
        except SportelloError as error:
            problems.extend(error.problems, as_warnings=True)
            continue
        if not found and len(problems) == known:
            is_scan = path.suffix.lower() in (".pdf", ".docx")
            fix = "If it is a scan, run text recognition (OCR)." if is_scan else "Fill it in."
            problems.warn(NO_TEXT, "The file has no text, and is left out.", place, fix)
        passages += found
    for files in unread.values():
        _warn_of_format(files, problems)
    _warn_of_repeated_ids(passages, folder.name, problems)
    return passages


def _files(folder: Path) -> Iterator[Path]:
    """Hidden files, Office's lock files and what a browser saves beside a page are no documents."""
    for path in sorted(folder.iterdir(), key=lambda each: each.name):
        if path.name.startswith((".", "~$", "__MACOSX")) or path.name.lower() in _SYSTEM_FILES:
            continue
        if not path.is_dir():
            yield path
        elif not (_belongs_to_a_page(path) or folder.resolve().is_relative_to(path.resolve())):
            yield from _files(path)


def _belongs_to_a_page(folder: Path) -> bool:
    page, _, ending = folder.name.rpartition("_")
    names = (f"{page}.html", f"{page}.htm")
    return ending in ("files", "file") and any(folder.with_name(each).is_file() for each in names)


def _warn_of_format(files: list[str], problems: Problems) -> None:
    """One warning for each format, or a site's pictures would bury every other."""
    first, *others = files
    message = "The file's format is not read."
    if others:
        more = f" and {len(others) - _NAMED} more" if len(others) > _NAMED else ""
        message += f" Nor are {', '.join(others[:_NAMED])}{more}."
    fix = "Save it as Markdown, text, HTML, PDF, DOCX, CSV or JSON Lines, or move it out."
    problems.warn(UNKNOWN_FORMAT, message, Place(first), fix)


def _read(path: Path, source: str, place: Place, problems: Problems) -> list[Passage]:
    suffix = path.suffix.lower()
    if suffix in _RECORDS:
        return _RECORDS[suffix](read_text(path, place.file), source, place.file, problems)
    if suffix in _TEXTS:
        outline = _TEXTS[suffix](read_text(path, place.file))
    else:
        outline = _read_binary(path, place, problems)
    name = path.parent.name if path.stem.strip("_").lower() == "index" else path.stem
    title = outline.title or name.replace("_", " ").replace("-", " ")
    document = Document(source, source, title, outline.url, outline.type or suffix[1:])
    return cut(document, outline.parts)


def _read_binary(path: Path, place: Place, problems: Problems) -> Outline:
    try:
        if _unpacked_size(path) > (limit := limits().max_file_bytes):
            message = f"The file holds more than the limit of {limit:,} bytes."
            fix = "Split it, or raise SPORTELLO_MAX_FILE_BYTES."
            raise UNREADABLE_FILE.error(message, place, fix)
        if path.suffix.lower() == ".docx":
            return read_docx(path)
        if path.suffix.lower() != ".pdf":
            from sportello.answers.reading.html import read_html_file

            return read_html_file(path.read_bytes(), place.file)
        outline, blank_pages = read_pdf(path)
    except SportelloError:
        raise
    except Exception as error:  # A damaged file makes these libraries raise almost anything.
        cause = str(error).replace(str(path), place.file).rstrip(".") or type(error).__name__
        fix = "Open it, and save it again without a password."
        raise NO_TEXT.error(f"The file cannot be read: {cause}.", place, fix) from error
    if blank_pages and any(part.text for part in outline.parts):
        message = f"These pages have no text: {', '.join(map(str, blank_pages))}."
        problems.warn(NO_TEXT, message, place, "If they are scans, run text recognition (OCR).")
    return outline


def _unpacked_size(path: Path) -> int:
    if path.suffix.lower() != ".docx":
        return path.stat().st_size
    with ZipFile(path) as archive:
        return sum(part.file_size for part in archive.infolist())


def _warn_of_repeated_ids(passages: list[Passage], folder: str, problems: Problems) -> None:
    first: dict[str, Document] = {}
    for passage in passages:
        document = passage.document
        earlier = first.setdefault(document.id, document)
        if earlier is not document and document.id != document.source:
            message = f'The id "{document.id}" is also used in {earlier.source}.'
            place = Place(f"{folder}/{document.source}")
            problems.warn(REPEATED_ID, message, place, "Give each document its own id.")
