"""Folders inside a model file, which is a flat mapping of names to bytes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from sportello.core.jsontext import Files


def with_folder(folder: str, files: Mapping[str, bytes]) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}


def subfolder(files: Mapping[str, bytes], folder: str) -> Mapping[str, bytes]:
    """A view that reads nothing until it is asked, as large parts are loaded on demand."""
    return _Subfolder(files, f"{folder}/")


@dataclass(frozen=True, eq=False)
class _Subfolder(Mapping[str, bytes]):
    files: Mapping[str, bytes]
    prefix: str

    def __getitem__(self, name: str) -> bytes:
        return self.files[self.prefix + name]

    def __contains__(self, name: object) -> bool:
        return f"{self.prefix}{name}" in self.files

    def __iter__(self) -> Iterator[str]:
        return (name[len(self.prefix) :] for name in self.files if name.startswith(self.prefix))

    def __len__(self) -> int:
        return sum(1 for _ in self)
