"""Who may call Rasa's API: the holder of the token, or of a JWT from the owner's own system."""

from hmac import compare_digest
from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import APIKeyQuery, HTTPAuthorizationCredentials, HTTPBearer

from sportello.outbound import is_loopback
from sportello.server.codes import NOT_ALLOWED, NOT_AUTHENTICATED, NOT_FOUND
from sportello.server.gate import client_address
from sportello.server.routes.shapes import Serving
from sportello.server.settings import ServerSettings

_query_token = APIKeyQuery(name="token", scheme_name="auth-token", auto_error=False)
_bearer = HTTPBearer(scheme_name="JWT", auto_error=False)

Token = Annotated[str | None, Depends(_query_token)]
Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]


async def require_api_access(
    request: Request, service: Serving, token: Token, bearer: Bearer
) -> None:
    settings = service.settings
    if not settings.enable_api:
        raise NOT_FOUND.error("The API is off.", fix="Start the server with --enable-api.")
    if settings.auth_token or settings.jwt_secret:
        _authenticate(settings, token, bearer, request.path_params.get("conversation_id"))


async def require_metrics_access(
    request: Request, service: Serving, token: Token, bearer: Bearer
) -> None:
    if not (is_loopback(client_address(request)) or service.settings.allow_open_api):
        _authenticate(service.settings, token, bearer, None)


def _authenticate(
    settings: ServerSettings,
    token: str | None,
    bearer: HTTPAuthorizationCredentials | None,
    conversation_id: str | None,
) -> None:
    if (
        token
        and settings.auth_token
        and compare_digest(token.encode(), settings.auth_token.encode())
    ):
        return
    claims = None
    if bearer and settings.jwt_secret:
        from sportello.server.foreign_tokens import verified_claims

        claims = verified_claims(bearer.credentials, settings.jwt_secret, settings.jwt_method)
    if claims is None:
        raise NOT_AUTHENTICATED.error("This route needs the server's ?token= or a valid JWT.")
    match claims.get("user"):
        case {"role": "admin"}:
            return
        case {"role": "user", "username": str(name)} if name == conversation_id:
            return
    raise NOT_ALLOWED.error("The JWT's user may reach only the conversation of their own name.")
