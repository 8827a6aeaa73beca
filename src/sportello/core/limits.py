"""The limits that hold in every command."""

from functools import cache

from pydantic import AliasChoices, Field

from sportello.core.codes import MESSAGE_TOO_LONG
from sportello.core.environment import EnvironmentSettings

MAX_CONVERSATION_ID = 255
"""The width of the log's `user_id` column."""


class Limits(EnvironmentSettings):
    max_message_chars: int = Field(20_000, gt=0, description="Characters in one message.")
    max_file_bytes: int = Field(50_000_000, gt=0, description="Bytes in one project file.")
    max_yaml_depth: int = Field(100, gt=0, description="Levels of nesting in a YAML file.")
    max_yaml_alias_nodes: int = Field(
        1_000_000, gt=0, description="Values that aliases may add to a YAML file."
    )
    max_actions: int = Field(
        10,
        gt=0,
        validation_alias=AliasChoices("SPORTELLO_MAX_ACTIONS", "MAX_NUMBER_OF_PREDICTIONS"),
        description="Actions in one turn. Rasa's MAX_NUMBER_OF_PREDICTIONS sets it too.",
    )
    max_event_history: int | None = Field(
        None,
        gt=0,
        description="Events that a tracker keeps in memory and sends to custom actions. "
        "By default, the whole session.",
    )
    action_timeout: float = Field(30, gt=0, description="Seconds that a custom action may take.")


@cache
def limits() -> Limits:
    return Limits.load()


def check_message_length(text: str) -> None:
    if len(text) > (limit := limits().max_message_chars):
        message = f"The message has {len(text):,} characters; the limit is {limit:,}."
        raise MESSAGE_TOO_LONG.error(message, fix="The setting is SPORTELLO_MAX_MESSAGE_CHARS.")
