"""Where a project keeps its operations, and what their files tell without being run."""

import ast
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from sportello.actions.codes import COGNITOR_IMPORT, IMPORT_FAILED, UNKNOWN_OPERATION
from sportello.actions.operations.built_in import BUILT_IN
from sportello.core.errors import Place, Problem, Problems, did_you_mean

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


def check_operations(folder: Path, used: Mapping[str, Place | None], problems: Problems) -> None:
    """Warns of each `__name` in `used` that no file defines, and of files that cannot load."""
    wanted = {name: place for name, place in used.items() if name.startswith(PREFIX)}
    known = set(BUILT_IN)
    for path in operation_files(folder) if wanted else ():
        tree = inspect_file(folder, path)
        if isinstance(tree, Problem):
            problems.extend([tree])
        else:
            known.update(PREFIX + name for name in _declared_names(tree))
    for name, place in wanted.items():
        if name not in known:
            advice = f"Add a function action_{name.removeprefix(PREFIX)} to a file in operations/."
            message = f'There is no operation "{name}"; the assistant will apologise instead.'
            problems.warn(UNKNOWN_OPERATION, message, place, did_you_mean(name, known, advice))


def inspect_file(folder: Path, path: Path) -> ast.Module | Problem:
    """The file's syntax tree, or the reason why it cannot be imported."""
    file = path.relative_to(folder).as_posix()
    try:
        tree = ast.parse(path.read_bytes())
    except (SyntaxError, ValueError, OSError) as error:
        reason = error.msg if isinstance(error, SyntaxError) else error
        message = f"The file cannot be imported, so its operations are missing: {reason}."
        return IMPORT_FAILED.warning(message, Place(file, getattr(error, "lineno", None)))
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and _imports_cognitor(node, path):
            message = "The file imports Cognitor's Operation, so its operations are missing."
            fix = 'Change this line to "from sportello import Operation".'
            return COGNITOR_IMPORT.warning(message, Place(file, node.lineno), fix)
    return tree


def _imports_cognitor(node: ast.ImportFrom, path: Path) -> bool:
    if all(alias.name != "Operation" for alias in node.names):
        return False
    if node.module in ("base", "operations.base"):
        own_base = path.with_name("base.py")
        return not (own_base.is_file() and b"sportello" in own_base.read_bytes())
    return (node.module or "").startswith("agent.operations")


def _declared_names(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            yield name_of_function(node.name) or ""
            yield from (text for each in node.decorator_list for text in _texts(each))
        elif isinstance(node, ast.ClassDef):
            # The name can be an attribute, a property or a constant: any text may be it.
            yield from _texts(node)
    for node in tree.body:
        if isinstance(node, ast.Assign | ast.AnnAssign):
            yield from _texts(node)


def _texts(node: ast.AST) -> Iterator[str]:
    for each in ast.walk(node):
        if isinstance(each, ast.Constant) and isinstance(each.value, str):
            yield each.value.removeprefix(PREFIX)
