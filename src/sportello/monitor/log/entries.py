"""One row of the log, with its JSON columns unpacked. Another program may have written them."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from sportello.core.jsontext import JsonObject, loads
from sportello.core.turn import Turn
from sportello.monitor.labels import RESULTS
from sportello.monitor.log.tables import COLUMNS, TURN_COLUMNS
from sportello.monitor.log.tally import tool_names


@dataclass(frozen=True, slots=True)
class ShownSource:
    name: str
    link: str | None
    score: float | None
    particulars: list[str]
    is_cited: bool


@dataclass(frozen=True, slots=True)
class ToolText:
    text: str
    full_length: int | None


@dataclass(frozen=True, slots=True)
class ShownCall:
    name: str
    input: ToolText | None
    output: ToolText | None


class LoggedTurn:
    """A column that this log lacks, or that was not read, is `None`."""

    id: int
    ts: datetime

    def __init__(self, values: Mapping[Any, Any]) -> None:
        self._values = values

    def __getattr__(self, column: str) -> Any:
        if column not in COLUMNS and column not in TURN_COLUMNS:
            raise AttributeError(column)
        return self._values.get(column)

    @property
    def fields(self) -> dict[str, Any]:
        return {column: self._values[column] for column in COLUMNS if column in self._values}

    @property
    def results(self) -> list[str]:
        """Usually one or none; an answer in the middle of a task may be its last turn too."""
        return [result for result in RESULTS if self._values.get(f"is_{result}")]

    @cached_property
    def turn(self) -> Turn | None:
        return Turn.from_json(loads(self.record)) if self.record else None

    @property
    def is_verbatim(self) -> bool:
        return self.turn is not None and any(each.is_verbatim for each in self.turn.replies)

    @property
    def tool_names(self) -> list[str]:
        return list(dict.fromkeys(tool_names(self.tools_used)))

    @property
    def tool_calls(self) -> list[ShownCall]:
        inputs, outputs = _objects(self.tool_input), _objects(self.tool_output)
        named = [str(call.get("tool", "")) for call in max(inputs, outputs, key=len)]
        return [
            ShownCall(
                name, _tool_text(inputs, index, "input"), _tool_text(outputs, index, "output")
            )
            for index, name in enumerate(named + tool_names(self.tools_used)[len(named) :])
        ]

    @property
    def sources(self) -> list[ShownSource]:
        recorded = (self.turn.sources if self.turn else None) or ()
        cited = {(source.id[:64], source.source[:200]) for source in recorded if source.cited}
        return [_shown(source, cited) for source in _objects(self.recall_sources)]


def _objects(text: str | None) -> list[JsonObject]:
    """Text that is not a JSON list is still shown, as it stands, among the row's fields."""
    try:
        items = loads(text or "[]")
    except ValueError:
        return []
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []


def _tool_text(calls: list[JsonObject], index: int, key: str) -> ToolText | None:
    if index >= len(calls) or not calls[index].get(key):
        return None
    length = calls[index].get("chars")
    return ToolText(str(calls[index][key]), length if isinstance(length, int) else None)


def _shown(source: JsonObject, cited: set[tuple[str, str]]) -> ShownSource:
    keys = ("title", "source", "id", "type", "origin", "wp_id", "url")
    texts = {key: str(source.get(key) or "") for key in keys}
    name, *particulars = list(dict.fromkeys(filter(None, texts.values()))) or [""]
    whole = [
        texts[key] for key, cut in (("url", "url_cut"), ("source", "cut")) if cut not in source
    ]
    link = next((each for each in whole if each.lower().startswith(("http://", "https://"))), None)
    score = source.get("score")
    return ShownSource(
        name,
        link,
        score if isinstance(score, int | float) else None,
        [each for each in particulars if each != link and not texts["source"].endswith(f".{each}")],
        is_cited=(texts["id"], texts["source"]) in cited,
    )
