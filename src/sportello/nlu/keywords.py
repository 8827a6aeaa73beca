"""Rasa's `KeywordIntentClassifier`: a message that contains an example has its intent."""

from collections.abc import Mapping, Sequence
from typing import Self

from sportello.core.files import subfolder, with_folder
from sportello.core.jsontext import Files, dumps, loads
from sportello.nlu.joint import Lesson, Prediction
from sportello.nlu.patterns import Patterns
from sportello.nlu.settings import KeywordSettings, PatternSettings
from sportello.nlu.standard.model import StandardModel
from sportello.project.examples import Lookup
from sportello.text.encoders import Encoders
from sportello.text.tokens import Token


class KeywordModel:
    def __init__(self, keywords: Patterns, for_entities: StandardModel | None) -> None:
        self._keywords = keywords
        self._for_entities = for_entities

    @classmethod
    def train(cls, lesson: Lesson) -> Self:
        case_sensitive = lesson.options.read(KeywordSettings).case_sensitive
        lookups = (Lookup(each.intent, (each.text,)) for each in lesson.data.examples)
        keywords = Patterns.build((), lookups, PatternSettings(case_sensitive=case_sensitive))
        return cls(keywords, StandardModel.train(lesson) if lesson.with_entities else None)

    def predict(self, text: str, tokens: Sequence[Token]) -> Prediction:
        """Of several keywords, the longest counts."""
        found = self._keywords.find(text, tokens)
        best = max(found, key=lambda span: span.end - span.start, default=None)
        entities = self._for_entities.predict(text, tokens).entities if self._for_entities else ()
        return Prediction({best.entity: 1.0} if best else {}, entities)

    def to_files(self) -> Files:
        files = self._for_entities.to_files() if self._for_entities else {}
        return {"keywords.json": dumps(self._keywords.to_json())} | with_folder("entities", files)

    @classmethod
    def from_files(cls, files: Mapping[str, bytes], encoders: Encoders) -> Self:
        inner = subfolder(files, "entities")
        for_entities = StandardModel.from_files(inner, encoders) if inner else None
        return cls(Patterns.from_json(loads(files["keywords.json"])), for_entities)
