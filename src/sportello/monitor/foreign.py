"""The connection to another bot's log."""

from sportello.monitor.log.source import LogSource
from sportello.monitor.settings import MonitorSettings
from sportello.store.engines import Options
from sportello.store.settings import Tls
from sportello.store.urls import parse_url

_THIS_MACHINE = {None, "localhost", "127.0.0.1", "::1"}
_OWN_CHOICE = {"sslmode", "ssl_ca", "ssl_disabled", "ssl_verify_cert", "ssl_verify_identity"}


def open_foreign_log(address: str, settings: MonitorSettings) -> LogSource:
    """Unless the settings or the URL say otherwise, a remote database must use TLS."""
    url = parse_url(address)
    if settings.log_password:
        url = url.set(password=settings.log_password)
    is_settled = url.query.get("host", url.host) in _THIS_MACHINE or _OWN_CHOICE & url.query.keys()
    usual: Tls = "prefer" if is_settled else "require"
    options = Options(
        timeout=settings.query_seconds, tls=settings.log_tls or usual, ca_file=settings.log_ca
    )
    return LogSource(url, options, settings.log_table)
