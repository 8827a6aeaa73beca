"""The `sportello` command. Each verb is a module with a Typer `app`, imported only when used."""

import gc
import io
import os
import sys
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from sportello.cli.rasa_arguments import stop_at_missing_command
from sportello.cli.terminal import report
from sportello.core.codes import SYSTEM_ERROR
from sportello.core.errors import Place, SportelloError
from sportello.version import __version__

COMMANDS = {
    "demo": ("demo", "Try the help-desk example: chat and monitor."),
    "init": ("init", "Start a new project in this folder."),
    "train": ("train", "Train a model from the project's files."),
    "shell": ("shell", "Chat with the assistant in the terminal."),
    "run": ("run", "Serve the assistant, or its actions, over HTTP."),
    "test": ("test", "Test stories, understanding, conversations and answers."),
    "data": ("data", "Validate the project, or split its examples."),
    "visualize": ("visualize", "Draw the stories as a graph."),
    "parse": ("parse", "Understand each input line and print it as JSON."),
    "search": ("search", "Search the documents for each input line."),
    "documents": (
        "documents",
        "Copy a site, show how documents are read, or take up changed ones.",
    ),
    "models": ("models", "List the model files, and choose the one that is served."),
    "monitor": ("monitor", "Serve the monitor alone."),
    "users": ("users", "Manage accounts."),
    "import": ("import_", "Bring conversations over from Rasa's SQL store."),
    "export": ("export", "Write conversations as JSON Lines."),
    "erase": ("erase", "Delete everything stored about one person."),
}


class LazyCommands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        """A stand-in with only the summary, which is all that `--help` needs."""
        if cmd_name not in COMMANDS:
            return None
        return TyperCommand(cmd_name, help=COMMANDS[cmd_name][1])

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        stop_at_missing_command(args, ctx)
        if args[0] in COMMANDS:
            return args[0], load_command(args[0]), args[1:]
        return super().resolve_command(ctx, args)


def load_command(name: str) -> Any:
    module = import_module(f"{__name__}.{COMMANDS[name][0]}")
    return typer.main.get_command(module.app)


app = typer.Typer(
    cls=LazyCommands,
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"Sportello {__version__}")
        raise typer.Exit


@app.callback()
def sportello(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Self-hosted task assistants and help desks. Commands run in the project's folder."""


def main() -> None:
    # Our matrices are small, and on a busy machine NumPy's and PyTorch's threads stall each other.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    # At the default of 700, a fifth of the start-up goes to searching imports for garbage.
    gc.set_threshold(50_000)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = "utf-8-sig" if stream is sys.stdin else "utf-8"
            stream.reconfigure(encoding=encoding, errors="replace")
    try:
        app(prog_name="sportello")
    except SportelloError as error:
        _fail(error)
    except OSError as error:
        place = Place(str(error.filename)) if error.filename else None
        _fail(SYSTEM_ERROR.error(f"{error.strerror or error}.", place))


def _fail(error: SportelloError) -> None:
    report(error.problems)
    sys.exit(1)
