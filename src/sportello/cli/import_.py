"""`sportello import`: conversations from Rasa's SQL tracker store."""

import asyncio
from contextlib import closing
from pathlib import Path
from typing import Annotated

import sqlalchemy as sa
import typer

from sportello.cli.options import EndpointsOption
from sportello.cli.store_options import DatabaseOption, project_store_settings
from sportello.cli.terminal import command_app
from sportello.core.errors import Problems
from sportello.project.services import read_endpoints
from sportello.store.codes import NO_DATABASE, NO_RASA_EVENTS
from sportello.store.database import Database
from sportello.store.engines import Options
from sportello.store.opening import open_database, rasa_store_url
from sportello.store.rasa_import import RasaImport
from sportello.store.urls import sqlite_url

app = command_app()

_READ_SECONDS = 600


@app.command("import")
def import_(
    source: Annotated[
        str | None,
        typer.Argument(
            help="Rasa's database, as a URL or a SQLite file. "
            "By default, the tracker_store of endpoints.yml."
        ),
    ] = None,
    database: DatabaseOption = None,
    endpoints: EndpointsOption = None,
) -> None:
    """Bring conversations over from Rasa's SQL store, which is only read. Safe to run again."""
    settings, problems = project_store_settings(database, endpoints), Problems()
    rasa = Database(_source_url(source, endpoints), Options(read_only=True, timeout=_READ_SECONDS))
    if rasa.path and not rasa.path.is_file():
        raise NO_DATABASE.error(f"There is no database at {rasa.name}.")
    with closing(rasa), closing(open_database(settings)) as target:
        results = asyncio.run(RasaImport(rasa, target, settings, problems).run())
    typer.echo(
        f"Conversations: {results['imported']} imported, {results['unchanged']} already here, "
        f"{results['skipped']} skipped."
    )
    problems.raise_errors()


def _source_url(source: str | None, endpoints: Path | None) -> str | sa.URL:
    if source:
        return source if "://" in source else sqlite_url(Path(source))
    if url := rasa_store_url(read_endpoints(Path(), endpoints), Path()):
        return url
    raise NO_RASA_EVENTS.error(
        "endpoints.yml has no SQL tracker_store to import from.",
        fix="Give Rasa's database: sportello import postgresql://user:password@host/rasa",
    )
