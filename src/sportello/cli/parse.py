"""`sportello parse`."""

import asyncio
import sys
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from sportello.cli.options import ModelOption
from sportello.cli.rasa_arguments import RasaCommand
from sportello.cli.terminal import command_app, log_warnings
from sportello.core.jsontext import dumps
from sportello.core.limits import check_message_length
from sportello.core.plugins import make_importable
from sportello.runtime.model import Model
from sportello.runtime.model_file import MODELS_FOLDER

app = command_app()


@app.command(cls=RasaCommand)
def parse(
    model: ModelOption = None,
    now: Annotated[
        datetime | None,
        typer.Option(
            parser=datetime.fromisoformat,
            metavar="ISO-8601",
            help="The moment that dates count from.",
        ),
    ] = None,
) -> None:
    """Understand each input line, and print it as a line of JSON."""
    log_warnings()
    make_importable(Path())
    asyncio.run(_parse_lines(Model.load(model or MODELS_FOLDER), now))


async def _parse_lines(model: Model, now: datetime | None) -> None:
    try:
        for line in sys.stdin:
            text = line.rstrip("\r\n")
            check_message_length(text)
            typer.echo(dumps(await model.interpreter.parse(text, model.domain, now)).decode())
    finally:
        await model.interpreter.close()
