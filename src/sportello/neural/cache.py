"""Reuses the result of a slow training stage for as long as its input stays the same."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from sportello.core.jsontext import Files, dumps
from sportello.version import __version__


@dataclass(frozen=True)
class StageCache:
    """Keeps the latest result of each stage, if it has a folder that it can use."""

    folder: Path | None
    progress: Callable[[str], None]

    def run(self, stage: str, inputs: object, compute: Callable[[], Files]) -> Files:
        """`inputs` is everything that the result depends on, in a form that JSON can hold."""
        if self.folder is None:
            return compute()
        path = self.folder / "neural" / f"{stage}.zip"
        key = sha256(dumps((__version__, inputs))).hexdigest().encode()
        with suppress(OSError, BadZipFile), ZipFile(path) as archive:
            if archive.comment == key:
                files = {name: archive.read(name) for name in archive.namelist()}
                self.progress(f"Reusing the {stage}: nothing that it depends on has changed")
                return files
        files = compute()
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            with ZipFile(path, "w") as archive:
                archive.comment = key
                for name, content in files.items():
                    archive.writestr(name, content)
        return files
