"""Puts an app on a port, in this process or in several, until a signal stops it."""

import multiprocessing
import os
import signal
import socket
import ssl
import tempfile
import threading
from collections.abc import Callable
from functools import partial

import uvicorn
from starlette.types import ASGIApp
from uvicorn.config import STARTUP_FAILURE
from uvicorn.supervisors import Multiprocess

from sportello.server.codes import CANNOT_LISTEN, START_FAILED
from sportello.server.settings import ServerSettings

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)

_FAILED = "The server could not start; the cause is above."
_BACKLOG = 2048


def bind(settings: ServerSettings) -> socket.socket:
    """Done first, so that a busy port shows at once and early clients wait rather than fail."""
    _check_tls(settings)
    address = (settings.host, settings.port)
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        listener = socket.create_server(address, family=family, backlog=_BACKLOG)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "Unknown address"
        message = f"Cannot listen on {settings.host}, port {settings.port}: {cause}."
        fix = "Stop the program that has the port, or choose another with -p or -i."
        raise CANNOT_LISTEN.error(message, fix=fix) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket, settings: ServerSettings) -> str:
    host, port = listener.getsockname()[:2]
    scheme = "https" if settings.ssl_certificate else "http"
    return f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}"


def run_here(app: ASGIApp, listener: socket.socket, settings: ServerSettings) -> None:
    server = uvicorn.Server(_config(lambda: app, settings))
    for each in STOP_SIGNALS:
        # After draining, uvicorn raises the signal again, which would make the exit code 143.
        signal.signal(each, server.handle_exit)
    try:
        server.run([listener])
    except SystemExit:
        raise START_FAILED.error(_FAILED) from None


def run_workers(
    build: Callable[[], ASGIApp], listener: socket.socket, settings: ServerSettings
) -> None:
    """`build` is pickled, and called in each worker. A worker that dies is replaced."""
    with tempfile.TemporaryDirectory(prefix="sportello-metrics-") as metrics:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = metrics
        supervisor = Multiprocess(_config(partial(_start_worker, build), settings), [listener])
        supervisor.run()
    if any(worker.exitcode == STARTUP_FAILURE for worker in supervisor.processes):
        raise START_FAILED.error(_FAILED)


def _start_worker(build: Callable[[], ASGIApp]) -> ASGIApp:
    threading.Thread(target=_stop_with_supervisor, daemon=True).start()
    return build()


def _stop_with_supervisor() -> None:
    """Workers of a killed supervisor would otherwise keep the port from its successor."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        signal.raise_signal(signal.SIGTERM)


def _config(build: Callable[[], ASGIApp], settings: ServerSettings) -> uvicorn.Config:
    return uvicorn.Config(
        build,
        factory=True,
        lifespan="on",
        workers=settings.workers,
        backlog=_BACKLOG,
        log_config=None,
        access_log=False,
        server_header=False,
        forwarded_allow_ips=list(settings.trusted_proxies),
        ws_max_size=settings.max_body_bytes,
        # Longer than proxies keep an idle connection, so that it is never closed under a request.
        timeout_keep_alive=75,
        timeout_graceful_shutdown=settings.drain_timeout,
        timeout_worker_healthcheck=60,
        ssl_certfile=settings.ssl_certificate,
        ssl_keyfile=settings.ssl_keyfile,
        ssl_ca_certs=settings.ssl_ca_file,
        ssl_keyfile_password=settings.ssl_password,
    )


def _check_tls(settings: ServerSettings) -> None:
    if not (settings.ssl_certificate or settings.ssl_keyfile):
        return
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(
            settings.ssl_certificate or "", settings.ssl_keyfile, settings.ssl_password or ""
        )
        if settings.ssl_ca_file:
            context.load_verify_locations(settings.ssl_ca_file)
    except OSError as error:
        message = f"The TLS certificate or key cannot be read: {error.strerror}."
        fix = "Check --ssl-certificate, --ssl-keyfile and --ssl-password."
        raise CANNOT_LISTEN.error(message, fix=fix) from None
