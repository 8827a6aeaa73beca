"""The settings of understanding, in `config.yml`."""

from typing import Literal
from zoneinfo import ZoneInfo

from pydantic import Field, field_validator

from sportello.core.names import NLU_FALLBACK
from sportello.core.record import Record
from sportello.core.section import Section
from sportello.text.hub import ENGLISH_ENCODER, LARGE_ENGLISH_ENCODER, MULTILINGUAL_ENCODER


class UnderstandingSettings(Record):
    """Top-level keys."""

    encoder: str | None = Field(
        None,
        min_length=1,
        description="The sentence encoder: a model hub name, a folder, or `none`. "
        f"By default `{ENGLISH_ENCODER}` for English, `none` for another language, and "
        f"`{MULTILINGUAL_ENCODER}` with `additional_languages`.",
    )
    preset: Literal["default", "accurate"] = Field(
        "default",
        description="`accurate` finds intents with one more encoder, at a cost in time and memory: "
        f"`{LARGE_ENGLISH_ENCODER}` for English, and the multilingual one for another language.",
    )


def read_understanding_settings(settings: Section) -> UnderstandingSettings:
    if settings.get("encoder") is False:
        settings = settings.model_copy(update={"data": settings.data | {"encoder": "none"}})
    return settings.read(UnderstandingSettings)


class FallbackSettings(Record):
    """Options of `FallbackClassifier`."""

    threshold: float = Field(
        0.3, ge=0, le=1, description="Below this confidence, the message is not understood."
    )
    ambiguity_threshold: float = Field(
        0.1, ge=0, le=1, description="The least lead that the best intent needs over the second."
    )
    intent: str = Field(NLU_FALLBACK, description="The intent of a message not understood.")


class PatternSettings(Record):
    """Options of `RegexEntityExtractor`."""

    case_sensitive: bool = Field(False, description="Regexes and lookups must match in case.")
    use_lookup_tables: bool = Field(True, description="Extract the elements of lookups.")
    use_regexes: bool = Field(True, description="Extract the matches of regexes.")
    use_word_boundaries: bool = Field(
        True, description="A lookup element must be whole words. Chinese matches either way."
    )


class KeywordSettings(Record):
    """Options of `KeywordIntentClassifier`."""

    case_sensitive: bool = Field(True, description="Keywords must match in case.")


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
