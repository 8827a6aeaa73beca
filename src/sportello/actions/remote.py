"""Runs actions on an action server."""

import ssl
from base64 import b64encode
from pathlib import Path
from urllib.parse import quote

import aiohttp
from yarl import URL

from sportello.actions.protocol import RequestEncoder, apply_reply
from sportello.actions.settings import ActionEndpoint
from sportello.core.action import ActionRejected, Context
from sportello.core.codes import ACTION_FAILED, BAD_SETTING
from sportello.core.errors import Place, SportelloError
from sportello.core.jsontext import loads
from sportello.core.limits import limits
from sportello.outbound import KeptSession

IDLE_SECONDS = 4
"""Servers drop an idle connection after five, and a POST that meets a dropped one is lost."""

_CHECK_CREDENTIALS = "Check token, headers and basic_auth under action_endpoint."
_FIXES = {
    401: _CHECK_CREDENTIALS,
    403: _CHECK_CREDENTIALS,
    404: "Check that the server has an action of that name, and that the url ends in /webhook.",
    413: "Send fewer events with SPORTELLO_MAX_EVENT_HISTORY.",
}


class ActionServer:
    def __init__(self, endpoint: ActionEndpoint, folder: Path, place: Place | None) -> None:
        url = URL(str(endpoint.url))
        token = {} if endpoint.token is None else {endpoint.token_name: endpoint.token}
        self._url = url.with_user(None).update_query(endpoint.params | token)
        self._shown_url = self._url.with_query(None)
        self._headers = _headers(endpoint, url)
        self._tls = _tls(folder / endpoint.cafile, place) if endpoint.cafile else True
        self._place = place
        self._encoder = RequestEncoder(for_sdk_1=endpoint.sdk_version == 1)
        self._session = KeptSession(self._open_session)

    async def run(self, context: Context) -> None:
        status, body = await self._post(context)
        if status == 400:
            raise ActionRejected
        if status >= 300:
            fix = _FIXES.get(status, "The server's log has the cause.")
            raise self._failure(context, f"answered with HTTP {status}", fix)
        try:
            reply = loads(body)
        except ValueError:
            fix = "Check that the url is the server's webhook."
            raise self._failure(context, "did not answer with JSON", fix) from None
        apply_reply(context, reply)

    async def close(self) -> None:
        await self._session.close()

    async def _post(self, context: Context) -> tuple[int, bytes]:
        key = context.idempotency_key
        headers = {"Idempotency-Key": quote(key, safe=":")} if key else None
        body = self._encoder.encode(context)
        # aiohttp's own messages are never passed on: they can quote the URL with its token.
        try:
            async with self._session.opened().post(
                self._url, data=body, headers=headers
            ) as response:
                return response.status, await response.read()
        except TimeoutError:
            what = f"did not answer within {limits().action_timeout:g} seconds"
            raise self._failure(context, what, "See SPORTELLO_ACTION_TIMEOUT.") from None
        except aiohttp.ClientSSLError:
            fix = "Name its certificate as cafile under action_endpoint."
            raise self._failure(context, "could not be trusted over TLS", fix) from None
        except aiohttp.ClientConnectorError:
            fix = (
                'Start it with "sportello run actions", '
                "or remove the url to run the actions in this process."
            )
            raise self._failure(context, "cannot be reached", fix) from None
        except aiohttp.ClientError:
            fix = "The server's log has the cause."
            raise self._failure(context, "broke off its answer", fix) from None

    def _open_session(self) -> aiohttp.ClientSession:
        return aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(ssl=self._tls, limit=0, keepalive_timeout=IDLE_SECONDS),
            headers=self._headers,
            timeout=aiohttp.ClientTimeout(total=limits().action_timeout),
            cookie_jar=aiohttp.DummyCookieJar(),
        )

    def _failure(self, context: Context, what: str, fix: str) -> SportelloError:
        message = f'"{context.action_name}" failed: the action server at {self._shown_url} {what}.'
        return ACTION_FAILED.error(message, self._place, fix)


def _headers(endpoint: ActionEndpoint, url: URL) -> dict[str, str]:
    headers = {"Content-Type": "application/json"}
    auth = endpoint.basic_auth
    user, password = (auth.username, auth.password) if auth else (url.user, url.password or "")
    if user is not None:
        headers["Authorization"] = "Basic " + b64encode(f"{user}:{password}".encode()).decode()
    return headers | {name: str(value) for name, value in endpoint.headers.items()}


def _tls(cafile: Path, place: Place | None) -> ssl.SSLContext | bool:
    try:
        return ssl.create_default_context(cafile=cafile)
    except OSError as error:
        message = f"cafile: {cafile} cannot be read as certificates: {error.strerror}."
        raise BAD_SETTING.error(message, place) from None
