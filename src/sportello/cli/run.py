"""`sportello run`: the server, and `run actions`."""

import ssl
from pathlib import Path
from typing import Annotated

import typer

from sportello.actions.codes import NO_ACTIONS
from sportello.cli.options import EndpointsOption, ModelOption
from sportello.cli.rasa_arguments import RasaCommand, RasaGroup
from sportello.cli.terminal import command_app, inform, log_warnings, report
from sportello.core.codes import BAD_SETTING
from sportello.core.errors import Problems

app = command_app()


@app.callback(cls=RasaGroup, invoke_without_command=True)
def run(
    context: typer.Context,
    host: Annotated[
        str | None, typer.Option("-i", "--interface", help="The address; 127.0.0.1 by default.")
    ] = None,
    port: Annotated[
        int | None, typer.Option("-p", "--port", min=0, max=65535, help="5005 by default.")
    ] = None,
    model: ModelOption = None,
    endpoints: EndpointsOption = None,
    credentials: Annotated[Path | None, typer.Option(help="The credentials file.")] = None,
    connector: Annotated[str | None, typer.Option(help="Serve only this channel.")] = None,
    database: Annotated[str | None, typer.Option(help="The database's URL.")] = None,
    workers: Annotated[int | None, typer.Option(min=1, help="Processes to run.")] = None,
    enable_api: Annotated[bool, typer.Option("--enable-api", help="Serve Rasa's API.")] = False,
    auth_token: Annotated[
        str | None, typer.Option("-t", "--auth-token", help="The API's ?token=.")
    ] = None,
    jwt_secret: Annotated[str | None, typer.Option(help="The key of the API's JWTs.")] = None,
    jwt_method: Annotated[str | None, typer.Option(help="Their algorithm; HS256.")] = None,
    allow_open_api: Annotated[
        bool, typer.Option("--allow-open-api", help="Serve the API to anyone on the network.")
    ] = False,
    cors: Annotated[
        list[str] | None, typer.Option(help="Origins whose pages may call the server.")
    ] = None,
    ssl_certificate: Annotated[Path | None, typer.Option(help="Serve over TLS.")] = None,
    ssl_keyfile: Annotated[Path | None, typer.Option(help="The certificate's key.")] = None,
    ssl_ca_file: Annotated[Path | None, typer.Option(help="Its authority's certificates.")] = None,
    ssl_password: Annotated[str | None, typer.Option(help="The key's password.")] = None,
    log_file: Annotated[Path | None, typer.Option(help="Also log to this file.")] = None,
    json_logs: Annotated[bool, typer.Option("--json-logs", help="Log JSON lines.")] = False,
    access_log: Annotated[bool, typer.Option("--access-log", help="Log each request.")] = False,
    debug: Annotated[bool, typer.Option("-vv", "--debug", help="Log more.")] = False,
    quiet: Annotated[bool, typer.Option("--quiet", help="Log only warnings and errors.")] = False,
) -> None:
    """Serve the assistant over HTTP. Each option can also come from a SPORTELLO_* variable."""
    if context.invoked_subcommand:
        return
    from sportello.server.launch import serve
    from sportello.server.settings import ServerSettings

    settings = ServerSettings.with_flags(
        host=host,
        port=port,
        model=model,
        endpoints=endpoints,
        credentials=credentials,
        connector=connector,
        workers=workers,
        enable_api=enable_api,
        auth_token=auth_token,
        jwt_secret=jwt_secret,
        jwt_method=jwt_method,
        allow_open_api=allow_open_api,
        cors=tuple(cors or ()),
        ssl_certificate=ssl_certificate,
        ssl_keyfile=ssl_keyfile,
        ssl_ca_file=ssl_ca_file,
        ssl_password=ssl_password,
        log_file=log_file,
        log_format="json" if json_logs else None,
        access_log=access_log,
        log_level="debug" if debug else "warning" if quiet else None,
    )
    serve(Path.cwd(), settings, database=database)


@app.command("actions", cls=RasaCommand)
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
