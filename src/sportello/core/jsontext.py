"""The JSON vocabulary shared by events, model files and the wire."""

from typing import Any

import pydantic_core

JsonObject = dict[str, Any]

Files = dict[str, bytes]
"""A trained component as it is kept in a model file: relative name to content."""


def dumps(value: Any) -> bytes:
    """Compact UTF-8 JSON. Users' actions put anything in slots, so odd types become text."""
    return pydantic_core.to_json(value, fallback=str, inf_nan_mode="null")


def loads(text: str | bytes) -> Any:
    """Raises `ValueError` for anything that is not JSON."""
    return pydantic_core.from_json(text, allow_inf_nan=False)
