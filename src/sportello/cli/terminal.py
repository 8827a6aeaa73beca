"""What every command shares: results go to standard output, everything else to standard error."""

import logging
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import typer

from sportello.core.errors import Problem, Problems


def command_app() -> typer.Typer:
    return typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


def inform(message: str) -> None:
    typer.echo(message, err=True)


def report(problems: Iterable[Problem]) -> None:
    for problem in problems:
        label, colour = ("error", "red") if problem.is_error else ("warning", "yellow")
        inform(f"{typer.style(label + ':', fg=colour, bold=True)} {problem}")


def progress(step: str) -> None:
    inform(typer.style(f"· {step}", dim=True))


@contextmanager
def reporting() -> Iterator[Problems]:
    """Prints the warnings that the enclosed work collects, even if it ends in an error."""
    problems = Problems()
    try:
        yield problems
    finally:
        report(problems.warnings)


def log_warnings(level: int = logging.WARNING) -> None:
    logging.basicConfig(format="%(levelname)s: %(message)s", level=level, stream=sys.stderr)
