"""Fills `{slot}` placeholders. Only the template is read for them, never a value."""

import json
import re
from collections.abc import Mapping
from typing import Any

_PLACEHOLDER = re.compile(r"\{([^\n{}]+)\}")
_WITH_ESCAPES = re.compile(r"\{\{|\}\}|\{([^\n{}]+)\}")
_ESCAPED_NAME = re.compile(r"\{\{[^\n{}]+\}\}")


def fill(template: Any, values: Mapping[str, Any]) -> Any:
    """A copy of a text, or of a structure of them, with its placeholders filled."""
    if isinstance(template, str):
        return _fill_text(template, values) if "{" in template else template
    if isinstance(template, list):
        return [fill(item, values) for item in template]
    if isinstance(template, dict):
        return {key: fill(item, values) for key, item in template.items()}
    return template


def _fill_text(template: str, values: Mapping[str, Any]) -> str:
    # Doubled braces are escapes, but `}}` also closes nested JSON that has none.
    pattern = _WITH_ESCAPES if "{{" in template else _PLACEHOLDER
    names = [name for name in pattern.findall(template) if name]
    # As in Rasa, one name that cannot be filled leaves the whole text as it was written.
    if any(name not in values for name in names) or (names and _ESCAPED_NAME.search(template)):
        return template

    def replacement(match: re.Match[str]) -> str:
        if match[1] is None:
            return match[0][0]
        text = str(values[match[1]])
        in_payload_string = template[0] == "/" and template.count('"', 0, match.start()) % 2
        return json.dumps(text, ensure_ascii=False)[1:-1] if in_payload_string else text

    return pattern.sub(replacement, template)
