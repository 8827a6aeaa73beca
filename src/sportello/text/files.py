"""The one way in which a user's file becomes text, and in which a file is written."""

import logging
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

from sportello.core.codes import UNREADABLE_FILE
from sportello.core.errors import Place
from sportello.core.limits import limits

logger = logging.getLogger(__name__)

_UNICODE = ("utf-8", "utf-8-sig", "utf-16")
_GUESSED = {"cp1252": "Windows-1252", "gb18030": "GB18030"}
"""What Excel and Notepad write in the West and in China. Nothing in the bytes proves either."""


def read_text(path: Path, shown_as: str | None = None) -> str:
    name = shown_as or str(path)
    try:
        if path.stat().st_size > limits().max_file_bytes:
            message = f"The file is larger than the limit of {limits().max_file_bytes:,} bytes."
            fix = "Split it, or raise SPORTELLO_MAX_FILE_BYTES."
            raise UNREADABLE_FILE.error(message, Place(name), fix)
        return decode(path.read_bytes(), name)
    except OSError as error:
        message = f"The file cannot be read: {error.strerror}."
        raise UNREADABLE_FILE.error(message, Place(name)) from None


def decode(content: bytes, name: str, declared: str | None = None) -> str:
    """Without a byte-order mark, and with `\\n` line ends. `declared` is a page's own charset."""
    text = None if declared else _as_utf8(content)
    if text is None:
        text = _by_guessing(content, name, declared)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _as_utf8(content: bytes) -> str | None:
    """Spares nearly every command the detector's start. NULs are a sign of UTF-16."""
    try:
        return None if b"\0" in content else content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return None


def _by_guessing(content: bytes, name: str, declared: str | None) -> str:
    import chardet
    from chardet.registry import lookup_encoding

    own = lookup_encoding(declared or "utf-8") or "utf-8"
    encoding = chardet.detect(
        content,
        include_encodings=[*_UNICODE, *_GUESSED, own],
        max_bytes=len(content) + 1,
        prefer_superset=True,
        compat_names=False,
    )["encoding"]
    try:
        text = content.decode(encoding or "utf-8-sig")
    except UnicodeDecodeError as error:
        place = Place(name, error.object.count(b"\n", 0, error.start) + 1)
        fix = "Save it with the encoding UTF-8."
        raise UNREADABLE_FILE.error(
            "The file is not text in a known encoding.", place, fix
        ) from None
    if encoding in _GUESSED and own == "utf-8" and not text.isascii():
        advice = "If its letters come out wrong, save it as UTF-8."
        logger.warning("%s is not UTF-8, and is read as %s. %s", name, _GUESSED[encoding], advice)
    return text


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """Writes a file that appears whole or not at all; after a fault, an earlier one is intact."""
    if path.exists() and not path.is_file():  # Such as /dev/stdout.
        with path.open("wb") as stream:
            yield stream
        return
    path = path.resolve()
    _remove_abandoned_drafts(path.parent)
    draft = path.with_name(f".{uuid4().hex}.part")
    try:
        with draft.open("wb") as file:
            with suppress(OSError):
                _claim(file)
            with suppress(OSError):
                shutil.copymode(path, draft)
            yield file
            file.flush()
            if sys.platform != "win32":
                draft.replace(path)  # While it is still claimed.
        if sys.platform == "win32":
            draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _remove_abandoned_drafts(folder: Path) -> None:
    for draft in folder.glob(f".{'[0-9a-f]' * 32}.part"):
        with suppress(OSError):
            with draft.open("rb") as file:
                _claim(file)
            # An empty one may be so new that its writer has yet to claim it.
            if draft.stat().st_size or time.time() - draft.stat().st_mtime > 60:
                draft.unlink()


def _claim(file: BinaryIO) -> None:
    """The claim ends with its process. Windows needs none, as it deletes no open file."""
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
