"""`sportello documents`."""

import asyncio
from pathlib import Path
from typing import Annotated, Literal

import typer

from sportello.answers.reading.folder import read_files, read_folder
from sportello.cli.options import EndpointsOption
from sportello.cli.store_options import DatabaseOption
from sportello.cli.terminal import command_app, progress, reporting
from sportello.project.layout import located
from sportello.project.loading import config_alone

app = command_app()


@app.callback(no_args_is_help=True)
def documents() -> None:
    """Fill the project's documents/ folder, and keep the assistant up to date with it."""


@app.command()
def show(
    paths: Annotated[
        list[Path] | None, typer.Argument(exists=True, help="Files or folders; by default, all.")
    ] = None,
) -> None:
    """Print the passages that documents are read into."""
    language = config_alone(Path()).language
    with reporting() as problems:
        for path in paths or [located(Path(), "documents")]:
            if path.is_file():
                passages = read_files([path], path.parent, problems, language)
            else:
                passages = read_folder(path, problems, language)
            for passage in passages:
                typer.secho(f"## {passage.label} ({passage.document.source})", bold=True)
                typer.echo(f"{passage.text}\n")


@app.command()
def pull(
    url: Annotated[str, typer.Argument(help="The site's address, such as https://it.example.edu.")],
    way: Annotated[
        Literal["auto", "wordpress", "sitemap", "links"],
        typer.Option("--from", help="How to find the pages; `auto` tries these in turn."),
    ] = "auto",
    max_pages: Annotated[
        int, typer.Option(min=1, help="The most pages to ask for, by sitemap or links.")
    ] = 500,
    max_megabytes: Annotated[int, typer.Option(min=1, help="The most to download.")] = 200,
    timeout: Annotated[float, typer.Option(min=0.1, help="Seconds to wait for each request.")] = 30,
) -> None:
    """Copy a site's pages, replacing the previous copy."""
    from sportello.answers.pulling.site import Pull, pull_site

    wanted = Pull(url, way, timeout, max_pages, max_megabytes, config_alone(Path()).language)
    with reporting() as problems:
        copy = asyncio.run(pull_site(wanted, located(Path(), "documents"), problems, progress))
    typer.echo(
        f"Saved {copy.pages:,} pages in {copy.path}: {copy.changed:,} new or changed, "
        f"{copy.removed:,} removed. Run `sportello train` or `sportello documents refresh`."
    )


@app.command()
def refresh(database: DatabaseOption = None, endpoints: EndpointsOption = None) -> None:
    """Make every running server answer from documents/ as it is now. Nothing else is trained."""
    from sportello.cli.models import refresh_documents

    done = refresh_documents(database, endpoints)
    changes = {"added": done.added, "changed": done.changed, "removed": done.removed}
    for change, documents in changes.items():
        for document in documents:
            typer.echo(f"{change}: {document}")
    is_new = any(changes.values())
    typer.echo(f"Servers now use {done.path.name}." if is_new else "No document has changed.")
