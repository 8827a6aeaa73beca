"""Finds what the code offers: its commands, error codes and built-in sentences."""

import re
from collections.abc import Iterator
from enum import EnumType
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

import typer

import sportello
from sportello import cli
from sportello.core.errors import Code
from sportello.core.phrases import Phrase
from sportello.languages import table

PACKAGE = Path(sportello.__file__).parent

Constant = TypeVar("Constant")


def commands() -> dict[str, Any]:
    """Every command and subcommand, by its words, as in `sportello train nlu`."""
    found = {"sportello": typer.main.get_command(cli.app)}
    for verb in cli.COMMANDS:
        found.update(_with_subcommands(f"sportello {verb}", cli.load_command(verb)))
    return found


def flags_of(parameter: Any) -> list[str]:
    """The spellings of an option; none for a positional argument."""
    return [each for each in (*parameter.opts, *parameter.secondary_opts) if each.startswith("-")]


def choices_of(parameter: Any) -> list[str]:
    kind = parameter.type_descriptor.annotation
    return [each.value for each in kind] if isinstance(kind, EnumType) else []


def codes() -> list[Code]:
    return sorted(_constants(Code), key=lambda code: code.id)


def phrases() -> list[Phrase]:
    return [Phrase(name) for name in sorted(table("en", "phrases")) if name.startswith("utter_")]


def modules_matching(pattern: str) -> Iterator[ModuleType]:
    """Imports only these, since some of the others need an extra."""
    for path in sorted(PACKAGE.rglob("*.py")):
        parts = path.relative_to(PACKAGE).with_suffix("").parts
        if parts[0] != "templates" and re.search(pattern, path.read_text(encoding="utf-8")):
            yield import_module(".".join(("sportello", *parts)))


def _with_subcommands(name: str, command: Any) -> Iterator[tuple[str, Any]]:
    yield name, command
    for word, subcommand in getattr(command, "commands", {}).items():
        yield from _with_subcommands(f"{name} {word}", subcommand)


def _constants(kind: type[Constant]) -> list[Constant]:
    found = {}
    for module in modules_matching(rf"\b{kind.__name__}\("):
        for name, value in vars(module).items():
            is_table = isinstance(value, dict) and not name.startswith("__")
            for each in value.values() if is_table else [value]:
                if isinstance(each, kind):
                    found[id(each)] = each
    return list(found.values())
