"""Finds a project's regexes and lookup elements in a message."""

import logging
from collections.abc import Iterable, Iterator, Sequence

import regex

from sportello.core.jsontext import JsonObject
from sportello.nlu.joint import EntitySpan
from sportello.nlu.settings import PatternSettings
from sportello.project.examples import Lookup, Regex
from sportello.text.tokens import Token, fold, tokenize

logger = logging.getLogger(__name__)

_REGEX_SECONDS = 0.1
"""A careless regex can backtrack for hours on a long message."""

_SEPARATOR = "\x1f"


class Patterns:
    def __init__(
        self,
        regexes: Sequence[Sequence[str]],
        phrases: dict[str, list[str]],
        settings: PatternSettings,
    ) -> None:
        """`regexes` has names and patterns; `phrases` has each element's lookup names."""
        flags = 0 if settings.case_sensitive else regex.IGNORECASE
        self._regexes = [(name, regex.compile(pattern, flags)) for name, pattern in regexes]
        self._phrases = phrases
        self._settings = settings
        self._longest: dict[str, int] = {}
        for phrase in phrases:
            first, *rest = phrase.split(_SEPARATOR)
            self._longest[first] = max(self._longest.get(first, 0), 1 + len(rest))

    @classmethod
    def build(
        cls, regexes: Iterable[Regex], lookups: Iterable[Lookup], settings: PatternSettings
    ) -> "Patterns":
        phrases: dict[str, list[str]] = {}
        for lookup in lookups if settings.use_lookup_tables else ():
            for element in lookup.elements:
                keys = _keys(_units(element, tokenize(element), settings), settings)
                if keys and lookup.name not in phrases.setdefault(_join(keys), []):
                    phrases[_join(keys)].append(lookup.name)
        named = [(each.name, each.pattern) for each in regexes if settings.use_regexes]
        return cls(named, phrases, settings)

    def find(self, text: str, tokens: Sequence[Token]) -> list[EntitySpan]:
        """Matches in order. Of those that overlap and share a name, the first and longest."""
        found = [*self._find_regexes(text), *self._find_phrases(text, tokens)]
        ends: dict[str, int] = {}
        kept = []
        for span in sorted(found, key=lambda span: (span.start, -span.end)):
            if span.start >= ends.get(span.entity, 0):
                kept.append(span)
                ends[span.entity] = span.end
        return kept

    def to_json(self) -> JsonObject:
        regexes = [(name, compiled.pattern) for name, compiled in self._regexes]
        settings = self._settings.model_dump()
        return {"regexes": regexes, "phrases": self._phrases, "settings": settings}

    @classmethod
    def from_json(cls, data: JsonObject) -> "Patterns":
        return cls(data["regexes"], data["phrases"], PatternSettings(**data["settings"]))

    def _find_regexes(self, text: str) -> Iterator[EntitySpan]:
        for name, compiled in self._regexes:
            try:
                for match in compiled.finditer(text, timeout=_REGEX_SECONDS):
                    if match[0].strip():
                        yield EntitySpan(*match.span(), name)
            except TimeoutError:
                logger.warning('The regex "%s" took too long on a message. Simplify it.', name)

    def _find_phrases(self, text: str, tokens: Sequence[Token]) -> Iterator[EntitySpan]:
        units = _units(text, tokens, self._settings) if self._phrases else ()
        keys = _keys(units, self._settings)
        for first, key in enumerate(keys):
            for last in range(first, min(first + self._longest.get(key, 0), len(keys))):
                for name in self._phrases.get(_join(keys[first : last + 1]), ()):
                    yield EntitySpan(units[first].start, units[last].end, name)


def _units(text: str, tokens: Sequence[Token], settings: PatternSettings) -> Sequence[Token]:
    """What an element is a run of: words, or characters where it may start inside a word."""
    if settings.use_word_boundaries:
        return tokens
    return [Token(character, start, start + 1) for start, character in enumerate(text)]


def _keys(units: Sequence[Token], settings: PatternSettings) -> list[str]:
    return [unit.text if settings.case_sensitive else fold(unit.text) for unit in units]


def _join(keys: Sequence[str]) -> str:
    return _SEPARATOR.join(keys)
