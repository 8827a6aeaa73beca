"""The one way in which a user's file becomes text."""

from pathlib import Path

from sportello.core.codes import UNREADABLE_FILE
from sportello.core.errors import Place
from sportello.core.limits import limits


def read_text(path: Path, shown_as: str | None = None) -> str:
    """The file's UTF-8 text, without a byte-order mark and with `\\n` line ends."""
    name = shown_as or str(path)
    try:
        if path.stat().st_size > limits().max_file_bytes:
            message = f"The file is larger than the limit of {limits().max_file_bytes:,} bytes."
            fix = "Split it, or raise SPORTELLO_MAX_FILE_BYTES."
            raise UNREADABLE_FILE.error(message, Place(name), fix)
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        place = Place(name, error.object.count(b"\n", 0, error.start) + 1)
        fix = "Save it with the encoding UTF-8."
        raise UNREADABLE_FILE.error("The file is not UTF-8 text.", place, fix) from None
    except OSError as error:
        message = f"The file cannot be read: {error.strerror}."
        raise UNREADABLE_FILE.error(message, Place(name)) from None
