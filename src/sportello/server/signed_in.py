"""The tokens with which the owner's site says who is signed in."""

import json
import logging
import time
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, SecretStr, model_validator

from sportello.core.errors import SportelloError
from sportello.core.identity import Identity
from sportello.server.codes import BAD_IDENTITY

logger = logging.getLogger(__name__)

_MIN_SECRET_BYTES = 32
_MAX_SUBJECT = 200
_CLOCK_SKEW_SECONDS = 30
_ABOUT_THE_TOKEN = frozenset({"sub", "aud", "iss", "exp", "iat", "nbf", "jti"})


class IdentitySettings(BaseModel):
    """`identity:` under `webchat:`. A misspelt `required` must not leave the chat open."""

    model_config = ConfigDict(frozen=True, defer_build=True, extra="forbid")

    key: SecretStr = Field(description="The secret that the site signs with, or its public key.")
    algorithm: str = Field("HS256", description="The only one accepted, such as RS256 or EdDSA.")
    audience: str = Field("sportello", min_length=1, description="What a token's `aud` must be.")
    issuer: str | None = Field(None, description="If set, what a token's `iss` must be.")
    max_lifetime: int = Field(3600, gt=0, description="Seconds that a token may have left to live.")
    required: bool = Field(False, description="Refuse visitors who are not signed in.")

    @model_validator(mode="after")
    def _is_usable(self) -> Self:
        from sportello.server.foreign_tokens import key_fault

        key = self.key.get_secret_value()
        if self.algorithm.startswith("HS") and len(key.encode()) < _MIN_SECRET_BYTES:
            raise ValueError("the key needs 32 bytes or more. Make one with: openssl rand -hex 32")
        if "PRIVATE KEY" in key:
            raise ValueError("give the public key, and leave the private one with the site")
        if fault := key_fault(key, self.algorithm):
            raise ValueError(fault.rstrip("."))
        return self


def verify(token: str, settings: IdentitySettings | None) -> Identity:
    import jwt

    if settings is None:
        raise _refusal("This chat takes no tokens.", 'Add "identity:" under "webchat:".')
    try:
        claims = jwt.decode(
            token,
            settings.key.get_secret_value(),
            [settings.algorithm],
            audience=settings.audience,
            issuer=settings.issuer,
            leeway=_CLOCK_SKEW_SECONDS,
            options={"require": ["sub", "exp", "aud"]},
        )
        json.dumps(claims, ensure_ascii=False, allow_nan=False).encode()  # They must be storable.
    except jwt.ExpiredSignatureError:
        raise BAD_IDENTITY.error("The token has expired.", fix="Get a new one.") from None
    except (jwt.PyJWTError, ValueError, TypeError, OverflowError) as error:
        raise _refusal(f"The token is not valid: {str(error).rstrip('.')!r}.") from None
    subject = claims["sub"]
    if not (
        0 < len(subject) <= _MAX_SUBJECT and subject.isprintable() and subject.strip() == subject
    ):
        raise _refusal(f'The token\'s "sub" must be 1 to {_MAX_SUBJECT} characters, unpadded.')
    if int(claims["exp"]) > time.time() + settings.max_lifetime + _CLOCK_SKEW_SECONDS:
        message = f"The token lives longer than {settings.max_lifetime} seconds."
        raise _refusal(message, 'Set "exp" a few minutes ahead, in seconds since 1970.')
    return Identity(subject, {key: claims[key] for key in claims if key not in _ABOUT_THE_TOKEN})


def _refusal(message: str, fix: str = "") -> SportelloError:
    """Unlike an expiry, it points to a fault in the set-up, so the owner hears of it too."""
    logger.warning("A web chat request was refused. %s %s", message, fix)
    return BAD_IDENTITY.error(message, fix=fix)
