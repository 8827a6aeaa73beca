"""What the commands that work on the database share."""

from pathlib import Path
from typing import Annotated

import typer

from sportello.cli.terminal import report
from sportello.core.errors import Problems
from sportello.project.loading import read_endpoints
from sportello.store.opening import read_store_settings
from sportello.store.settings import StoreSettings

DatabaseOption = Annotated[
    str | None,
    typer.Option("--database", metavar="URL", help="The database. By default, the project's."),
]


def project_store_settings(database: str | None, endpoints: Path | None) -> StoreSettings:
    folder, problems = Path(), Problems()
    settings = read_store_settings(folder, database, read_endpoints(folder, endpoints), problems)
    report(problems)
    return settings
