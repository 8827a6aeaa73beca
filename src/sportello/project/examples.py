"""The examples, synonyms, regexes and lookups that understanding is trained on."""

from dataclasses import dataclass

from sportello.core.errors import Place


@dataclass(frozen=True, slots=True)
class Annotation:
    """An entity marked in an example. Offsets count code points, and `end` is exclusive."""

    start: int
    end: int
    entity: str
    value: str
    role: str | None = None
    group: str | None = None


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    intent: str
    """In full: `faq/hours` for a retrieval intent."""
    entities: tuple[Annotation, ...] = ()
    place: Place | None = None


@dataclass(frozen=True, slots=True)
class Synonym:
    value: str
    variants: tuple[str, ...]
    place: Place | None = None


@dataclass(frozen=True, slots=True)
class Regex:
    name: str
    pattern: str
    place: Place | None = None


@dataclass(frozen=True, slots=True)
class Lookup:
    name: str
    elements: tuple[str, ...]
    place: Place | None = None


@dataclass(frozen=True, slots=True)
class NluData:
    examples: tuple[Example, ...] = ()
    synonyms: tuple[Synonym, ...] = ()
    regexes: tuple[Regex, ...] = ()
    lookups: tuple[Lookup, ...] = ()
    extra_text: str = ""
    """Unlabelled text for training word vectors."""
