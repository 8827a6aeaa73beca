"""Where a project keeps its operations, and how they are named."""

import re
from pathlib import Path

PREFIX = "__"
"""Before an operation's name, in rules and in the domain."""

_FRAMEWORK_FILES = ("agent/operations/base.py", "agent/operations/manager.py")
"""A folder that is a copy of Cognitor has its machinery beside the operations."""

_DECLARATION = re.compile(rb"def action_|def \w+_action\b|\bOperation\b|\bsportello\b")


def operation_files(folder: Path) -> list[Path]:
    """In a Rasa project, `operations/` may hold scripts that importing would set off."""
    is_knowledge = any((folder / name).is_dir() for name in ("knowledge", "training_data"))
    return [
        path
        for place in ("agent/operations", "operations")
        for path in sorted((folder / place).glob("*.py"))
        if not path.name.startswith(("__", "."))
        and path.relative_to(folder).as_posix() not in _FRAMEWORK_FILES
        and (is_knowledge or (path.is_file() and _DECLARATION.search(path.read_bytes())))
    ]


def name_of_function(function_name: str) -> str | None:
    """`weather` for `action_weather` and `weather_action`."""
    if function_name.startswith("action_"):
        return function_name.removeprefix("action_")
    is_public = not function_name.startswith("_")
    if is_public and function_name.endswith("_action"):
        return function_name.removesuffix("_action")
    return None
