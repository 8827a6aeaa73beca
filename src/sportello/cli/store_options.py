"""What the commands that work on the database share."""

from pathlib import Path
from typing import Annotated

import typer

from sportello.cli.terminal import report
from sportello.core.errors import Problems
from sportello.project.services import read_endpoints
from sportello.store.codes import UNKNOWN_CONVERSATION
from sportello.store.database import Database
from sportello.store.opening import read_store_settings
from sportello.store.personal_data import ids_starting
from sportello.store.settings import StoreSettings

DatabaseOption = Annotated[
    str | None,
    typer.Option("--database", metavar="URL", help="The database. By default, the project's."),
]
PrefixOption = Annotated[
    str | None,
    typer.Option("--prefix", help="Every conversation whose id starts so, such as an account's."),
]


def chosen_ids(database: Database, ids: list[str] | None, prefix: str | None) -> list[str]:
    matching = ids_starting(database, prefix) if prefix else []
    if prefix is not None and not matching:
        raise UNKNOWN_CONVERSATION.error(f'The prefix "{prefix}" selects no conversation.')
    return list(dict.fromkeys([*(ids or ()), *matching]))


def project_store_settings(database: str | None, endpoints: Path | None) -> StoreSettings:
    folder, problems = Path(), Problems()
    settings = read_store_settings(folder, database, read_endpoints(folder, endpoints), problems)
    report(problems)
    return settings
