"""The model file: an uncompressed ZIP of plain data, which is read in place and never unpacked."""

import zipfile
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

from sportello.core.errors import Place, SportelloError
from sportello.runtime.codes import BAD_MODEL, CANNOT_WRITE, NO_MODEL
from sportello.text.files import whole_file

SUFFIX = ".sportello"
MODELS_FOLDER = "models"

_RETRAIN = "Run `sportello train` to make a new one."


class ModelFile(Mapping[str, bytes]):
    """Reads each part when it is asked for, and keeps none in memory."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._archive = zipfile.ZipFile(path)
        except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
            is_rasas = path.name.endswith(".tar.gz")
            cause = "is a Rasa model" if is_rasas else "is cut short, or is not a Sportello model"
            raise damaged(path, f"The file {cause}.") from None
        for part in self._archive.infolist():
            name = PurePosixPath(part.filename)
            if name.is_absolute() or ".." in name.parts or "\\" in part.filename:
                raise damaged(path, f'The part "{part.filename}" points outside the file.')
            if part.compress_type != zipfile.ZIP_STORED:
                raise damaged(path, f'The part "{part.filename}" is compressed.')

    def __getitem__(self, name: str) -> bytes:
        try:
            return self._archive.read(name)
        except (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError):
            raise damaged(self.path, f'The part "{name}" is damaged.') from None

    def __contains__(self, name: object) -> bool:
        return name in self._archive.NameToInfo

    def __iter__(self) -> Iterator[str]:
        return iter(self._archive.namelist())

    def __len__(self) -> int:
        return len(self._archive.infolist())


def damaged(path: Path | None, cause: str) -> SportelloError:
    return BAD_MODEL.error(cause, Place(str(path)) if path else None, _RETRAIN)


def write_model_file(path: Path, files: Mapping[str, bytes]) -> None:
    """The file appears whole or not at all, since a server may be watching its folder."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with whole_file(path) as file, zipfile.ZipFile(file, "w") as archive:
            for name in sorted(files):
                # A bare ZipInfo has a fixed date, so equal models are equal files.
                archive.writestr(zipfile.ZipInfo(name), files[name])
    except OSError as error:
        message = f"The file cannot be written: {error.strerror}."
        raise CANNOT_WRITE.error(message, Place(str(path))) from None


def models_in(folder: Path) -> list[Path]:
    """The oldest first."""
    return sorted(folder.glob(f"*{SUFFIX}"), key=lambda path: (path.stat().st_mtime_ns, path.name))


def newest_model(folder: Path) -> Path | None:
    return next(reversed(models_in(folder)), None)


def find_model(path: Path) -> Path:
    """The file itself, or the newest model in a folder.

    A script written for Rasa asks for `name.tar.gz`; the model of that name is meant.
    """
    ours = path.with_name(path.name.removesuffix(".tar.gz") + SUFFIX) if path.name else path
    found = newest_model(path) if path.is_dir() else next(filter(Path.is_file, (ours, path)), None)
    if found is None:
        has_rasas = path.is_dir() and any(path.glob("*.tar.gz"))
        message = "There is no model here." + (" Rasa's cannot be used." if has_rasas else "")
        raise NO_MODEL.error(message, Place(str(path)), "Run `sportello train` first.")
    return found
