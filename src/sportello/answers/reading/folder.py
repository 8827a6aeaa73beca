"""Reads every file under `documents/`, and names whatever is left out."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote

from sportello.answers.codes import NO_TEXT, PARTLY_READ, REPEATED_ID, UNKNOWN_FORMAT
from sportello.answers.documents import Document, Passage
from sportello.answers.reading.formats import FORMATS, SCANS, Reading, has_ocr, read_file
from sportello.answers.reading.outline import Omission
from sportello.core.errors import Place, Problems, SportelloError

_SYSTEM_FILES = {"thumbs.db", "desktop.ini"}
_NAMED = 3
_INSTALL_OCR = "install Sportello's `ocr` extra"


def read_folder(
    folder: Path, problems: Problems, language: str = "en", cache: Path | None = None
) -> list[Passage]:
    return read_files(_files(folder) if folder.is_dir() else (), folder, problems, language, cache)


def read_files(
    paths: Iterable[Path],
    folder: Path,
    problems: Problems,
    language: str,
    cache: Path | None = None,
) -> list[Passage]:
    """One bad file never stops a training, so every fault is a warning."""
    passages: list[Passage] = []
    unread: dict[str, list[str]] = {}
    omitted: dict[Omission, list[str]] = {each: [] for each in Omission}
    illustrations: set[str] = set()
    # Pictures come last, when it is known which of them only illustrate a page.
    for path in sorted(paths, key=lambda each: each.suffix.lower() in SCANS):
        source, suffix = path.relative_to(folder).as_posix(), path.suffix.lower()
        file = Path(folder.name, source).as_posix()
        if suffix in SCANS and path.name in illustrations:
            continue
        if suffix not in FORMATS or (suffix in SCANS and not has_ocr()):
            unread.setdefault(suffix, []).append(file)
            continue
        known = len(problems)
        try:
            reading = read_file(
                path, source, file, language, problems, cache and cache / "documents"
            )
        except SportelloError as error:
            problems.extend(error.problems, as_warnings=True)
            continue
        if reading.passages or len(problems) == known:
            _warn_of_no_text(reading, Place(file), problems)
        for omission in reading.outline.omissions:
            omitted[omission].append(file)
        illustrations |= {unquote(each).rpartition("/")[2] for each in reading.outline.pictures}
        passages += reading.passages
    for suffix, files in unread.items():
        _warn_of_format(suffix, files, problems)
    for omission, files in omitted.items():
        if files:
            message = omission.message + _likewise(files)
            problems.warn(PARTLY_READ, message, Place(files[0]), omission.fix)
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


def _warn_of_no_text(reading: Reading, place: Place, problems: Problems) -> None:
    blank_pages = ", ".join(map(str, reading.outline.blank_pages))
    could_be_read = blank_pages and not has_ocr()
    if not reading.passages:
        fix = f"If it is a scan, {_INSTALL_OCR}." if could_be_read else "Fill it in."
        problems.warn(NO_TEXT, "The file has no text, and is left out.", place, fix)
    elif blank_pages:
        fix = f"If they are scans, {_INSTALL_OCR}." if could_be_read else ""
        problems.warn(NO_TEXT, f"These pages have no text: {blank_pages}.", place, fix)


def _warn_of_format(suffix: str, files: list[str], problems: Problems) -> None:
    fix = "Save it as Markdown, text, HTML, PDF, DOCX, XLSX, PPTX or CSV, or move it out."
    if suffix in SCANS:
        fix = f"If it is a scan, {_INSTALL_OCR}."
    message = "The file's format is not read." + _likewise(files)
    problems.warn(UNKNOWN_FORMAT, message, Place(files[0]), fix)


def _likewise(files: list[str]) -> str:
    """Files share a warning, or a site's pictures would bury every other."""
    others = files[1:]
    more = f" and {len(others) - _NAMED} more" if len(others) > _NAMED else ""
    return f" The same goes for {', '.join(others[:_NAMED])}{more}." if others else ""


def _warn_of_repeated_ids(passages: list[Passage], folder: str, problems: Problems) -> None:
    first: dict[str, Document] = {}
    for passage in passages:
        document = passage.document
        earlier = first.setdefault(document.id, document)
        if earlier is not document and document.id != document.source:
            message = f'The id "{document.id}" is also used in {earlier.source}.'
            place = Place(f"{folder}/{document.source}")
            problems.warn(REPEATED_ID, message, place, "Give each document its own id.")
