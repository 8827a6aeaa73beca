"""YAML 1.2 with line numbers: `yes`, `no` and `16:9` are text, and so is every key.

Values are built from libyaml's events. Its own composer recurses in C, where a deeply nested file
would end the process, and it cannot count what aliases expand to.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from sportello.core.errors import Place, Problems, SportelloError
from sportello.core.limits import limits
from sportello.project.codes import BAD_YAML, CUT_AT_COMMENT, DUPLICATE_KEY, WRONG_SHAPE, YAML_LIMIT
from sportello.project.nodes import YamlList, YamlMap
from sportello.text.files import read_text

Expander = Callable[[str, bool, Place], str | None]
"""Replaces the `${NAME}`s in a value, given whether it was unquoted and where it is."""

_WORDS = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_NUMBER = re.compile(
    r"(?P<whole>[-+]?[0-9]{1,100})|(?P<based>0o[0-7]{1,100}|0x[0-9a-fA-F]{1,100})"
    r"|[-+]?(?:\.[0-9]{1,100}|[0-9]{1,100}(?:\.[0-9]{0,100})?)(?:[eE][-+]?[0-9]{1,2})?"
)
_SURROGATE_PAIR = re.compile(r"\\u(d[89ab][0-9a-f]{2})\\u(d[c-f][0-9a-f]{2})", re.IGNORECASE)
_MERGE_KEY = "<<"
_ODD_SPACES = "\xa0\u2002\u2003\u2007\u2009\u202f\u3000"
_ODD_INDENT = re.compile(f"[ -]*[{_ODD_SPACES}]")
_ODD_GAP = re.compile(rf"(-|\w[\w ./-]*:)[{_ODD_SPACES}]|[a-z_]+：")
_WORDS_AFTER_HASH = re.compile(r"[ \t]*(#(?:\w| \d)[^\n]{0,30})")
_SAID_KEYS = {"text", "title", "subtitle", "payload", "image", "url", "user", "bot", "description"}


def read_yaml(
    path: Path, problems: Problems, shown_as: str | None = None, expand: Expander | None = None
) -> YamlMap:
    """The mapping at the top of a file. Raises when the file as a whole cannot be read."""
    name = shown_as or str(path)
    document = parse_yaml(read_text(path, name), name, problems, expand)
    if document is None:
        return YamlMap(name)
    if not isinstance(document, YamlMap):
        raise WRONG_SHAPE.error('The file must hold "key: value" lines.', Place(name, 1))
    return document


def parse_yaml(text: str, file: str, problems: Problems, expand: Expander | None = None) -> Any:
    # Rasa wrote emoji as JSON does, in two escapes, which libyaml refuses.
    text = _SURROGATE_PAIR.sub(
        lambda pair: bytes.fromhex(pair[1] + pair[2]).decode("utf-16-be"), text
    )
    try:
        return _Builder(file, problems, expand).build(text)
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, text, file) from None
    except yaml.reader.ReaderError as error:
        place = Place(file, text.encode()[: error.position].count(b"\n") + 1)
        message = "The line holds an invisible control character."
        raise BAD_YAML.error(message, place, "Type the line again.") from None


def _syntax_error(error: yaml.MarkedYAMLError, text: str, file: str) -> SportelloError:
    left_open = error.context_mark and re.search("quoted|flow|simple key", error.context or "")
    mark = error.context_mark if left_open else error.problem_mark
    lines = text.split("\n")
    line = min(mark.line + 1 if mark else 1, len(lines))
    if "nesting depth" in str(error.problem):
        return _too_deep(Place(file, line))
    if file.lower().endswith(".json"):
        fix = "Check the commas, quotes and brackets."
        return BAD_YAML.error(f"This is not valid JSON: {error.problem}.", Place(file, line), fix)
    last = error.problem_mark.line + 1 if error.problem_mark else line
    for number in range(max(line - 1, 1), min(last, len(lines)) + 1):
        if _ODD_INDENT.match(lines[number - 1]):
            return _odd_indent(Place(file, number))
    if re.match(r" *\t", lines[line - 1]):
        fix = "Indent with spaces, not tabs."
    elif lines[line - 1].startswith("```"):
        fix = "Remove the ``` lines that came with the pasted text."
    elif any("\xa0" in each or "：" in each for each in lines[max(line - 2, 0) : line]):
        fix = "Look here and on the line above for a no-break space or a full-width colon."
    elif left_open:
        fix = "Check that quotes and brackets are closed, and that a key ends with a colon."
    else:
        fix = 'Check the indentation, and put quotes around text that holds ": ".'
    return BAD_YAML.error(f"This is not valid YAML: {error.problem}.", Place(file, line), fix)


def _odd_indent(place: Place) -> SportelloError:
    message = "The line is indented with no-break or full-width spaces, as pasted text often is."
    return BAD_YAML.error(message, place, "Replace them with plain spaces.")


def _odd_gap(start: str, place: Place) -> SportelloError:
    if start.endswith("："):
        cause, fix = "ends with a full-width colon", "Type a plain colon and a space"
    else:
        cause, fix = "is followed by a no-break or full-width space", "Type a plain space"
    message = f'"{start}" {cause}, so the line is taken for text.'
    return BAD_YAML.error(message, place, f"{fix}. If it is text, put quotes around it.")


def _too_deep(place: Place) -> SportelloError:
    message = f"The file is nested more than {limits().max_yaml_depth} levels deep."
    return YAML_LIMIT.error(message, place, "Flatten it, or raise SPORTELLO_MAX_YAML_DEPTH.")


def _resolve(text: str) -> Any:
    if text in _WORDS:
        return _WORDS[text]
    if not (number := _NUMBER.fullmatch(text)):
        return text
    if number["based"]:
        return int(text, 0)
    return int(text) if number["whole"] else float(text)


@dataclass(slots=True)
class _Open:
    """A mapping or list whose end has not come yet."""

    node: YamlMap | YamlList
    anchor: str | None = None
    key: str | None = None
    key_line: int = 0
    size: int = 1
    height: int = 1


class _Builder:
    def __init__(self, file: str, problems: Problems, expand: Expander | None) -> None:
        self._file = file
        self._problems = problems
        self._expand = expand
        self._documents = YamlList(file)
        self._open = [_Open(self._documents)]
        self._anchors: dict[str, tuple[Any, int, int]] = {}
        self._aliased = 0

    def build(self, text: str) -> Any:
        events: Iterable[Any] = yaml.parse(text, yaml.CSafeLoader)
        for event in events:
            kind, line = type(event), event.start_mark.line + 1
            if kind is yaml.ScalarEvent:
                if not event.style:
                    self._check_unquoted(event, text)
                self._scalar(event, line)
            elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
                self._check_depth(1, line)
                node = YamlMap if kind is yaml.MappingStartEvent else YamlList
                self._open.append(_Open(node(self._file, line), event.anchor))
            elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
                self._close()
            elif kind is yaml.AliasEvent:
                self._alias(event.anchor, line)
        found = self._documents.positions()
        if len(found) > 1:
            place, fix = self._documents.place(found[1]), 'Remove the "---" above it.'
            raise BAD_YAML.error("A second YAML document starts here.", place, fix)
        return self._documents[found[0]] if found else None

    def _check_unquoted(self, event: Any, text: str) -> None:
        """Some slips leave valid YAML that says something else."""
        start, end = event.start_mark, event.end_mark
        if event.value[:1].isspace() and _ODD_INDENT.match(text, start.index - start.column):
            raise _odd_indent(Place(self._file, start.line + 1))
        if (gap := _ODD_GAP.match(event.value)) and not self._follows_its_key(start.line + 1):
            raise _odd_gap(gap[0].strip(), Place(self._file, start.line + 1))
        rest = _WORDS_AFTER_HASH.match(text, end.index)
        if rest and (self._open[-1].key in _SAID_KEYS or " " in event.value):
            message = f'"{rest[1]}" is read as a comment, and is left out.'
            fix = 'Put quotes around the text, or a space after the "#" of a comment.'
            self._problems.warn(CUT_AT_COMMENT, message, Place(self._file, end.line + 1), fix)

    def _follows_its_key(self, line: int) -> bool:
        parent = self._open[-1]
        return parent.key is not None and (parent.key_line == line or parent.key in _SAID_KEYS)

    def _scalar(self, event: yaml.ScalarEvent, line: int) -> None:
        text, parent = event.value, self._open[-1]
        unquoted = not event.style and event.tag not in ("!", "tag:yaml.org,2002:str")
        if unquoted:
            text = text.strip(f" {_ODD_SPACES}") or text
        if parent.key is None and type(parent.node) is YamlMap:
            value: Any = text
        elif self._expand and "${" in text:
            value = self._expand(text, unquoted, Place(self._file, line))
        else:
            value = _resolve(text) if unquoted else text
        if event.anchor:
            self._anchors[event.anchor] = (value, 1, 0)
        self._add(value, line, 1, 0, None if value is None or isinstance(value, str) else text)

    def _close(self) -> None:
        done = self._open.pop()
        if isinstance(done.node, YamlMap) and _MERGE_KEY in done.node:
            _merge(done.node)
        if done.anchor:
            self._anchors[done.anchor] = (done.node, done.size, done.height)
        self._add(done.node, done.node.line or 1, done.size, done.height)

    def _alias(self, anchor: str, line: int) -> None:
        place = Place(self._file, line)
        if anchor not in self._anchors:
            fix = "Put quotes around text that starts with *."
            raise BAD_YAML.error(f'"*{anchor}" names no earlier anchor.', place, fix)
        value, size, height = self._anchors[anchor]
        self._aliased += size
        if self._aliased > (limit := limits().max_yaml_alias_nodes):
            fix = "Use fewer, or raise SPORTELLO_MAX_YAML_ALIAS_NODES."
            raise YAML_LIMIT.error(f"Aliases expand to more than {limit:,} values.", place, fix)
        self._check_depth(height, line)
        self._add(value, line, size, height)

    def _check_depth(self, height: int, line: int) -> None:
        if len(self._open) - 1 + height > limits().max_yaml_depth:
            raise _too_deep(Place(self._file, line))

    def _add(
        self, value: Any, line: int, size: int, height: int, spelling: str | None = None
    ) -> None:
        parent = self._open[-1]
        node = parent.node
        parent.size += size
        if height >= parent.height:
            parent.height = height + 1
        key: str | int
        if isinstance(node, YamlList):
            key = len(node)
            node.append(value)
        elif parent.key is None:
            if height:
                fix = "Put quotes around text that starts with { or [."
                raise BAD_YAML.error("A key must be text.", Place(self._file, line), fix)
            parent.key, parent.key_line = str(value), line
            return
        else:
            key, line, parent.key = parent.key, parent.key_line, None
            if key in node:
                message = f'"{key}" is already given on line {node.lines[key]}.'
                self._problems.error(DUPLICATE_KEY, message, Place(self._file, line), "Keep one.")
                return
            node[key] = value
        node.lines[key] = line
        if spelling is not None:
            node.spellings[key] = spelling


def _merge(node: YamlMap) -> None:
    several = isinstance(node[_MERGE_KEY], list)
    sources = node.mappings(_MERGE_KEY) if several else [node.mapping(_MERGE_KEY)]
    del node[_MERGE_KEY], node.lines[_MERGE_KEY]
    for source in sources:
        for key, value in source.items():
            if key not in node:
                node[key], node.lines[key] = value, source.lines[key]
