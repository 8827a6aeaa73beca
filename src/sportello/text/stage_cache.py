"""Reuses the result of a slow stage of training for as long as its input stays the same."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from zipfile import ZipFile

from sportello.core.jsontext import Files, dumps
from sportello.text.files import whole_file
from sportello.version import __version__


@dataclass(frozen=True)
class StageCache:
    """Keeps the latest result of each stage, if it has a folder that it can use."""

    folder: Path | None
    progress: Callable[[str], None] = lambda _: None

    def run(
        self,
        stage: str,
        inputs: object,
        compute: Callable[[], Files],
        still_holds: Callable[[Files], bool] = lambda _: True,
    ) -> Files:
        """`inputs` is what the result depends on, in a form that JSON can hold.

        `still_holds` checks whatever else a kept result says that it depends on.
        """
        if self.folder is None:
            return compute()
        path = self.folder / f"{stage}.zip"
        key = sha256(dumps((__version__, inputs))).hexdigest().encode()
        if (files := _kept(path, key)) is not None and still_holds(files):
            self.progress(f"Reusing the {stage}: nothing that it depends on has changed")
            return files
        files = compute()
        with suppress(OSError):  # A read-only project still trains.
            self.folder.mkdir(parents=True, exist_ok=True)
            with whole_file(path) as file, ZipFile(file, "w") as archive:
                archive.comment = key
                for name, content in files.items():
                    archive.writestr(name, content)
        return files


def _kept(path: Path, key: bytes) -> Files | None:
    # A damaged archive raises almost anything, and is only a miss.
    with suppress(Exception), ZipFile(path) as archive:
        if archive.comment == key:
            return {name: archive.read(name) for name in archive.namelist()}
    return None
