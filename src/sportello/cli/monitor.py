"""`sportello monitor`: the monitor without an assistant."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, closing
from typing import Annotated

import typer

from sportello.cli.store_options import project_store_settings
from sportello.cli.terminal import command_app, inform
from sportello.monitor.app import Monitor
from sportello.monitor.log.source import LogSource
from sportello.monitor.settings import MonitorSettings
from sportello.monitor.site import open_foreign_log
from sportello.runtime.accounts import Accounts
from sportello.server.launch import serve_monitor
from sportello.server.settings import ServerSettings
from sportello.store.conversations import SqlStore
from sportello.store.opening import open_database

app = command_app()


@app.command()
def monitor(
    database: Annotated[
        str | None, typer.Option(metavar="URL", help="Read the log there, and write nothing to it.")
    ] = None,
    table: Annotated[
        str | None, typer.Option(metavar="NAME", help="Its table; ril_interactions by default.")
    ] = None,
    host: Annotated[
        str | None, typer.Option("-i", "--interface", help="The address; 127.0.0.1 by default.")
    ] = None,
    port: Annotated[
        int | None, typer.Option("-p", "--port", min=0, max=65535, help="5005 by default.")
    ] = None,
) -> None:
    """Serve the monitor alone. Accounts and settings stay in this folder's own database.

    Without --database it shows this folder's log, and takes other bots' turns into it.
    """
    if table and not database:
        raise typer.BadParameter("It needs --database.", param_hint="--table")
    settings = ServerSettings.with_flags(host=host, port=port)
    with ExitStack() as stack:
        log = stack.enter_context(closing(_checked_log(database, table))) if database else None
        store_settings = project_store_settings(None, None)
        own = stack.enter_context(closing(open_database(store_settings)))
        store, accounts = SqlStore(own, store_settings), Accounts(own)
        pages = Monitor(store, accounts, log=log)

        @asynccontextmanager
        async def running() -> AsyncIterator[None]:
            for line in [] if log else await store.start():
                inform(line)
            if not await accounts.all():
                inform("There is no account yet. Run: sportello users add NAME --admin")
            async with pages:
                yield
            await store.close()

        serve_monitor(pages, accounts, settings, running)


def _checked_log(url: str, table: str | None) -> LogSource:
    """A wrong address or table stops the command, rather than every page."""
    log = open_foreign_log(url, MonitorSettings.load(log_table=table))
    asyncio.run(log.rows())
    return log
