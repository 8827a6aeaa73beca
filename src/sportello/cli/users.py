"""`sportello users`: the accounts of the chat API and the monitor."""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated

import typer

from sportello.cli.options import EndpointsOption
from sportello.cli.store_options import DatabaseOption, project_store_settings
from sportello.cli.terminal import command_app, inform
from sportello.runtime.accounts import Accounts, Role
from sportello.store.opening import open_database

app = command_app()

_ADVISED_CHARS = 8

Name = Annotated[str, typer.Argument(help="The user name.")]
PasswordStdin = Annotated[
    bool, typer.Option("--password-stdin", help="Read the password from standard input.")
]


@app.callback(no_args_is_help=True)
def users() -> None:
    """Manage accounts."""


@app.command()
def add(
    name: Name,
    admin: Annotated[bool, typer.Option("--admin", help="May use the whole monitor.")] = False,
    operator: Annotated[bool, typer.Option("--operator", help="May use the Inbox.")] = False,
    password_stdin: PasswordStdin = False,
    database: DatabaseOption = None,
    endpoints: EndpointsOption = None,
) -> None:
    """Add an account. With no role, it can use the chat API only."""
    if admin and operator:
        raise typer.BadParameter("Give --admin or --operator, not both.")
    role: Role = "admin" if admin else "operator" if operator else "user"
    with _accounts(database, endpoints) as accounts:
        asyncio.run(accounts.add(name, _read_password(password_stdin), role))
    inform(f'Added the {role} "{name}".')


@app.command("list")
def list_(database: DatabaseOption = None, endpoints: EndpointsOption = None) -> None:
    """Print each account's name and role."""
    with _accounts(database, endpoints) as accounts:
        found = asyncio.run(accounts.all())
    for account in found:
        print(f"{account.username}\t{account.role}")
    if not found:
        inform("There are no accounts. Add one with: sportello users add NAME --admin")


@app.command()
def remove(name: Name, database: DatabaseOption = None, endpoints: EndpointsOption = None) -> None:
    """Remove an account. Its conversations stay."""
    with _accounts(database, endpoints) as accounts:
        asyncio.run(accounts.remove(name))
    inform(f'Removed "{name}".')


@app.command()
def passwd(
    name: Name,
    password_stdin: PasswordStdin = False,
    database: DatabaseOption = None,
    endpoints: EndpointsOption = None,
) -> None:
    """Change a password, and sign the account out everywhere."""
    with _accounts(database, endpoints) as accounts:
        asyncio.run(accounts.set_password(name, _read_password(password_stdin)))
    inform(f'Changed the password of "{name}".')


@contextmanager
def _accounts(url: str | None, endpoints: Path | None) -> Iterator[Accounts]:
    with closing(open_database(project_store_settings(url, endpoints))) as database:
        yield Accounts(database)


def _read_password(from_stdin: bool) -> str:
    password: str
    if from_stdin:
        password = sys.stdin.readline().rstrip("\r\n")
    else:
        password = typer.prompt("Password", hide_input=True, confirmation_prompt=True, err=True)
    if 0 < len(password) < _ADVISED_CHARS:
        inform(f"note: a password of under {_ADVISED_CHARS} characters is easy to guess.")
    return password
