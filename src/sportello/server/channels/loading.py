"""Turns `credentials.yml` into the channels to serve."""

from typing import NamedTuple

from sportello.core.errors import Problems, SportelloError
from sportello.core.plugins import find_component
from sportello.core.section import Section
from sportello.server.channels.base import Channel, ChannelSettings
from sportello.server.codes import BAD_CHANNEL, CHANNEL_NOT_SERVED

BUILT_IN = {
    "rest": f"{__package__}.rest:RestChannel",
    "callback": f"{__package__}.callback:CallbackChannel",
    "socketio": f"{__package__}.socket_io:SocketIoChannel",
    "telegram": f"{__package__}.telegram:TelegramChannel",
    "slack": f"{__package__}.slack:SlackChannel",
    "twilio": f"{__package__}.twilio:TwilioChannel",
    "whatsapp": f"{__package__}.whatsapp:WhatsAppChannel",
    "webchat": f"{__package__}.webchat:WebChatChannel",
}

_ONLY_IN_RASA = frozenset(
    {"botframework", "cmdline", "facebook", "hangouts", "mattermost", "rasa", "rocketchat"}
    | {"twilio_voice", "webexteams"}
)
_OWN_CHANNEL = "To write it, subclass sportello.Channel."


class ChannelPlan(NamedTuple):
    kind: type[Channel]
    settings: ChannelSettings


def read_channels(credentials: Section, only: str | None, problems: Problems) -> list[ChannelPlan]:
    """Raises the faults of all entries at once."""
    plans: dict[str, ChannelPlan] = {}
    faults = Problems()
    for key in _wanted(credentials, only):
        try:
            if plan := _read_channel(key, credentials, problems):
                if plan.kind.name in plans:
                    message = f'Two channels are named "{plan.kind.name}".'
                    raise BAD_CHANNEL.error(message, credentials.place(key))
                plans[plan.kind.name] = plan
        except SportelloError as error:
            faults.extend(error.problems)
    faults.raise_errors()
    return list(plans.values())


def _wanted(credentials: Section, only: str | None) -> list[str]:
    """The web chat is open to anyone, so it comes unasked only where REST is open already."""
    if only:
        return [only]
    entries = dict(credentials.data)
    if entries.keys() <= {"webchat"}:
        entries["rest"] = None
    if entries.get("rest", False) is not False and not credentials.child("rest").get("token"):
        entries.setdefault("webchat")
    return [key for key, value in entries.items() if value is not False]


def _read_channel(key: str, credentials: Section, problems: Problems) -> ChannelPlan | None:
    place = credentials.place(key)
    if key in _ONLY_IN_RASA:
        fix = "It served Rasa X; remove it." if key == "rasa" else _OWN_CHANNEL
        problems.warn(CHANNEL_NOT_SERVED, f'The channel "{key}" is not served.', place, fix)
        return None
    try:
        kind = find_component(key, "channels", BUILT_IN, place)
    except SportelloError as error:
        missing = error.__cause__.name if isinstance(error.__cause__, ImportError) else None
        if (missing or "").split(".")[0] not in {"rasa", "sanic"}:
            raise
        message = f'The channel "{key}" is not served: it is built on Rasa\'s classes.'
        problems.warn(CHANNEL_NOT_SERVED, message, place, _OWN_CHANNEL)
        return None
    if not (isinstance(kind, type) and issubclass(kind, Channel) and hasattr(kind, "name")):
        raise BAD_CHANNEL.error(f'"{key}" is not a Channel with a name.', place, _OWN_CHANNEL)
    if not isinstance(credentials.get(key, {}), dict | bool):
        message = f'The settings of "{key}" must be "name: value" lines, indented under it.'
        raise BAD_CHANNEL.error(message, place)
    return ChannelPlan(kind, credentials.child(key).read(kind.Settings, problems))
