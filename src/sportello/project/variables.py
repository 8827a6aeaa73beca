"""`${NAME}` and `${NAME:-default}` in a project's files."""

import os
import re

from sportello.core.errors import Place, Problems
from sportello.project.codes import UNSET_VARIABLE
from sportello.project.yaml_file import Expander

_VARIABLE = re.compile(r"\$\{(\w+)(?::-([^{}]*))?\}")


def expand_settings(problems: Problems, *, required: bool) -> Expander:
    """A value that names an unset variable is left out, so that `${TOKEN}` is never a secret."""

    def expand(text: str, unquoted: bool, place: Place) -> str | None:
        unset = [each[1] for each in _VARIABLE.finditer(text) if _value(each) is None]
        for name in unset:
            note = problems.error if required else problems.warn
            message = f"The environment variable {name} is not set."
            note(UNSET_VARIABLE, message, place, f"Set it, or write ${{{name}:-default}}.")
        return None if unset else _VARIABLE.sub(lambda each: _value(each) or "", text) or None

    return expand


def expand_content(text: str, unquoted: bool, place: Place) -> str:
    """In a domain, `${amount}` is more often a dollar sign before a slot, so it may stay."""
    if not unquoted:
        return text
    return _VARIABLE.sub(lambda each: os.environ.get(each[1], each[0]), text)


def _value(variable: re.Match[str]) -> str | None:
    return os.environ.get(variable[1], variable[2])
