"""Everything that is read and checked once, before any worker starts."""

import time
from dataclasses import dataclass, field
from pathlib import Path

from sportello.core.codes import BAD_SETTING
from sportello.core.errors import Problems
from sportello.core.plugins import make_importable
from sportello.core.section import Section
from sportello.outbound import is_loopback
from sportello.project.services import read_credentials, read_endpoints
from sportello.runtime.model import Model
from sportello.runtime.model_file import MODELS_FOLDER, find_model
from sportello.server.channels.loading import ChannelPlan, read_channels
from sportello.server.channels.rest import RestSettings
from sportello.server.codes import CHANNEL_LIMITED, OPEN_API, OPEN_CHANNEL
from sportello.server.settings import ServerSettings
from sportello.store.opening import read_store_settings
from sportello.store.settings import StoreSettings


@dataclass(frozen=True)
class ServingPlan:
    folder: Path
    settings: ServerSettings
    model: Path
    endpoints: Section
    store: StoreSettings
    channels: list[ChannelPlan]
    made_at: float = field(default_factory=time.time)

    @property
    def has_web_chat(self) -> bool:
        return any(each.kind.name == "webchat" for each in self.channels)


def make_plan(
    folder: Path, settings: ServerSettings, database: str | None, problems: Problems
) -> ServingPlan:
    _check_access(settings)
    model = find_model(folder / (settings.model or MODELS_FOLDER))
    Model.load(model)  # A damaged file is reported here, not by each worker.
    make_importable(folder)
    endpoints = read_endpoints(folder, settings.endpoints)
    credentials = read_credentials(folder, settings.credentials) or Section()
    channels = read_channels(credentials, settings.connector, problems)
    if settings.workers > 1 and any(each.kind.name == "socketio" for each in channels):
        problems.warn(
            CHANNEL_LIMITED,
            "With several workers, Socket.IO takes WebSocket connections only.",
            credentials.place("socketio"),
            'Give its clients transports: ["websocket"], or run one worker on each port.',
        )
    if not is_loopback(settings.host):
        _warn_of_open_channels(channels, credentials, settings.host, problems)
    store = read_store_settings(folder, database, endpoints, problems)
    return ServingPlan(folder, settings, model, endpoints, store, channels)


def _warn_of_open_channels(
    channels: list[ChannelPlan], credentials: Section, host: str, problems: Problems
) -> None:
    for kind, settings in channels:
        if isinstance(settings, RestSettings) and not settings.token:
            problems.warn(
                OPEN_CHANNEL,
                f"The {kind.name} channel is open on {host}: whoever guesses a sender can read "
                "and continue that conversation.",
                credentials.place(kind.name) if kind.name in credentials.data else None,
                f"In credentials.yml, give it a token, or write `{kind.name}: false`.",
            )


def _check_access(settings: ServerSettings) -> None:
    is_open = settings.enable_api and not (settings.auth_token or settings.jwt_secret)
    if is_open and not (is_loopback(settings.host) or settings.allow_open_api):
        raise OPEN_API.error(
            f"With --enable-api on {settings.host} and no authentication, anyone on the network "
            "could read and change every conversation.",
            fix="Add --auth-token or --jwt-secret, or --allow-open-api if this is meant.",
        )
    if settings.jwt_secret:
        from sportello.server.foreign_tokens import key_fault

        if fault := key_fault(settings.jwt_secret, settings.jwt_method):
            raise BAD_SETTING.error(f"--jwt-secret and --jwt-method: {fault}")
