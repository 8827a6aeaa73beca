"""`sportello shell`."""

import asyncio
import json
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated
from uuid import uuid4

import typer

from sportello.cli.options import EndpointsOption, ModelOption
from sportello.cli.rasa_arguments import RasaCommand, RasaGroup
from sportello.cli.terminal import command_app, inform, log_warnings, progress, report, reporting
from sportello.cli.turn_view import explanation, reply_lines
from sportello.core.errors import SportelloError
from sportello.core.identity import Identity
from sportello.core.jsontext import JsonObject
from sportello.core.requests import Message
from sportello.core.turn import Turn
from sportello.project.services import read_endpoints
from sportello.runtime.assistant import Assistant
from sportello.runtime.model import Model
from sportello.runtime.training import ensure_model

app = command_app()

CHANNEL = "cmdline"
_STOP = "/stop"


@app.callback(cls=RasaGroup, invoke_without_command=True)
def shell(
    context: typer.Context,
    model: ModelOption = None,
    endpoints: EndpointsOption = None,
    debug: Annotated[bool, typer.Option("--debug", "-vv", help="Explain every turn.")] = False,
    conversation_id: Annotated[str | None, typer.Option(help="The id that actions see.")] = None,
    person: Annotated[
        str | None, typer.Option(metavar="SUBJECT", help="Chat as this signed-in person.")
    ] = None,
    claim: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="A claim of that person. May be repeated."),
    ] = None,
) -> None:
    """Chat with the assistant in the terminal. Trains first if the model is missing or stale."""
    if not context.invoked_subcommand:
        identity = _identity(person, claim or [])
        chat(open_assistant(model, endpoints), conversation_id, debug=debug, identity=identity)


@app.command(cls=RasaCommand)
def nlu(model: ModelOption = None) -> None:
    """Show what the model understands of each message."""
    with suppress(KeyboardInterrupt):
        asyncio.run(_show_parses(open_assistant(model, None)))


def open_assistant(model: Path | None, endpoints: Path | None) -> Assistant:
    log_warnings()
    with reporting() as problems:
        path = model or ensure_model(Path(), problems, progress=progress)
        assistant = Assistant(Model.load(path), endpoints=read_endpoints(Path(), endpoints))
        problems.extend(assistant.problems)
    return assistant


def chat(
    assistant: Assistant,
    conversation_id: str | None = None,
    *,
    debug: bool = False,
    identity: Identity | None = None,
) -> None:
    default_id = identity.conversation_id if identity else uuid4().hex
    with suppress(KeyboardInterrupt):
        asyncio.run(_chat(assistant, conversation_id or default_id, debug, identity))


def _identity(subject: str | None, claims: list[str]) -> Identity | None:
    if claims and not (subject and all("=" in each for each in claims)):
        raise typer.BadParameter("Write --person SUBJECT --claim NAME=VALUE.")
    return Identity(subject, dict(each.split("=", 1) for each in claims)) if subject else None


async def _chat(
    assistant: Assistant, conversation_id: str, debug: bool, identity: Identity | None
) -> None:
    buttons: list[JsonObject] = []

    def show(turn: Turn) -> None:
        if debug:
            typer.echo("\n".join(explanation(turn)))
        buttons.clear()
        for reply in turn.replies:
            for line in reply_lines(reply, len(buttons) + 1):
                typer.echo(line)
            buttons.extend(reply.buttons)

    assistant.listeners.append(show)
    inform(f"Type a message, a button's number, or {_STOP} to leave.")
    async with assistant:
        async for text in _typed_lines():
            numbered = {str(number): button for number, button in enumerate(buttons, 1)}
            if button := numbered.get(text):
                text = str(button.get("payload") or button.get("title"))
            message = Message(text, channel=CHANNEL, identity=identity)
            try:
                await assistant.handle(conversation_id, message)
            except SportelloError as error:
                report(error.problems)


async def _show_parses(assistant: Assistant) -> None:
    inform(f"Type a message, or {_STOP} to leave.")
    async with assistant:
        async for text in _typed_lines():
            typer.echo(json.dumps(await assistant.parse(text), indent=2, ensure_ascii=False))


async def _typed_lines() -> AsyncIterator[str]:
    while (line := await _read_line()) and line.strip() != _STOP:
        if line.strip():
            yield line.strip()


async def _read_line() -> str:
    """Reads on a daemon thread, so that reminders fire meanwhile and Ctrl-C need not wait."""
    loop = asyncio.get_running_loop()
    line: asyncio.Future[str] = loop.create_future()
    if sys.stdin.isatty():
        typer.echo(typer.style("> ", bold=True), nl=False)

    def read() -> None:
        loop.call_soon_threadsafe(line.set_result, sys.stdin.readline())

    threading.Thread(target=read, daemon=True).start()
    return await line
