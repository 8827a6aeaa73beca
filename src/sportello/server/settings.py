"""How the server listens, whom it lets in and what it logs."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field
from pydantic_settings import NoDecode

from sportello.core.environment import EnvironmentSettings

DEFAULT_MESSAGE_RATE = 300


def _split(value: Any) -> Any:
    return value.replace(",", " ").split() if isinstance(value, str) else value


Words = Annotated[tuple[str, ...], NoDecode, BeforeValidator(_split)]


class ServerSettings(EnvironmentSettings):
    host: str = Field("127.0.0.1", description="The address to listen on.")
    port: int = Field(5005, ge=0, le=65535, description="The port; 0 takes a free one.")
    workers: int = Field(1, gt=0, description="Processes that share the port.")
    model: Path | None = Field(None, description="A model file or a folder; by default, models/.")
    endpoints: Path | None = Field(None, description="The endpoints file.")
    credentials: Path | None = Field(None, description="The credentials file.")
    connector: str | None = Field(None, description="Serve only this channel.")

    enable_api: bool = Field(False, description="Serve Rasa's model and conversation routes.")
    auth_token: str | None = Field(None, repr=False, description="The API's `?token=`.")
    jwt_secret: str | None = Field(
        None, repr=False, description="The secret or public key that checks the API's JWTs."
    )
    jwt_method: str = Field("HS256", description="The algorithm of the API's JWTs.")
    allow_open_api: bool = Field(
        False, description="Serve the API to the network even without authentication."
    )
    cors: Words = Field((), description="Origins whose pages may call the server; `*` for all.")
    trusted_proxies: Words = Field(
        ("127.0.0.1", "::1"),
        description="Addresses and networks whose X-Forwarded-For and -Proto are believed.",
    )

    ssl_certificate: Path | None = Field(None, description="A certificate, to serve over TLS.")
    ssl_keyfile: Path | None = Field(None, description="The certificate's key.")
    ssl_ca_file: Path | None = Field(None, description="The certificates of its authority.")
    ssl_password: str | None = Field(None, repr=False, description="The key's password.")

    max_body_bytes: int = Field(1_000_000, gt=0, description="Bytes in a request's body.")
    max_json_depth: int = Field(64, gt=0, le=128, description="Levels of nesting in a JSON body.")
    message_rate: int | None = Field(
        None,
        ge=0,
        description="Messages a minute from one address, in each worker; 0 for no limit. "
        f"By default {DEFAULT_MESSAGE_RATE}, and no limit for loopback clients.",
    )
    channel_timeout: float = Field(
        10, gt=0, description="Seconds for a call to a channel's service or a callback."
    )
    drain_timeout: int = Field(
        35, ge=0, description="Seconds that running requests get to finish after SIGTERM."
    )

    log_level: Literal["debug", "info", "warning", "error"] = Field(
        "info", description="The least serious messages that are logged."
    )
    log_format: Literal["text", "json"] = Field("text", description="`json` for a JSON line each.")
    log_file: Path | None = Field(None, description="A file that also gets the log.")
    access_log: bool = Field(False, description="Log each request, without its query string.")

    @classmethod
    def with_flags(cls, **flags: Any) -> Self:
        """A flag that was given wins over its variable."""
        given = {name: each for name, each in flags.items() if each or type(each) is int}
        return cls.load().model_copy(update=given)
