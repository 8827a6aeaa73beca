"""Signing in to an account."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Request, Response
from fastapi.security import OAuth2PasswordBearer, OAuth2PasswordRequestForm
from pydantic import BaseModel

from sportello.runtime.accounts import Account, Accounts
from sportello.server.codes import NOT_AUTHENTICATED
from sportello.server.gate import client_address

router = APIRouter(prefix="/auth", tags=["Chat API"])

_TOKEN_MINUTES = 30
_bearer = OAuth2PasswordBearer("auth/token", scheme_name="account", auto_error=False)


class AccessToken(BaseModel):
    access_token: str
    token_type: Literal["bearer"] = "bearer"
    expires_in: int


async def _account(request: Request, token: Annotated[str | None, Depends(_bearer)]) -> Account:
    accounts: Accounts = request.app.state.accounts
    if not token or (account := await accounts.verify_token(token)) is None:
        message = "The bearer token is missing, wrong or expired."
        raise NOT_AUTHENTICATED.error(message, fix="Get one from /auth/token.")
    return account


SignedIn = Annotated[Account, Depends(_account)]


@router.post("/token", summary="Exchange a user name and password for a token")
async def token(
    request: Request, response: Response, form: Annotated[OAuth2PasswordRequestForm, Depends()]
) -> AccessToken:
    accounts: Accounts = request.app.state.accounts
    account = await accounts.sign_in(form.username, form.password, client_address(request))
    response.headers["Cache-Control"] = "no-store"
    issued = await accounts.issue_token(account, _TOKEN_MINUTES)
    return AccessToken(access_token=issued, expires_in=_TOKEN_MINUTES * 60)


@router.get("/me", summary="Show the token's account")
async def me(account: SignedIn) -> Account:
    return account
