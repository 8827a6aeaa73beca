"""The seam between the pipeline and the model that finds intents and entities."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol, Self

from sportello.core.errors import Problems
from sportello.core.jsontext import Files
from sportello.core.section import Section
from sportello.project.examples import NluData
from sportello.text.encoders import Encoders
from sportello.text.tokens import Token

STANDARD_MODEL = "StandardModel"
KEYWORD_MODEL = "KeywordIntentClassifier"

MODELS = {
    STANDARD_MODEL: "sportello.nlu.standard.model:StandardModel",
    KEYWORD_MODEL: "sportello.nlu.keywords:KeywordModel",
    "JointNetwork": "sportello.nlu.neural.model:JointNetwork",
}
"""Each `JointModel` by the name that chooses it in `pipeline:`."""


@dataclass(frozen=True, slots=True)
class EntitySpan:
    """An entity in a message. Offsets count code points, and `end` is exclusive."""

    start: int
    end: int
    entity: str
    confidence: float = 1.0
    role: str | None = None
    role_confidence: float = 1.0
    group: str | None = None
    group_confidence: float = 1.0


@dataclass(frozen=True, slots=True)
class Prediction:
    intents: Mapping[str, float] = field(default_factory=dict)
    """Probabilities by full name (`faq/hours`). What they lack of 1 is for "none of these"."""
    entities: Sequence[EntitySpan] = ()


@dataclass(frozen=True)
class Lesson:
    """All that a model learns from. `data` has at least one example, and only valid regexes."""

    data: NluData
    language: str
    options: Section
    """The options of the model's entry in `pipeline:`."""
    with_entities: bool
    encoder: str | None
    """The name to ask `encoders` for, if the model uses an encoder."""
    encoders: Encoders
    problems: Problems
    progress: Callable[[str], None]
    cache: Path | None = None
    """A folder that lasts from one training to the next."""
    intent_encoder: str | None = None
    """One more encoder, which only the intent classifier reads."""


class JointModel(Protocol):
    @classmethod
    def train(cls, lesson: Lesson) -> Self: ...

    def predict(self, text: str, tokens: Sequence[Token]) -> Prediction:
        """`tokens` is never empty. Long messages arrive on other threads."""

    def to_files(self) -> Files: ...

    @classmethod
    def from_files(cls, files: Mapping[str, bytes], encoders: Encoders) -> Self: ...
