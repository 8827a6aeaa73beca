"""What the commands that work on the database share."""

from pathlib import Path
from typing import Annotated

import typer

from sportello.cli.terminal import report
from sportello.core.errors import Problems
from sportello.core.identity import Identity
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
PersonOption = Annotated[
    list[str] | None,
    typer.Option(
        "--person",
        metavar="SUBJECT",
        help="A signed-in person, by their token's sub. May be repeated.",
    ),
]


def chosen_ids(
    database: Database, ids: list[str] | None, prefix: str | None, people: list[str] | None
) -> list[str]:
    matching = ids_starting(database, prefix) if prefix else []
    if prefix is not None and not matching:
        raise UNKNOWN_CONVERSATION.error(f'The prefix "{prefix}" selects no conversation.')
    personal = (Identity(subject).conversation_id for subject in people or ())
    return list(dict.fromkeys([*(ids or ()), *matching, *personal]))


def project_store_settings(database: str | None, endpoints: Path | None) -> StoreSettings:
    folder, problems = Path(), Problems()
    settings = read_store_settings(folder, database, read_endpoints(folder, endpoints), problems)
    report(problems)
    return settings
