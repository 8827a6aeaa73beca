"""Changes the files that Review keeps in the project, and leaves people's edits in them alone."""

import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any, cast

import yaml

from sportello.core.errors import Place, Problems, SportelloError
from sportello.core.jsontext import JsonObject
from sportello.monitor.codes import CANNOT_TEACH
from sportello.project.nlu_export import dump_yaml
from sportello.project.nodes import plain
from sportello.project.yaml_file import parse_yaml
from sportello.text.files import read_text, whole_file

_HEADER = "# Added from the monitor's Review page. Edit or move anything here.\n"


@dataclass(frozen=True)
class ListFile:
    """A YAML file with a list of entries under `keys`. Only an entry that changes is rewritten."""

    folder: Path
    name: str
    keys: tuple[str, ...]
    opening: str = ""

    def entries(self) -> list[JsonObject]:
        return [entry for entry, _ in self._parse(self._text())]

    def typed_entries(self) -> list[JsonObject]:
        """With numbers, booleans and nulls as the project reads them."""
        if not self.entries():
            return []
        found = plain(parse_yaml(self._text(), self.name, Problems()))
        return [each for each in reduce(getitem, self.keys, found) if isinstance(each, dict)]

    def append(self, entry: JsonObject) -> None:
        text = self._text()
        found = self._parse(text)
        if not text.strip():
            nested = (f"{'  ' * depth}{key}:\n" for depth, key in enumerate(self.keys))
            text = _HEADER + self.opening + "".join(nested)
        usual = 2 * (len(self.keys) - 1)
        indent = _indent(text.split("\n")[found[-1][1].start]) if found else usual
        self._save(text.rstrip("\n") + "\n" + _block(entry, indent), len(found) + 1)

    def change(self, changed: Callable[[JsonObject], JsonObject | None]) -> None:
        """`changed` gives each entry back, another in its place, or `None` to drop it."""
        text = self._text()
        lines, found = [f"{line}\n" for line in text.rstrip("\n").split("\n")], self._parse(text)
        new = [changed(entry) for entry, _ in found]
        if new == [entry for entry, _ in found]:
            return
        for (old, at), entry in reversed(list(zip(found, new, strict=True))):
            if entry != old:
                lines[at] = [_block(entry, _indent(lines[at.start]))] if entry else []
        self._save("".join(lines), sum(map(bool, new)))

    def _text(self) -> str:
        path = self.folder / self.name
        return read_text(path, self.name) if path.exists() else ""

    def _parse(self, text: str) -> list[tuple[JsonObject, slice]]:
        """Each entry with its lines. Every value is read as text."""
        loader, lines = yaml.CBaseLoader(text), text.split("\n")
        try:
            node: Any = loader.get_single_node()
            for key in self.keys:
                pairs = node.value if isinstance(node, yaml.MappingNode) else ()
                node = next((value for name, value in pairs if name.value == key), None)
            items = node.value if isinstance(node, yaml.SequenceNode) else ()
            return [
                (cast(JsonObject, loader.construct_mapping(item, True)), _lines_of(item, lines))
                for item in items
                if isinstance(item, yaml.MappingNode)
            ]
        except yaml.YAMLError:
            raise self._unusable() from None

    def _save(self, text: str, entries: int) -> None:
        if len(self._parse(text)) != entries:  # As when the list was rewritten in brackets.
            raise self._unusable()
        is_bare = not entries and "#" not in text.removeprefix(_HEADER)
        if is_bare and (yaml.load(text, yaml.CBaseLoader) or {}).keys() <= {"version", *self.keys}:
            remove_file(self.folder, self.name)
        else:
            write_file(self.folder, self.name, text)

    def _unusable(self) -> SportelloError:
        fix = "Mend it or rename it, and a new one is started."
        return CANNOT_TEACH.error("This file cannot be read or added to.", Place(self.name), fix)


def write_file(folder: Path, file: str, text: str) -> None:
    path = folder / file
    with _changing(file):
        path.parent.mkdir(parents=True, exist_ok=True)
        with whole_file(path) as written:
            written.write(text.encode())


def remove_file(folder: Path, file: str) -> None:
    with _changing(file):
        (folder / file).unlink(missing_ok=True)


@contextmanager
def _changing(file: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = f"The file cannot be written: {error.strerror}."
        raise CANNOT_TEACH.error(message, Place(file)) from None


def _lines_of(node: yaml.Node, lines: list[str]) -> slice:
    """A node ends where the next begins, so the comments between them are given back."""
    start, end = node.start_mark, node.end_mark
    stop = end.line + bool(lines[end.line : end.line + 1] and lines[end.line][: end.column].strip())
    while stop > start.line + 1 and lines[stop - 1].lstrip()[:1] in ("", "#"):
        stop -= 1
    return slice(start.line, stop)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _block(entry: JsonObject, indent: int) -> str:
    return textwrap.indent(dump_yaml([entry]), " " * indent)
