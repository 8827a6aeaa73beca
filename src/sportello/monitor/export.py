"""Rows of the log as CSV that a spreadsheet opens without running any of it."""

import csv
import io
import re
from collections.abc import Iterable
from datetime import datetime

BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel reads UTF-8 as the system's code page."""

_FORMULA = re.compile(r"[\t\r\n]|[\s\x00-\x1f\ufeff]*[-=+@＝＋－＠]")


def csv_lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, datetime):
        return value.isoformat(" ", "milliseconds")
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value
