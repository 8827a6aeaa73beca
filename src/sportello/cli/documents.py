"""`sportello documents`."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from sportello.answers.reading.folder import read_files, read_folder
from sportello.answers.wordpress import pull_site
from sportello.cli.terminal import command_app, progress, reporting
from sportello.project.layout import located

app = command_app()


@app.callback(no_args_is_help=True)
def documents() -> None:
    """Fill the project's documents/ folder."""


@app.command()
def show(
    files: Annotated[list[Path] | None, typer.Argument(help="Files or folders.")] = None,
    language: Annotated[str, typer.Option(help="For a spreadsheet's numbers.")] = "en",
) -> None:
    """Print the passages that the documents are read into."""
    with reporting() as problems:
        for path in files or [located(Path(), "documents")]:
            if path.is_dir():
                passages = read_folder(path, problems, language)
            else:
                passages = read_files([path], path.parent, problems, language)
            for passage in passages:
                typer.secho(f"## {passage.label} ({passage.document.source})", bold=True)
                typer.echo(f"{passage.text}\n")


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
