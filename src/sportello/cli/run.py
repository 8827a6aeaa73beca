"""`sportello run`: the server, and `run actions`."""

from pathlib import Path
from typing import Annotated

import typer

from sportello.cli.options import EndpointsOption, ModelOption
from sportello.cli.rasa_arguments import RasaCommand, RasaGroup
from sportello.cli.run_actions import run_actions
from sportello.cli.terminal import command_app

app = command_app()
app.command("actions", cls=RasaCommand)(run_actions)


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
