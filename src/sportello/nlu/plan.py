"""What a project's pipeline comes to, with every default filled in."""

from sportello.core.jsontext import JsonObject
from sportello.core.record import Record
from sportello.nlu.joint import STANDARD_MODEL
from sportello.nlu.settings import FallbackSettings, PatternSettings


class ValueSource(Record):
    extractor: str
    """The name that its entities carry."""
    settings: JsonObject
    """A `ValueSettings`, kept raw so that a bot without values never imports their grammars."""


class PipelinePlan(Record):
    language: str = "en"
    additional_languages: tuple[str, ...] = ()
    model: str = STANDARD_MODEL
    encoder: str | None = None
    extractor: str | None = "CRFEntityExtractor"
    """The name that learned entities carry; `None` when the pipeline learns none."""
    patterns: PatternSettings | None = None
    values: tuple[ValueSource, ...] = ()
    fallback: FallbackSettings | None = None
    notes: tuple[str, ...] = ()
    """What stands in for which of Rasa's components."""
