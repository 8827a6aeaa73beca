"""`sportello demo`."""

import asyncio
import contextlib
import secrets
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from sportello.cli.init import Template, copy_template
from sportello.cli.terminal import command_app, inform, progress, reporting
from sportello.core.errors import Problems
from sportello.core.requests import Message
from sportello.project.yaml_file import read_yaml
from sportello.runtime.accounts import Accounts
from sportello.runtime.assistant import Assistant
from sportello.runtime.training import ensure_model
from sportello.server.launch import serve
from sportello.server.settings import ServerSettings
from sportello.store.conversations import SqlStore
from sportello.store.opening import open_database, read_store_settings

app = command_app()

_ADMINISTRATOR = "demo"
# Named outright, so that a SPORTELLO_DATABASE meant for real conversations gets no samples.
_DATABASE = "sqlite:///.sportello/sportello.db"


class Language(StrEnum):
    EN = "en"
    IT = "it"


@app.command()
def demo(
    language: Annotated[Language, typer.Option(help="The help desk's language.")] = Language.EN,
    folder: Annotated[
        Path | None, typer.Option(help="Where the example goes; sportello-demo by default.")
    ] = None,
    port: Annotated[
        int | None, typer.Option("-p", "--port", min=0, max=65535, help="5005 by default.")
    ] = None,
) -> None:
    """Copy the help-desk example, train it, and serve its chat and monitor."""
    is_english = language is Language.EN
    folder = folder or Path("sportello-demo" if is_english else f"sportello-demo-{language}")
    if not (folder / "samples.yml").is_file():
        copy_template(Template.HELPDESK if is_english else Template.HELPDESK_IT, folder)
        _keep_one_language(folder)
    inform(f"The example is in {folder.resolve()}; change it as you like.")
    with contextlib.chdir(folder):
        with reporting() as problems:
            model = ensure_model(Path(), problems, progress=progress)
        token = asyncio.run(_prepare(model))

        def announce(url: str) -> None:
            typer.echo(f"\n  Chat:     {url}/chat")
            typer.echo(f"  Monitor:  {url}/monitor/sign-in?token={token}\n")
            inform("The monitor's link signs you in once. Press Ctrl-C to stop.")

        settings = ServerSettings.with_flags(port=port, log_level="warning")
        serve(Path.cwd(), settings, database=_DATABASE, announce=announce)


def _keep_one_language(folder: Path) -> None:
    """A first look should not wait for the download of multilingual models that it can spare."""
    config = folder / "config.yml"
    text = config.read_text(encoding="utf-8")
    config.write_text(text.replace("\nadditional_", "\n# additional_"), encoding="utf-8")
    for path in folder.glob("*/*-it.yml"):
        path.unlink()


async def _prepare(model: Path) -> str:
    """On the first run, makes an administrator and fills the log. Returns a sign-in token."""
    settings = read_store_settings(Path(), _DATABASE)
    with contextlib.closing(open_database(settings)) as database:
        accounts = Accounts(database)
        if all(each.username != _ADMINISTRATOR for each in await accounts.all()):
            await _run_samples(model, SqlStore(database, settings))
            await accounts.add(_ADMINISTRATOR, secrets.token_urlsafe(32), "admin")
        return await accounts.issue_link(_ADMINISTRATOR)


async def _run_samples(model: Path, store: SqlStore) -> None:
    samples = read_yaml(Path("samples.yml"), Problems())["samples"]
    progress(f"Running {len(samples)} sample conversations")
    async with Assistant.load(model, store=store) as assistant:
        for number, messages in enumerate(samples, 1):
            for text in messages:
                await assistant.handle(f"sample-{number}", Message(str(text), {"sample": True}))
    await store.close()
