"""Files that commands write into a project: splits, results and graphs."""

from pathlib import Path

from sportello.core.errors import Place
from sportello.project.codes import UNWRITABLE_FILE
from sportello.text.files import whole_file


def write_result(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with whole_file(path) as file:
            file.write(text.encode())
    except OSError as error:
        message = f"The file cannot be written: {error.strerror}."
        raise UNWRITABLE_FILE.error(message, Place(str(path)), "Name another with --out.") from None
