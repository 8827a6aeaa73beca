"""Entity mark-up: `[Rome](city)`, `[Roma](city:Rome)`, `[Rome]{"entity": "city", "role": "to"}`."""

import re
from typing import Any

from sportello.core import jsontext
from sportello.core.errors import Place, Problems
from sportello.core.jsontext import JsonObject
from sportello.project.codes import BAD_MARKUP
from sportello.project.examples import Annotation, Example

_MARK = re.compile(
    r"\[(?P<text>[^\[\]]+)\]"
    r"(?:\((?P<entity>[^:()\[\]]+)(?::(?P<value>[^)\[]+))?\)"
    r"|(?P<json>\{[^{}]+\}|\[\s*\{[^\[\]]+\]))"
)
_BROKEN_MARK = re.compile(r"\[[^\[\]]*\](?:[({]| \(\w+\))")
_FIX = 'Write [text](entity) or [text]{"entity": "name"}.'


def parse_markup(
    marked: str, problems: Problems, place: Place | None = None
) -> tuple[str, tuple[Annotation, ...]]:
    """The text without its mark-up, and the entities in it. Other brackets are only text."""
    if "[" not in marked:
        return marked, ()
    parts: list[str] = []
    annotations: list[Annotation] = []
    read = length = 0
    for mark in _MARK.finditer(marked):
        start = length + mark.start() - read
        parts += marked[read : mark.start()], mark["text"]
        read, length = mark.end(), start + len(mark["text"])
        try:
            annotations += [_annotation(label, mark["text"], start) for label in _labels(mark)]
        except ValueError:
            problems.error(BAD_MARKUP, f"The mark-up {mark[0][:80]} cannot be read.", place, _FIX)
    text = "".join(parts) + marked[read:]
    if broken := _BROKEN_MARK.search(text):
        problems.warn(BAD_MARKUP, f'"{broken[0][:80]}" is read as plain text.', place, _FIX)
    return text, tuple(annotations)


def parse_example(marked: str, intent: str, problems: Problems, place: Place | None) -> Example:
    text, entities = parse_markup(marked.strip(), problems, place)
    return Example(text, intent, entities, place)


def write_markup(text: str, annotations: tuple[Annotation, ...]) -> str:
    """The reverse of `parse_markup`. Of entities that partly overlap, the first is kept."""
    spans: dict[tuple[int, int], list[Annotation]] = {}
    for annotation in annotations:
        spans.setdefault((annotation.start, annotation.end), []).append(annotation)
    parts, written = [], 0
    for (start, end), labels in sorted(spans.items()):
        if start >= written:
            parts += [text[written:start], f"[{text[start:end]}]", _label(labels, text[start:end])]
            written = end
    return "".join(parts) + text[written:]


def entity_json(annotation: Annotation) -> JsonObject:
    """The entity as a parsed message holds it."""
    fields = ("entity", "value", "start", "end", "role", "group")
    return {name: value for name in fields if (value := getattr(annotation, name)) is not None}


def _labels(mark: re.Match[str]) -> list[Any]:
    if not mark["json"]:
        return [{"entity": mark["entity"], "value": mark["value"]}]
    labels = jsontext.loads(mark["json"])
    return labels if isinstance(labels, list) else [labels]


def _annotation(label: Any, words: str, start: int) -> Annotation:
    if not isinstance(label, dict) or not (entity := str(label.get("entity") or "").strip()):
        raise ValueError("no entity is named")
    value, role, group = (
        None if label.get(key) is None else str(label[key]) for key in ("value", "role", "group")
    )
    return Annotation(start, start + len(words), entity, value or words, role, group)


def _label(annotations: list[Annotation], words: str) -> str:
    labels = [
        {
            key: value
            for key, value in entity_json(annotation).items()
            if key not in ("start", "end") and (key, value) != ("value", words)
        }
        for annotation in annotations
    ]
    if len(labels) > 1:
        return jsontext.dumps(labels).decode()
    if len(labels[0]) == 1 and not re.search(r"[:()\[\]]", labels[0]["entity"]):
        return f"({labels[0]['entity']})"
    return jsontext.dumps(labels[0]).decode()
