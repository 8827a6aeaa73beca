"""What the Cat did in one turn, in the form that Sportello's ingest route takes."""

import json
import math
import socket
import time
from datetime import datetime, timezone
from typing import Any
from uuid import uuid4

# The log keeps no more than this, and the server limits the size of a request.
MAX_TEXT = 20_000
MAX_TOOL_TEXT = 10_000
MAX_SOURCE_TEXT = 600
MAX_TOOL_TEXTS = 10
MAX_SOURCES = 20

SOURCE_KEYS = ("source", "origin", "wp_id", "url", "title")


class TurnRecord:
    def __init__(self, cat: Any) -> None:
        self._clock = time.perf_counter()
        self._earlier_guard_turn = _guard_turn(cat)
        self._generated: dict[str, Any] = {}
        self._start = {
            "turn_id": uuid4().hex,
            "ts": datetime.now(timezone.utc).isoformat(timespec="milliseconds"),
            "instance": socket.gethostname(),
            "user_id": str(cat.user_id),
            "question": _shortened(cat.working_memory.user_message_json.text),
        }

    def started(self) -> dict[str, Any]:
        """The Cat has no hook for a failure, so a turn that crashes stays like this."""
        return self._start | {"outcome": "incomplete"}

    def answered_early(self, text: str, cat: Any) -> dict[str, Any]:
        turn = self._finished("fast_reply", text, cat)
        return turn | {"input_verdict": _verdict(cat) if turn["guard_present"] else None}

    def note_generated(self, message: Any) -> None:
        self._generated = {"llm_answer": _shortened(message.text)}
        if message.why is not None:
            self._generated |= _recall(message.why.memory) | _tools(message.why.intermediate_steps)

    def delivered(self, message: Any, cat: Any) -> dict[str, Any]:
        turn = self._finished("generated", message.text, cat) | self._generated
        return turn | {"output_verdict": _verdict(cat) if turn["guard_present"] else None}

    def _finished(self, outcome: str, text: str | None, cat: Any) -> dict[str, Any]:
        # A verdict left in working memory by an earlier turn says nothing about this one.
        guard_turn = _guard_turn(cat)
        return self._start | {
            "outcome": outcome,
            "duration_ms": int((time.perf_counter() - self._clock) * 1000),
            "delivered": _shortened(text),
            "guard_present": bool(guard_turn) and guard_turn != self._earlier_guard_turn,
        }


def reply_text(reply: Any) -> str | None:
    """The text of a `fast_reply` result that ends the turn, else None."""
    if isinstance(reply, dict):
        return str(reply["output"]) if "output" in reply else None
    return (reply.text or "") if hasattr(reply, "text") else None


def _guard_turn(cat: Any) -> Any:
    return getattr(cat.working_memory, "ict_guard_turn_id", None)


def _verdict(cat: Any) -> str | None:
    verdict = getattr(cat.working_memory, "ict_guard_verdict", None)
    return str(verdict) if verdict else None


def _shortened(text: str | None) -> str | None:
    if text is None or len(text) <= MAX_TEXT:
        return text
    marker = f"[cut: {len(text)} characters in total]"
    return text[: MAX_TEXT - len(marker)] + marker


def _recall(memory: dict[str, Any] | None) -> dict[str, Any]:
    documents = (memory or {}).get("declarative")
    if documents is None:
        return {}
    sources = [_source(document) for document in documents]
    scores = [source["score"] for source in sources if "score" in source]
    return {
        "recall_count": len(sources),
        "recall_top_score": max(scores, default=None),
        "sources": sources[:MAX_SOURCES],
    }


def _source(document: dict[str, Any]) -> dict[str, Any]:
    """Says which document it was. Its text stays in the Cat."""
    metadata = document.get("metadata") or {}
    fields = {"id": document.get("id"), "type": metadata.get("type") or document.get("type")}
    fields |= {key: metadata.get(key) for key in SOURCE_KEYS}
    source: dict[str, Any] = {
        key: str(value)[:MAX_SOURCE_TEXT] for key, value in fields.items() if value is not None
    }
    score = document.get("score")
    if score is not None and math.isfinite(score):
        source["score"] = float(score)
    return source


def _tools(steps: list[Any] | None) -> dict[str, Any]:
    calls = [
        {"name": str(name), "input": _tool_text(given), "output": _tool_text(result)}
        if index < MAX_TOOL_TEXTS
        else {"name": str(name)}
        for index, ((name, given), result) in enumerate(steps or [])
    ]
    return {"tools": calls}


def _tool_text(value: Any) -> str:
    if value is not None and not isinstance(value, str):
        value = json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str)
    return (value or "")[:MAX_TOOL_TEXT]
