"""`sportello erase`: deletes one person's data."""

import asyncio
from contextlib import closing
from typing import Annotated

import typer

from sportello.cli.options import EndpointsOption
from sportello.cli.store_options import (
    DatabaseOption,
    PersonOption,
    PrefixOption,
    chosen_ids,
    project_store_settings,
)
from sportello.cli.terminal import command_app
from sportello.core.errors import Problems
from sportello.store import personal_data
from sportello.store.codes import UNKNOWN_CONVERSATION
from sportello.store.opening import open_database

app = command_app()


@app.command()
def erase(
    conversations: Annotated[
        list[str] | None, typer.Argument(metavar="[ID]...", help="Conversation ids.")
    ] = None,
    prefix: PrefixOption = None,
    person: PersonOption = None,
    database: DatabaseOption = None,
    endpoints: EndpointsOption = None,
) -> None:
    """Delete a conversation's events, log rows, turn records, hand-overs and queued items.

    The separate log database is cleaned too. The server may keep running.
    """
    if not (conversations or prefix or person):
        raise typer.BadParameter("Give a conversation id, --person or --prefix.")
    settings, problems = project_store_settings(database, endpoints), Problems()
    with closing(open_database(settings, create=False)) as store:
        for each in chosen_ids(store, conversations, prefix, person):
            if rows := asyncio.run(personal_data.erase(store, settings, each)):
                typer.echo(f'Erased "{each}": {rows} rows.')
            else:
                problems.error(UNKNOWN_CONVERSATION, f'Nothing is stored about "{each}".')
    problems.raise_errors()
