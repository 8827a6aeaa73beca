"""Every way to narrow down the log. The figures are defined by these too, so the two agree."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import timedelta

import sqlalchemy as sa

from sportello.monitor.labels import FORM_STATUSES, ORIGINS, OUTCOMES, RESULTS
from sportello.monitor.labels import translatable as _
from sportello.monitor.log.tables import Condition, Rows, Timestamp
from sportello.monitor.periods import utc_now

Filters = Mapping[str, str]

ANY, NONE = "__any__", "__none__"
LOW_CONFIDENCE = 0.5
SEARCHED_COLUMNS = ("question", "llm_answer", "delivered")

_AN_HOUR = timedelta(hours=1)


@dataclass(frozen=True, slots=True)
class Filter:
    label: str
    condition: Callable[[Rows, str], Condition]
    choices: Mapping[str, str] = field(default_factory=dict)
    max_length: int = 0
    """Of free text. With 0, only the choices are valid."""
    is_number: bool = False
    needs: str = "id"
    """A column without which the filter is not offered."""

    def accepts(self, value: str) -> bool:
        if self.is_number and not (value.isascii() and value.isdigit()):
            return False
        return value in self.choices or (len(value) <= self.max_length and "\x00" not in value)


def is_completed(rows: Rows) -> Condition:
    return (rows["outcome"] != "incomplete") & rows["duration_ms"].is_not(None)


def is_left_waiting(rows: Rows) -> Condition:
    """A form asked a question, and for an hour nothing more was said."""
    # Read when the query runs, since queries are built once.
    an_hour_ago = sa.bindparam(None, type_=Timestamp(), callable_=lambda: utc_now() - _AN_HOUR)
    return _forms_include(rows, ',"asked",') & (rows["ts"] < an_hour_ago) & ~rows.has_next_turn()


def has_result(rows: Rows, result: str) -> Condition:
    if result == "task_finished":
        return _form_status(rows, "finished")
    if result == "task_abandoned_or_failed":
        return _form_status(rows, "abandoned") | _form_status(rows, "failed")
    return rows["result"] == ("documents" if result == "answered_from_documents" else result)


def _forms_include(rows: Rows, part: str) -> Condition:
    """`forms` holds compact JSON: `[[form, status, slot], ...]`."""
    return rows["forms"].is_not(None) & rows.collation.includes(rows["forms"], part)


def _equals(column: str) -> Callable[[Rows, str], Condition]:
    return lambda rows, value: rows[column] == value


def _named(column: str) -> Callable[[Rows, str], Condition]:
    return lambda rows, name: rows.collation.is_name(rows[column], name)


def _verdict(column: str) -> Callable[[Rows, str], Condition]:
    def condition(rows: Rows, value: str) -> Condition:
        special = {ANY: rows[column].is_not(None), NONE: rows[column].is_(None)}
        return special.get(value, rows[column] == value)

    return condition


def _guard(rows: Rows, value: str) -> Condition:
    """A reminder or an API call brings no message, so no guard missed one."""
    is_absent = (rows["guard_present"] == 0) & ~rows.comes_from("program")
    return ~is_absent if value == "present" else is_absent


def _other_reply(rows: Rows, value: str) -> Condition:
    """The column marks every fast reply without a verdict, but Sportello's own are no plugin's."""
    marked = rows["other_plugin_reply"]
    if "origin" in rows:
        marked = sa.case((rows["origin"].is_(None), marked), else_=0)
    return marked == {"yes": 1, "no": 0, "unknown": None}[value]


def _tools(rows: Rows, value: str) -> Condition:
    ran = rows["tools_used"].is_not(None) & (sa.func.trim(rows["tools_used"]) != "")
    return ran if value == "yes" else ~ran


def _tool(rows: Rows, name: str) -> Condition:
    names = sa.func.replace(sa.func.trim(rows["tools_used"]), ", ", ",", type_=sa.String)
    if "," in name:
        return sa.false()
    return rows["tools_used"].is_not(None) & rows.collation.includes("," + names + ",", f",{name},")


def _nothing_recalled(rows: Rows, _value: str) -> Condition:
    return (rows["outcome"] == "generated") & (rows["recall_count"] == 0)


def _answers_differ(rows: Rows, _value: str) -> Condition:
    if rows.is_index:
        return rows["differs"] == 1
    unblocked = (rows["outcome"] == "generated") & rows["output_verdict"].is_(None)
    return unblocked & rows.collation.differ(rows["llm_answer"], rows["delivered"])


def _search(rows: Rows, text: str) -> Condition:
    return sa.or_(*(rows.collation.contains(rows[column], text) for column in SEARCHED_COLUMNS))


def _flag(rows: Rows, value: str) -> Condition:
    return {
        "fallback": rows["fell_back"] == 1,
        "failed": rows["failed"] == 1,
        "low_confidence": rows["confidence"] < LOW_CONFIDENCE,
        "thumbs_down": rows["feedback"] < 0,
        "thumbs_up": rows["feedback"] > 0,
        "sample": rows["is_sample"] == 1,
        "language_model": rows["read_by_llm"] == 1,
    }[value]


def _quoted(name: str) -> str:
    return json.dumps(name, ensure_ascii=False)


def _form_status(rows: Rows, status: str, form: str = "") -> Condition:
    opening = f"[{_quoted(form)}" if form else ""
    found = _forms_include(rows, f'{opening},"{status}",')
    if status == "abandoned":
        found |= _forms_include(rows, f'{opening},"asked",') & is_left_waiting(rows)
    # Said once more outside the OR, this lets SQLite use the index of the turns with forms.
    return rows["forms"].is_not(None) & found


_VERDICTS = {ANY: _("Any verdict"), NONE: _("No verdict")}
_YES_OR_NO = {"yes": _("Yes"), "no": _("No")}
_FLAGS = {
    "fallback": _("Fallback"),
    "failed": _("Failed action"),
    "low_confidence": _("Low confidence"),
    "thumbs_down": _("Thumbs down"),
    "thumbs_up": _("Thumbs up"),
    "sample": _("Sample"),
    "language_model": _("Needed the language model"),
}

FILTERS = {
    "search": Filter(_("Text"), _search, max_length=200),
    "result": Filter(_("Result"), has_result, RESULTS, needs="result"),
    "origin": Filter(_("Kind of turn"), _equals("origin"), ORIGINS, needs="origin"),
    "outcome": Filter(_("Outcome"), _equals("outcome"), OUTCOMES),
    "guard": Filter(_("Guards"), _guard, {"present": _("Present"), "absent": _("Absent")}),
    "input_verdict": Filter(_("Input verdict"), _verdict("input_verdict"), _VERDICTS, 64),
    "output_verdict": Filter(_("Output verdict"), _verdict("output_verdict"), _VERDICTS, 64),
    "other_reply": Filter(
        _("Reply by another plugin"), _other_reply, _YES_OR_NO | {"unknown": _("Unknown")}
    ),
    "recall": Filter(_("Documents"), _nothing_recalled, {"empty": _("Nothing recalled")}),
    "answers": Filter(_("Generated and delivered"), _answers_differ, {"differ": _("Differ")}),
    "tools": Filter(_("Tools ran"), _tools, _YES_OR_NO, needs="tools_used"),
    "tool": Filter(_("Tool"), _tool, max_length=255, needs="tools_used"),
    "user_id": Filter(_("User"), _named("user_id"), max_length=255),
    "instance": Filter(_("Instance"), _named("instance"), max_length=255),
    "completed": Filter(_("Completed"), lambda rows, _value: is_completed(rows), {"yes": _("Yes")}),
    "min_ms": Filter(
        _("Milliseconds, at least"),
        lambda rows, value: is_completed(rows) & (rows["duration_ms"] >= int(value)),
        max_length=9,
        is_number=True,
    ),
    "flag": Filter(_("Marked as"), _flag, _FLAGS, needs="fell_back"),
    "intent": Filter(_("Intent"), _equals("intent"), max_length=255, needs="intent"),
    "form": Filter(
        _("Task"),
        lambda rows, name: _forms_include(rows, f"[{_quoted(name)},"),
        max_length=255,
        needs="forms",
    ),
    "form_status": Filter(_("State of the task"), _form_status, FORM_STATUSES, needs="forms"),
    "slot": Filter(
        _("Slot asked for"),
        lambda rows, name: _forms_include(rows, f",{_quoted(name)}]"),
        max_length=255,
        needs="forms",
    ),
}


def offered_filters(rows: Rows) -> dict[str, Filter]:
    return {name: each for name, each in FILTERS.items() if each.needs in rows}


def read_filters(query: Mapping[str, str], rows: Rows) -> tuple[Filters, list[str]]:
    """The valid filters, and the names of those that were dropped."""
    given = {name: value for name in FILTERS if (value := query.get(name, "").strip())}
    offered = offered_filters(rows)
    valid = {
        name: value
        for name, value in given.items()
        if name in offered and offered[name].accepts(value)
    }
    return valid, [name for name in given if name not in valid]


def matching(rows: Rows, filters: Filters) -> Condition:
    conditions = {name: FILTERS[name].condition(rows, value) for name, value in filters.items()}
    if "form" in filters and "form_status" in filters:
        # One turn can finish a form and start another.
        conditions["form_status"] = _form_status(rows, filters["form_status"], filters["form"])
    return sa.and_(sa.true(), *conditions.values())
