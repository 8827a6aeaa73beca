"""Rows of the log as CSV that a spreadsheet opens without running any of it."""

import csv
import io
import re
from collections.abc import Iterable
from datetime import datetime
from zoneinfo import ZoneInfo

from sportello.monitor.log.entries import LoggedTurn
from sportello.monitor.log.tables import COLUMNS, Rows
from sportello.monitor.periods import to_local

BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel reads UTF-8 as the system's code page."""

_FORMULA = re.compile(r"[\t\r\n]|[\s\x00-\x1f\ufeff]*[-=+@＝＋－＠]")
_OWN_COLUMNS = ("result", "origin", "channel", "intent", "fallback", "failed", "thumbs")


def csv_header(rows: Rows) -> list[str]:
    """The log's own columns come first, as they are stored."""
    stored = (name for name in COLUMNS if name in rows)
    return [*stored, "ts_zone", "local_time", *(_OWN_COLUMNS if "result" in rows else ())]


def csv_row(entry: LoggedTurn, header: list[str], zone: ZoneInfo) -> list[object]:
    cells = entry.fields | {
        "ts_zone": "UTC",
        "local_time": to_local(entry.ts, zone),
        "result": " ".join(entry.results),
        "fallback": entry.fell_back,
        "thumbs": {1: "up", -1: "down"}.get(entry.feedback),
    }
    return [cells[name] if name in cells else getattr(entry, name) for name in header]


def csv_lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, datetime):
        return value.isoformat(" ", "milliseconds")
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value
