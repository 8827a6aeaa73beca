"""A turn as a row of `ril_interactions`, and as a row of the table of turns beside it."""

import hashlib
import socket
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, Literal

from sportello.core.events import UserUttered
from sportello.core.jsontext import JsonObject, dumps
from sportello.core.turn import Source, ToolCall, Turn
from sportello.store.settings import LogSettings
from sportello.store.turn_marks import marks

HOST = socket.gethostname()

_MAX_TEXT = 20_000
_MAX_TOOL_CALLS = 10
_MAX_SOURCES, _MAX_SOURCES_BYTES = 20, 60_000
_SOURCE_WIDTHS = {
    "id": 64,
    "source": 200,
    "type": 64,
    "origin": 64,
    "wp_id": 64,
    "url": 500,
    "title": 200,
}
_CUT_MARKS = {"source": "cut", "url": "url_cut", "title": "title_cut"}


def log_row(
    turn: Turn, settings: LogSettings, instance: str = HOST, *, finished: bool = True
) -> JsonObject:
    """Every column but `id`. Unless `finished`, the row is `incomplete` whatever the turn says."""
    outcome = turn.outcome if finished else "incomplete"
    is_complete, is_generated = outcome != "incomplete", outcome == "generated"
    is_guarded = is_complete and turn.guards_ran
    input_verdict = turn.input_verdict if outcome == "fast_reply" else None
    output_verdict = turn.output_verdict if is_generated else None
    sources = turn.sources if is_generated else None
    scores = [each.score for each in sources or () if each.score is not None]
    delivered, limit = turn.reply_text, settings.tool_text_limit
    answer = delivered if turn.generated is None else turn.generated
    return {
        "ts": log_time(turn.received_at),
        "duration_ms": int(turn.duration_ms)
        if is_complete and turn.duration_ms is not None
        else None,
        "instance": instance[:255],
        "user_id": turn.conversation_id[:255],
        "turn_id": turn.id[:32],
        "outcome": outcome,
        "question": None if turn.text is None else _shortened(turn.text),
        "llm_answer": _shortened(answer) if is_generated else None,
        "delivered": _shortened(delivered) if is_complete else None,
        "guard_present": is_guarded,
        "input_verdict": input_verdict[:64] if input_verdict else None,
        "output_verdict": output_verdict[:64] if output_verdict else None,
        "other_plugin_reply": not (is_generated or input_verdict) if is_guarded else None,
        "recall_count": None if sources is None else min(len(sources), 32_767),
        "recall_top_score": float(max(scores)) if scores else None,
        "tools_used": _tool_names(turn.tools),
        "tool_input": _tool_texts(turn.tools, "input", limit) if settings.log_tool_input else None,
        "tool_output": _tool_texts(turn.tools, "output", limit)
        if settings.log_tool_output
        else None,
        "recall_sources": _sources(sources) if sources else None,
    }


def turn_row(turn: Turn, settings: LogSettings, *, finished: bool = True) -> JsonObject:
    """Every column that the turn decides."""
    record = turn.to_json()
    record["tools"] = [_recorded_call(call, settings) for call in turn.tools]
    if not finished:
        record["outcome"] = "incomplete"
    is_repeatable = finished and turn.message_id
    return {
        "conversation_id": turn.conversation_id[:255],
        "turn_id": turn.id[:32],
        "message_key": digest(turn.conversation_id, turn.message_id) if is_repeatable else None,
        "committed": finished,
        "channel": turn.channel[:255],
        "intent": turn.intent[:255] if turn.intent else None,
        "fell_back": bool(turn.fell_back),
        "failed": bool(turn.failures),
        "is_sample": _is_sample(turn),
        "record": dumps(record).decode(),
        **marks(turn),
    }


def log_time(seconds: float) -> datetime:
    moment = datetime.fromtimestamp(seconds, UTC)
    return moment.replace(tzinfo=None, microsecond=moment.microsecond // 1000 * 1000)


def digest(*parts: str | None) -> str:
    """A fixed-width key for ids that a sender chose, whatever their length."""
    return hashlib.sha256(dumps(parts)).hexdigest()


def _is_sample(turn: Turn) -> bool:
    return turn.channel == "sample" or any(
        isinstance(event, UserUttered) and event.metadata.get("sample") is True
        for event in turn.events
    )


def _shortened(text: str) -> str:
    if len(text) <= _MAX_TEXT:
        return text
    return f"{text[:_MAX_TEXT]}[cut: {len(text)} characters in total]"


def _tool_names(calls: Sequence[ToolCall]) -> str | None:
    names = ",".join(call.name.replace(",", "_") for call in calls)
    return (names if len(names) <= 255 else names[:256].rpartition(",")[0]) or None


def _tool_texts(
    calls: Sequence[ToolCall], side: Literal["input", "output"], limit: int
) -> str | None:
    entries = []
    for call in calls[:_MAX_TOOL_CALLS]:
        text = _as_text(getattr(call, side))
        cut = {"cut": True, "chars": len(text)} if len(text) > limit else {}
        entries.append({"tool": call.name, side: text[:limit], **cut})
    return dumps(entries).decode() if entries else None


def _recorded_call(call: ToolCall, settings: LogSettings) -> ToolCall:
    def kept(value: Any, is_logged: bool) -> Any:
        if not is_logged:
            return None
        text = _as_text(value)
        return value if len(text) <= settings.tool_text_limit else text[: settings.tool_text_limit]

    return ToolCall(
        call.name,
        kept(call.input, settings.log_tool_input),
        kept(call.output, settings.log_tool_output),
    )


def _as_text(value: Any) -> str:
    if value is None:
        return ""
    return value if isinstance(value, str) else dumps(value).decode()


def _sources(sources: Sequence[Source]) -> str | None:
    entries = [_source(each) for each in sources if each.id or each.source][:_MAX_SOURCES]
    while len(encoded := dumps(entries)) > _MAX_SOURCES_BYTES:
        entries.pop()
    return encoded.decode() if entries else None


def _source(source: Source) -> JsonObject:
    texts = {key: str(getattr(source, key) or "") for key in _SOURCE_WIDTHS}
    entry: JsonObject = {key: text[: _SOURCE_WIDTHS[key]] for key, text in texts.items() if text}
    if source.score is not None:
        entry["score"] = round(float(source.score), 6)
    cuts = (mark for key, mark in _CUT_MARKS.items() if len(texts[key]) > _SOURCE_WIDTHS[key])
    return entry | dict.fromkeys(cuts, True)
