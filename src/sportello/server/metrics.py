"""Counts for Prometheus. No label holds anything that a person wrote."""

import os

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from sportello.core.turn import Turn

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)

RESPONSES = Counter("sportello_http_responses", "HTTP responses.", ["status"])
DELIVERIES = Counter("sportello_deliveries", "Attempts to push a reply.", ["channel", "result"])

_TURNS = Counter("sportello_turns", "Turns.", ["channel", "outcome"])
_DURATION = Histogram("sportello_turn_seconds", "Length of a turn.", buckets=_SECONDS)
_FALLBACKS = Counter("sportello_fallbacks", "Messages not understood or not answered.")
_FAILED_STEPS = Counter("sportello_failed_steps", "Actions and other steps that failed.", ["kind"])
_VERDICTS = Counter("sportello_guard_verdicts", "Messages and answers blocked.", ["verdict"])


def count_turn(turn: Turn, channel: str) -> None:
    _TURNS.labels(channel, turn.outcome).inc()
    _DURATION.observe(turn.elapsed_ms / 1000)
    if turn.fell_back:
        _FALLBACKS.inc()
    for step in turn.failures:
        _FAILED_STEPS.labels(step.kind).inc()
    for verdict in filter(None, (turn.input_verdict, turn.output_verdict)):
        _VERDICTS.labels(verdict).inc()


def exposition() -> bytes:
    """With several workers, the sum of them all, which they keep in a shared folder."""
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
