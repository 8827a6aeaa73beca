"""`sportello run actions`: the project's actions as a server of their own."""

import ssl
from pathlib import Path
from typing import Annotated

import typer

from sportello.actions.codes import NO_ACTIONS
from sportello.cli.options import EndpointsOption
from sportello.cli.terminal import inform, log_warnings, report
from sportello.core.codes import BAD_SETTING
from sportello.core.errors import Problems


def run_actions(
    interface: Annotated[
        str, typer.Option("-i", "--interface", help="The address to listen on.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option("-p", "--port", min=0, max=65535, help="The port.")] = 5055,
    package: Annotated[
        str | None,
        typer.Option("--actions", "--actions-module", help="The package or module of actions."),
    ] = None,
    endpoints: EndpointsOption = None,
    ssl_certificate: Annotated[Path | None, typer.Option(help="Serve over TLS.")] = None,
    ssl_keyfile: Annotated[Path | None, typer.Option(help="The certificate's key.")] = None,
    ssl_password: Annotated[str | None, typer.Option(help="The key's password.")] = None,
) -> None:
    """Serve the project's actions and operations over Rasa's action protocol."""
    from aiohttp import web

    from sportello.actions.registry import DEFAULT_PACKAGE, ActionRegistry
    from sportello.actions.settings import ActionEndpoint
    from sportello.actions.webhook import Webhook
    from sportello.project.services import read_endpoints

    log_warnings()
    tls = _tls(ssl_certificate, ssl_keyfile, ssl_password) if ssl_certificate else None
    section = read_endpoints(Path(), endpoints)
    endpoint = section.child("action_endpoint").read(ActionEndpoint)
    # Without the url, which is this server's own.
    own = {"actions_module": package or endpoint.actions_module, "threads": endpoint.threads}
    data = section.data | {"action_endpoint": own, "tools": None}
    problems = Problems()
    registry = ActionRegistry.load(Path(), section.model_copy(update={"data": data}), problems)
    report(problems)
    if not registry.names:
        fix = f"Put them in {DEFAULT_PACKAGE}/, or name their package with --actions."
        raise NO_ACTIONS.error("There are no actions to serve.", fix=fix)

    def announce(_: str) -> None:
        address = f"{'https' if tls else 'http'}://{interface}:{port}/webhook"
        inform(f"Serving {len(registry.names)} actions at {address}")

    app = Webhook(registry, endpoint).app()
    try:
        web.run_app(
            app, host=interface, port=port, ssl_context=tls, print=announce, access_log=None
        )
    except OSError as error:
        message = f"Cannot listen on {interface}:{port}: {error.strerror}."
        raise BAD_SETTING.error(message, fix="Choose another with -i or -p.") from None


def _tls(certificate: Path, key: Path | None, password: str | None) -> ssl.SSLContext:
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(certificate, key, password)
    except OSError as error:
        message = f"The certificate {certificate} or its key cannot be read: {error.strerror}."
        raise BAD_SETTING.error(message) from None
    return context
