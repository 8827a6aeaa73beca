"""`sportello models`: the model files, and which of them the servers use."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated

import typer

from sportello.cli.options import EndpointsOption
from sportello.cli.store_options import DatabaseOption, project_store_settings
from sportello.cli.terminal import command_app, inform, progress, report
from sportello.core.errors import SportelloError
from sportello.runtime.model import Model
from sportello.runtime.model_file import MODELS_FOLDER, find_model, models_in, newest_model
from sportello.runtime.refreshing import Refreshed, refresh, trained_file
from sportello.runtime.rollout import Rollout
from sportello.store.opening import open_database

app = command_app()


@app.callback(no_args_is_help=True)
def models() -> None:
    """List the model files, and choose the one that the servers use."""


@app.command("list")
def list_(database: DatabaseOption = None, endpoints: EndpointsOption = None) -> None:
    """List the files in models/, oldest first, and mark the one in use."""
    with _rollout(database, endpoints) as (_, served):
        for path in models_in(Path.cwd() / MODELS_FOLDER):
            date = time.strftime("%Y-%m-%d %H:%M", time.localtime(path.stat().st_mtime))
            line = f"{'*' if path == served else ' '} {date}  {_id(path):8}  {path.name}"
            typer.echo(line)


@app.command()
def use(
    model: Annotated[Path, typer.Argument(help="A model file, or its name in models/.")],
    keep_documents: Annotated[
        bool, typer.Option("--keep-documents", help="Go on answering from today's documents.")
    ] = False,
    database: DatabaseOption = None,
    endpoints: EndpointsOption = None,
) -> None:
    """Change every running server to this model, and keep to it after a restart."""
    folder = Path.cwd()
    path = find_model(folder / (model if model.exists() else MODELS_FOLDER / model))
    Model.load(path).check()
    with _rollout(database, endpoints) as (rollout, served):
        if keep_documents:
            path = refresh(folder, path, served, progress=progress).path
        asyncio.run(rollout.publish(path, for_good=True, keeps_documents=keep_documents))
    typer.echo(f"Servers now use {path.name}.")


def refresh_documents(database: str | None, endpoints: Path | None) -> Refreshed:
    with _rollout(database, endpoints) as (rollout, served):
        before = asyncio.run(rollout.published())
        refreshed = refresh(Path.cwd(), served, progress=progress)
        report(refreshed.warnings)
        if refreshed.path != served:
            asyncio.run(rollout.require_no_change(since=before))
            asyncio.run(rollout.publish_refresh(refreshed.path))
        newest = newest_model(Path.cwd() / MODELS_FOLDER) or served
        if trained_file(newest) != trained_file(served):
            inform(f"note: {newest.name} is newer than the model in use, and is left as it is.")
    return refreshed


@contextmanager
def _rollout(url: str | None, endpoints: Path | None) -> Iterator[tuple[Rollout, Path]]:
    """With the model that is being served, or else the newest."""
    with closing(open_database(project_store_settings(url, endpoints))) as database:
        rollout = Rollout(Path.cwd(), database)
        if not (served := asyncio.run(rollout.served())):
            inform(f"note: No server has used a model of this folder with {database.name}.")
        yield rollout, served or find_model(Path.cwd() / MODELS_FOLDER)


def _id(path: Path) -> str:
    try:
        return Model.load(path).id[:8]
    except SportelloError:
        return "unusable"
