"""`sportello documents`."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from sportello.answers.wordpress import pull_site
from sportello.cli.terminal import command_app, progress, reporting
from sportello.project.layout import located

app = command_app()


@app.callback(no_args_is_help=True)
def documents() -> None:
    """Fill the project's documents/ folder."""


@app.command()
def pull(
    url: Annotated[str, typer.Argument(help="The site's address, such as https://it.example.edu.")],
    timeout: Annotated[float, typer.Option(min=0.1, help="Seconds to wait for each request.")] = 30,
) -> None:
    """Copy a WordPress site's pages and posts, replacing the previous copy."""
    with reporting() as problems:
        folder = located(Path(), "documents")
        path, count = asyncio.run(pull_site(url, folder, timeout, problems, progress))
    typer.echo(f"Saved {count:,} pages and posts in {path}. Run `sportello train` to index them.")
