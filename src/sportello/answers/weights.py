"""The fitted numbers of search, which `benchmarks/calibrate.py` writes to `weights.json`."""

from functools import cache
from math import exp
from pathlib import Path
from typing import Any, NamedTuple

from sportello.core.jsontext import loads

FILE = Path(__file__).with_name("weights.json")


@cache
def fitted() -> dict[str, Any]:
    content: dict[str, Any] = loads(FILE.read_bytes())
    return content


def weighed(model: str, stage: str, signals: NamedTuple) -> float:
    """`stage` says which signals there are: `words`, or `english vectors`, for example."""
    weights: dict[str, float] = fitted()[model][stage]
    named = zip(signals._fields, signals, strict=True)
    return weights.get("bias", 0.0) + sum(weights.get(name, 0.0) * x for name, x in named)


def chance(model: str, stage: str, signals: NamedTuple) -> float:
    return 1 / (1 + exp(-weighed(model, stage, signals)))


def verifier_for(reranker: str) -> list[float] | None:
    """The bias, then a weight for each of the reranker's dimensions."""
    found: list[float] | None = fitted()["verifier"].get(reranker)
    return found
