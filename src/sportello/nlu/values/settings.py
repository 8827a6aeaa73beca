"""The options of `DucklingEntityExtractor` in config.yml."""

from zoneinfo import ZoneInfo

from pydantic import Field, field_validator

from sportello.core.record import Record


class ValueSettings(Record):
    """`DucklingEntityExtractor`"""

    dimensions: tuple[str, ...] | None = Field(
        None, description="The kinds of value to find, such as `[time, number]`. By default, all."
    )
    locale: str | None = Field(
        None, description="Such as `en_GB`, which reads 04/05 as 4 May. By default, `language`."
    )
    timezone: str | None = Field(
        None, description="An IANA name, such as `Europe/Rome`. By default, the machine's zone."
    )
    url: str | None = Field(
        None,
        repr=False,
        description="A Duckling server, for other languages and for `use_server`. "
        "`RASA_DUCKLING_HTTP_URL` overrides it.",
    )
    use_server: bool = Field(
        False, description="Call the server even for English, Italian and Chinese."
    )
    timeout: float = Field(3, gt=0, description="Seconds to wait for the server.")

    @field_validator("dimensions", mode="before")
    @classmethod
    def _accept_one_name(cls, value: object) -> object:
        return [value] if isinstance(value, str) else value

    @field_validator("timezone")
    @classmethod
    def _check_zone(cls, name: str | None) -> str | None:
        try:
            return ZoneInfo(name).key if name else None
        except (KeyError, ValueError, OSError):
            raise ValueError(f'"{name}" is not an IANA time zone such as Europe/Rome') from None
