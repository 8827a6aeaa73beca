"""Writes docs/reference.md from the code. Run it with `make reference`."""

import inspect
import json
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path, PurePath
from typing import Any

from pydantic import BaseModel
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from scripts import catalogue
from scripts.setting_groups import GROUPS, VARIABLES, Group
from sportello.cli import COMMANDS
from sportello.cli.rasa_arguments import FLAGS_WITHOUT_EFFECT
from sportello.languages import wording

PAGE = Path(__file__).resolve().parents[1] / "docs" / "reference.md"

INTRODUCTION = """\
# Reference

`make reference` generates this page from the code.

[Commands](#commands) · [config.yml](#configyml) · [endpoints.yml](#endpointsyml) ·
[credentials.yml](#credentialsyml) · [Environment variables](#environment-variables) ·
[Built-in sentences](#built-in-sentences) · [Error codes](#error-codes)"""

ABOUT_COMMANDS = """\
Commands run in the project's folder. They exit with 0 on success, 1 for a fault in the project or a
failed check, and 2 for wrong usage. Results go to standard output; progress and warnings go to
standard error."""

ABOUT_SENTENCES = """\
Sportello says these in English, Italian or Chinese, by the project's `language`. To reword or
translate one, define a response of that name; it can use the same `{placeholders}`."""


def page() -> str:
    blocks = (INTRODUCTION, *_commands(), *_settings(), *_sentences(), *_codes())
    return "\n\n".join(filter(None, blocks)) + "\n"


def _commands() -> Iterator[str]:
    yield "## Commands"
    yield ABOUT_COMMANDS
    yield "These flags of Rasa's are accepted with a note, unless the command lists them below."
    yield _table(
        ("Command", "Flags with no effect"),
        (
            (
                "all of Rasa's" if verb == "*" else f"`{verb}`",
                ", ".join(f"`{flag}`" for flag in flags),
            )
            for verb, flags in FLAGS_WITHOUT_EFFECT.items()
        ),
    )
    for name, command in catalogue.commands().items():
        yield f"### `{name}`"
        yield inspect.cleandoc(command.help or COMMANDS.get(name.split()[-1], ("", ""))[1])
        yield _table(("Argument", "Default", "Meaning"), map(_parameter, command.params))


def _parameter(parameter: Any) -> tuple[str, str, str]:
    flags = catalogue.flags_of(parameter)
    choices = catalogue.choices_of(parameter)
    meaning = parameter.help or ""
    if choices:
        meaning += f" One of {', '.join(f'`{each}`' for each in choices)}."
    name = ", ".join(f"`{each}`" for each in flags or [parameter.name.upper()])
    if parameter.required:
        return name, "required", meaning
    return name, "" if parameter.default is False else _literal(parameter.default), meaning


def _settings() -> Iterator[str]:
    for file, groups in groupby(GROUPS, key=lambda group: group.file):
        yield f"## {file}"
        for group in groups:
            if group.path:
                yield f"### {group.path}" if file == VARIABLES else f"### `{group.path}`"
            yield group.note
            rows = (_setting(group, name, field) for name, field in group.fields())
            yield _table(("Setting", "Default", "Meaning"), rows)


def _setting(group: Group, name: str, field: FieldInfo) -> tuple[str, str, str]:
    name = group.model.variable(name) if group.file == VARIABLES else name
    default = "required" if field.is_required() else _literal(field.default)
    return f"`{name}`", default, field.description or ""


def _sentences() -> Iterator[str]:
    rows = ((f"`{each.response}`", wording(each.response, "en")) for each in catalogue.phrases())
    yield from ("## Built-in sentences", ABOUT_SENTENCES, _table(("Response", "English"), rows))


def _codes() -> Iterator[str]:
    rows = ((code.id, code.summary) for code in catalogue.codes())
    yield from ("## Error codes", _table(("Code", "Meaning"), rows))


def _literal(value: Any) -> str:
    """A default as it would be typed; nothing for one that is empty or has a table of its own."""
    if value in (None, "", (), [], {}) or isinstance(value, BaseModel):
        return ""
    plain = value.as_posix() if isinstance(value, PurePath) else to_jsonable_python(value)
    return f"`{plain if isinstance(plain, str) else json.dumps(plain)}`"


def _table(header: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = [_row(row) for row in rows]
    return "\n".join([_row(header), "|---" * len(header) + "|", *lines]) if lines else ""


def _row(cells: Iterable[str]) -> str:
    return "| " + " | ".join(" ".join(cell.split()).replace("|", "\\|") for cell in cells) + " |"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
