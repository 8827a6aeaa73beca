"""What programs can rely on, as lines of text. Before a release, add what is new:

python -m tests.promises.surface
"""

import ast
import inspect
import textwrap
from functools import cached_property
from pathlib import Path
from pkgutil import resolve_name

from pydantic import BaseModel

import sportello
from scripts import catalogue
from sportello.cli.rasa_arguments import FLAGS_WITHOUT_EFFECT

PYTHON = Path(__file__).with_name("python.txt")
COMMANDS = Path(__file__).with_name("commands.txt")

HANDED_TO_EXTENSIONS = {
    "core.section.Section": "data get read",
    "core.tracker.Tracker": "events fork next_reminder",
    "dialogue.history.History": "tracker now rejected_action for_rules for_stories",
    "dialogue.lessons.Lessons": "domain stories rules from_stories",
    "project.examples.NluData": "examples synonyms regexes lookups",
    "server.channels.hub.Hub": (
        "accept converse read_json caller verify pressed offered undelivered"
    ),
    "server.channels.outgoing.Caller": "post",
    "server.channels.outgoing.Answer": "status body",
}
"""Extensions get these as arguments. Only the members listed here are promised, exported or not."""


def promised(path):
    return path.read_text(encoding="utf-8").splitlines() if path.exists() else []


def command_lines():
    for verb, flags in FLAGS_WITHOUT_EFFECT.items():
        yield from (f"sportello {verb} {flag}" for flag in flags)
    for name, command in catalogue.commands().items():
        yield name
        for each in command.params:
            for flag in catalogue.flags_of(each) or [each.name.upper()]:
                yield f"{name} {flag}"
                yield from (f"{name} {flag} {choice}" for choice in catalogue.choices_of(each))


def python_lines():
    """`name`, or `name(parameters)` with ` async` after it where it has to be awaited."""
    in_part = {path.rpartition(".")[2] for path in HANDED_TO_EXTENSIONS}
    for name in sportello.__all__:
        if name not in in_part:
            yield from _lines(name, getattr(sportello, name))
    yield "Tracker" + _call(sportello.Tracker)  # A store makes them.
    for path, members in HANDED_TO_EXTENSIONS.items():
        cls = resolve_name(f"sportello.{path}")
        names = {f"{cls.__name__}.{member}" for member in members.split()}
        yield from (line for line in _lines(cls.__name__, cls) if name_in(line) in names)


def name_in(line):
    return line.partition("(")[0]


def still_works(old, new):
    """Whether every call that the line `old` allowed means the same under the line `new`."""
    if "(" not in old:
        return "(" not in new
    if "(" not in new or old.endswith("async") != new.endswith("async"):
        return False
    before, after = _parameters(old), _parameters(new)
    in_order = _positional(after)[: len(_positional(before))] == _positional(before)
    return in_order and before.keys() <= after.keys() and _required(after) <= _required(before)


def _lines(name, value):
    if inspect.ismodule(value):
        for member, each in vars(value).items():
            if member[0] != "_" and getattr(each, "__module__", None) == value.__name__:
                yield from _lines(f"{name}.{member}", each)
        return
    yield name + _call(value)
    if inspect.isclass(value):
        for member in sorted(_members(value)):
            is_method = _is_method(inspect.getattr_static(value, member, None))
            yield f"{name}.{member}{_call(getattr(value, member)) if is_method else ''}"


def _is_method(value):
    return inspect.isroutine(value) and not isinstance(value, cached_property)


def _members(cls):
    names = set()
    for base in cls.__mro__:
        if base.__module__.startswith("sportello."):
            names |= {*vars(base), *inspect.get_annotations(base), *_assigned_to_self(base)}
    return {name for name in names if name[0] != "_" or name in ("__aenter__", "__aexit__")}


def _assigned_to_self(cls):
    for node in ast.walk(ast.parse(textwrap.dedent(inspect.getsource(cls)))):
        is_assigned = isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        if is_assigned and ast.unparse(node.value) == "self":
            yield node.attr


def _call(value):
    is_plain_class = inspect.isclass(value) and not (
        inspect.isfunction(value.__init__) or inspect.isfunction(value.__new__)
    )
    if not callable(value) or is_plain_class or getattr(value, "_is_protocol", False):
        return "()" if callable(value) else ""
    # A pydantic class gets another signature at its first use; that of its `__init__` stays.
    is_model = inspect.isclass(value) and issubclass(value, BaseModel)
    parameters = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else 0)
        for each in inspect.signature(value.__init__ if is_model else value).parameters.values()
        if each.name != "self" and (each.name[0] != "_" or each.default is each.empty)
    ]
    text = str(inspect.Signature(parameters)).replace("=0", "=...")
    return text + " async" * inspect.iscoroutinefunction(value)


def _parameters(line):
    listed = line[line.index("(") + 1 : line.rindex(")")]
    return inspect.signature(eval(f"lambda {listed}: None")).parameters


def _positional(parameters):
    return [name for name, each in parameters.items() if each.kind <= each.VAR_POSITIONAL]


def _required(parameters):
    return {
        name
        for name, each in parameters.items()
        if each.default is each.empty and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    }


if __name__ == "__main__":
    for path, lines in ((PYTHON, python_lines()), (COMMANDS, command_lines())):
        kept = sorted({*promised(path), *lines})
        path.write_text("\n".join(kept) + "\n", encoding="utf-8", newline="\n")
