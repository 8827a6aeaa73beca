"""`sportello export`: conversations as JSON Lines."""

import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from sportello.cli.options import EndpointsOption
from sportello.cli.rasa_arguments import RasaCommand
from sportello.cli.store_options import (
    DatabaseOption,
    PersonOption,
    PrefixOption,
    chosen_ids,
    project_store_settings,
)
from sportello.cli.terminal import command_app
from sportello.core.jsontext import JsonObject, dumps
from sportello.store.codes import CANNOT_WRITE_EXPORT, UNKNOWN_CONVERSATION
from sportello.store.database import Database
from sportello.store.opening import open_database
from sportello.store.personal_data import export_all, export_one
from sportello.text.files import whole_file

app = command_app()


@app.command(cls=RasaCommand)
def export(
    conversation: Annotated[
        list[str] | None,
        typer.Option(
            "--conversation",
            metavar="ID",
            help="Only this conversation, with everything stored about it. May be repeated.",
        ),
    ] = None,
    listed: Annotated[
        str,
        typer.Option("--conversation-ids", metavar="ID,ID", help="The same, as Rasa lists them."),
    ] = "",
    prefix: PrefixOption = None,
    person: PersonOption = None,
    out: Annotated[
        Path | None, typer.Option("-o", "--out", help="A file, in place of standard output.")
    ] = None,
    database: DatabaseOption = None,
    endpoints: EndpointsOption = None,
) -> None:
    """Write each conversation as a line of JSON, with its sender_id and events."""
    with closing(open_database(project_store_settings(database, endpoints), create=False)) as store:
        named = [*(conversation or ()), *filter(None, listed.split(","))]
        ids = chosen_ids(store, named, prefix, person)
        found = [_one(store, each) for each in ids] if ids else export_all(store)
        lines = (dumps(each) + b"\n" for each in found)
        if out is None:
            sys.stdout.buffer.writelines(lines)
            return
        try:
            with whole_file(out) as file:
                file.writelines(lines)
        except OSError as error:
            raise CANNOT_WRITE_EXPORT.error(f"{out} cannot be written: {error.strerror}.") from None


def _one(database: Database, conversation_id: str) -> JsonObject:
    if found := export_one(database, conversation_id):
        return found
    raise UNKNOWN_CONVERSATION.error(f'Nothing is stored about "{conversation_id}".')
