"""Mappings and lists that know their lines, and give out values only of the kind asked for."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from sportello.core.errors import Place, Problems, SportelloError, did_you_mean
from sportello.core.section import Section
from sportello.project.codes import UNKNOWN_KEY, WRONG_SHAPE

Key = str | int


class Node:
    """Every getter treats a missing value and `null` alike, and raises for the wrong kind."""

    def __init__(self, file: str, line: int | None = None) -> None:
        self.file = file
        self.line = line
        self.lines: dict[Key, int] = {}
        self.spellings: dict[Key, str] = {}
        """Numbers and switches as they were written, for where `007` is meant as text."""

    def at(self, key: Any) -> Any:
        raise NotImplementedError

    def place(self, key: Key = "") -> Place:
        return Place(self.file, self.lines.get(key, self.line))

    def wrong(self, key: Key, expected: str, fix: str = "") -> SportelloError:
        subject = f'"{key}"' if isinstance(key, str) else "This item"
        message = f"{subject} must be {expected}, but it is {_kind(self.at(key))}."
        return WRONG_SHAPE.error(message, self.place(key), fix)

    def text(self, key: Key) -> str | None:
        value = self.at(key)
        if isinstance(value, Node):
            raise self.wrong(
                key, "text", 'Put it in quotes if it holds ": " or starts with [ or {.'
            )
        return None if value is None else self.spellings.get(key, str(value))

    def name(self, key: Key) -> str:
        """Text that must be there."""
        if name := (self.text(key) or "").strip():
            return name
        raise self.wrong(key, "a name")

    def names(self, key: Key) -> tuple[str, ...]:
        """A list of names, or a single one."""
        value = self.at(key)
        if isinstance(value, YamlList):
            return tuple(value.name(index) for index in value.positions())
        if isinstance(value, YamlMap):
            raise self.wrong(key, "a list of names", 'Start each line with "- ".')
        return () if value in (None, "") else (self.name(key),)

    def flag(self, key: Key, default: bool) -> bool:
        value = self.at(key)
        if value is None:
            return default
        if (word := str(value).lower()) not in ("true", "false", "yes", "no", "on", "off"):
            raise self.wrong(key, "true or false")
        return word in ("true", "yes", "on")

    def number(self, key: Key, default: float) -> float:
        value = self.at(key)
        try:
            return default if value is None else float(value)
        except (TypeError, ValueError, OverflowError):
            raise self.wrong(key, "a number") from None

    def mapping(self, key: Key) -> "YamlMap":
        value = self.at(key)
        if isinstance(value, YamlMap):
            return value
        if value in (None, []):
            return YamlMap(self.file, self.place(key).line)
        raise self.wrong(key, 'a mapping of "key: value" lines', "Check the indentation.")

    def sequence(self, key: Key) -> "YamlList":
        value = self.at(key)
        if isinstance(value, YamlList):
            return value
        if value in (None, {}):
            return YamlList(self.file, self.place(key).line)
        raise self.wrong(key, "a list", 'Start each item with "- ".')

    def mappings(self, key: Key) -> list["YamlMap"]:
        items = self.sequence(key)
        return [items.mapping(index) for index in items.positions()]

    def value(self, key: Key) -> Any:
        """The value as plain JSON data."""
        return plain(self.at(key))


class YamlMap(Node, dict[str, Any]):
    def at(self, key: str) -> Any:
        return self.get(key)

    def warn_of_unknown_keys(self, known: Collection[str], problems: Problems) -> None:
        for key in self:
            if key not in known:
                fix = did_you_mean(key, known, "Remove it.")
                problems.warn(UNKNOWN_KEY, f'"{key}" has no effect here.', self.place(key), fix)

    def section(self, without: Collection[str] = ()) -> Section:
        data = {key: plain(value) for key, value in self.items() if key not in without}
        lines = dict(_dotted_lines(self, "")) | ({"": self.line} if self.line else {})
        return Section(data=data, file=self.file, lines=lines)


class YamlList(Node, list[Any]):
    def at(self, key: int) -> Any:
        return self[key]

    def positions(self) -> list[int]:
        """The indexes of the items, leaving out a dash with nothing after it."""
        return [index for index, item in enumerate(self) if item is not None]


def plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, list) else value


@contextmanager
def skipping(problems: Problems) -> Iterator[None]:
    """Notes what is wrong with one item, so that reading goes on with the next."""
    try:
        yield
    except SportelloError as error:
        problems.extend(error.problems)


def _dotted_lines(node: Node, prefix: str) -> Iterator[tuple[str, int]]:
    for key, line in node.lines.items():
        yield f"{prefix}{key}", line
        if isinstance(child := node.at(key), Node):
            yield from _dotted_lines(child, f"{prefix}{key}.")


def _kind(value: Any) -> str:
    if value is None or value == "":
        return "missing"
    if isinstance(value, Node):
        return "a mapping" if isinstance(value, dict) else "a list"
    return f'"{str(value)[:40]}"'
