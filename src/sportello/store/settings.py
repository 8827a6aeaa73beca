"""Where conversations are stored and what the log keeps."""

from pathlib import Path
from typing import Literal

from pydantic import Field

from sportello.core.environment import EnvironmentSettings

Tls = Literal["prefer", "require", "verify"]


class LogSettings(EnvironmentSettings):
    """The monitor's Settings page can change these while the server runs."""

    retention_days: int = Field(
        0, ge=0, le=3650, description="Days that log rows and turn records are kept. 0 keeps all."
    )
    log_tool_input: bool = Field(False, description="Log what tools and actions were given.")
    log_tool_output: bool = Field(False, description="Log what tools and actions returned.")
    tool_text_limit: int = Field(
        1000, ge=100, le=10_000, description="Characters logged of a tool's input or output."
    )


class StoreSettings(LogSettings):
    """The `store:` section of `endpoints.yml`."""

    database: str | None = Field(
        None,
        repr=False,
        description="Database URL. By default Rasa's `tracker_store`, if it is SQL, "
        "else `.sportello/sportello.db` in the project.",
    )
    database_tls: Tls = Field(
        "prefer",
        description="`prefer` encrypts if the server can, `require` insists on it, "
        "`verify` also checks the certificate and the host name.",
    )
    database_ca: Path | None = Field(
        None, description="Certificate authority for `verify`. By default, the system's."
    )
    database_timeout: float = Field(
        10, gt=0, description="Seconds to wait for the database before a turn is refused."
    )
    database_connections: int = Field(
        8, ge=1, description="Connections from each process to a database server."
    )
    sqlite_fsync: bool = Field(
        True,
        description="Flush each turn to the disk before replying. Without it, a power cut can "
        "lose the last turns; a killed process still loses none.",
    )
    lease_seconds: float = Field(
        5, gt=0, description="Seconds after which a dead worker's conversations are free again."
    )
    conversation_wait: float = Field(
        60, gt=0, description="Seconds that a message waits for its conversation's earlier turns."
    )
    cached_events: int = Field(
        10_000,
        ge=0,
        description="Events of recent conversations that each process keeps in memory.",
    )
    conversation_days: int = Field(
        0,
        ge=0,
        description="Days without a turn after which a conversation's events are deleted, "
        "unless a reminder is pending. 0 keeps all.",
    )
    log_database: str | None = Field(
        None, repr=False, description="URL of a separate database that gets a copy of the log."
    )
    log_database_tls: Tls = Field("prefer", description="As `database_tls`, for the log's copy.")
    log_database_ca: Path | None = Field(None, description="As `database_ca`, for the log's copy.")
    log_create_table: bool = Field(
        True, description="Create `ril_interactions` in the separate database if it is missing."
    )
