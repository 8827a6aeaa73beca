"""The monitor's settings. Its Settings page saves most of them; a variable wins over that."""

import os
from pathlib import Path
from zoneinfo import ZoneInfo

from pydantic import Field, field_validator
from pydantic_settings import SettingsConfigDict

from sportello.core.environment import EnvironmentSettings
from sportello.monitor.periods import Preset
from sportello.store.settings import Tls


class MonitorSettings(EnvironmentSettings):
    model_config = SettingsConfigDict(env_prefix="SPORTELLO_MONITOR_")

    time_zone: str = Field("UTC", description="Zone of periods and times, such as `Europe/Rome`.")
    default_period: Preset = Field("today", description="The period that pages open with.")
    slow_ms: int = Field(
        3000, ge=1, le=3_600_000, description="Milliseconds from which a turn counts as slow."
    )
    query_seconds: float = Field(10, gt=0, description="Time limit of each query on the log.")
    session_minutes: int = Field(480, ge=1, le=525_600, description="Minutes that a sign-in lasts.")
    training_seconds: float = Field(
        3600, gt=0, description="Time limit of a training that the Review page starts."
    )
    training_runs_actions: bool = Field(
        False, description="Let the checks after such a training run the project's own actions."
    )
    log_url: str | None = Field(
        None, repr=False, description="Database of another bot's log, to read in place of ours."
    )
    log_password: str | None = Field(None, repr=False, description="Password for `log_url`.")
    log_table: str = Field(
        "ril_interactions", min_length=1, max_length=128, description="Table of that log."
    )
    log_tls: Tls | None = Field(
        None,
        description="`prefer`, `require` or `verify`, for that database. "
        "By default `require`, or `prefer` when it is on the same machine.",
    )
    log_ca: Path | None = Field(
        None, description="Certificate authority for `verify`. By default, the system's."
    )
    ingest_key: str | None = Field(
        None, repr=False, min_length=16, description="Bearer token that the ingest route accepts."
    )
    secret_key: str | None = Field(
        None,
        repr=False,
        min_length=16,
        description="Encrypts the saved password and searches. By default a random key in "
        "`.sportello/monitor.key`; set it when several machines share one database.",
    )

    @field_validator("time_zone")
    @classmethod
    def _is_a_zone(cls, name: str) -> str:
        try:
            return name if name == "UTC" else ZoneInfo(name).key
        except (KeyError, ValueError, OSError):
            raise ValueError("not a time zone such as Europe/Rome") from None


def is_locked(settings: type[EnvironmentSettings], name: str) -> bool:
    """A variable gives this setting, so saving another value would have no effect."""
    variable = settings.variable(name)
    return any(value and key.upper() == variable for key, value in os.environ.items())
