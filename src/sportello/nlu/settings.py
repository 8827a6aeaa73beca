"""The settings of understanding, in `config.yml`."""

from pydantic import Field

from sportello.core.names import NLU_FALLBACK
from sportello.core.record import Record
from sportello.text.hub import ENGLISH_ENCODER, MULTILINGUAL_ENCODER


class UnderstandingSettings(Record):
    """Top-level keys."""

    encoder: str | None = Field(
        None,
        min_length=1,
        description="The sentence encoder: a model hub name, a folder, or `none`. "
        f"By default `{ENGLISH_ENCODER}` for English, `none` for another language, and "
        f"`{MULTILINGUAL_ENCODER}` with `additional_languages`.",
    )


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
