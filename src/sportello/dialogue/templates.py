"""Fills `{slot}` placeholders and Jinja templates. Only the template is read, never a value."""

import json
import logging
import re
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from jinja2 import Environment, Template

logger = logging.getLogger(__name__)

_PLACEHOLDER = re.compile(r"\{([^\n{}]+)\}")
_WITH_ESCAPES = re.compile(r"\{\{|\}\}|\{([^\n{}]+)\}")
_ESCAPED_NAME = re.compile(r"\{\{[^\n{}]+\}\}")


def fill(template: Any, values: Mapping[str, Any]) -> Any:
    """A copy of a text, or of a structure of them, with its placeholders filled."""
    return _each_text(template, values, _fill_text)


def fill_jinja(template: Any, values: Mapping[str, Any]) -> Any:
    """The same for Jinja, in a sandbox: a template reads values, and reaches nothing else."""
    return _each_text(template, values, _render_jinja)


def _each_text(
    template: Any, values: Mapping[str, Any], filled: Callable[[str, Mapping[str, Any]], str]
) -> Any:
    if isinstance(template, str):
        return filled(template, values) if "{" in template else template
    if isinstance(template, list):
        return [_each_text(item, values, filled) for item in template]
    if isinstance(template, dict):
        return {key: _each_text(item, values, filled) for key, item in template.items()}
    return template


def _render_jinja(template: str, values: Mapping[str, Any]) -> str:
    try:
        return _compiled(template).render(values)
    except Exception as error:  # A template can raise whatever its filters and operators do.
        logger.warning("A response is said as it is written, since it raised: %s", error)
        return template


@lru_cache(maxsize=1024)
def _compiled(template: str) -> "Template":
    return _sandbox().from_string(template)


@cache
def _sandbox() -> "Environment":
    from jinja2 import ChainableUndefined
    from jinja2.sandbox import ImmutableSandboxedEnvironment

    class Sandbox(ImmutableSandboxedEnvironment):
        def getattr(self, obj: Any, attribute: str) -> Any:
            """`slots.items` is the slot of that name, if there is one, not the method."""
            if isinstance(obj, Mapping) and attribute in obj:
                return obj[attribute]
            return super().getattr(obj, attribute)

    return Sandbox(undefined=ChainableUndefined)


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
