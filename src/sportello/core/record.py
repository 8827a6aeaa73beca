"""The base of everything that is read from a project and kept in a model file."""

from typing import Any

from pydantic import BaseModel, ConfigDict


class Record(BaseModel):
    # Building validators on first use keeps them out of the start-up time of every command.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


Translation = dict[str, dict[str, Any]]
"""By language, the fields of a record that are worded differently in it."""
