"""The default model: the intent first, and then the entities, given the intent."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from sportello.core.files import subfolder, with_folder
from sportello.core.jsontext import Files, dumps, loads
from sportello.nlu.joint import Lesson, Prediction
from sportello.nlu.patterns import Patterns
from sportello.nlu.standard.classifier import IntentClassifier
from sportello.nlu.standard.classifier_training import train_classifier
from sportello.nlu.standard.reading import Reader
from sportello.nlu.standard.tagger import EntityTagger
from sportello.nlu.standard.tagger_training import train_tagger
from sportello.text.encoders import Encoders
from sportello.text.tokens import Token


@dataclass(frozen=True)
class StandardModel:
    reader: Reader
    classifier: IntentClassifier
    tagger: EntityTagger | None

    @classmethod
    def train(cls, lesson: Lesson) -> Self:
        data, reader, tagger = lesson.data, Reader.for_lesson(lesson), None
        # Entities come first: encoding tokens leaves the sentences' vectors in the cache too.
        if lesson.with_entities and any(example.entities for example in data.examples):
            lesson.progress("Learning entities")
            tagger = train_tagger(data.examples, reader)
        lesson.progress(f"Learning intents from {len(data.examples):,} examples")
        return cls(reader, train_classifier(data.examples, reader), tagger)

    def predict(self, text: str, tokens: Sequence[Token]) -> Prediction:
        reading = self.reader.read(text, tokens)
        intents = self.classifier.predict(reading)
        if self.tagger is None:
            return Prediction(intents)
        best = max(intents, key=intents.__getitem__)
        return Prediction(intents, self.tagger.predict(reading, best, self.reader.language))

    def to_files(self) -> Files:
        encoder = self.reader.encoder
        state = {
            "encoder": encoder and encoder.name,
            "patterns": self.reader.patterns.to_json(),
            "language": self.reader.language,
        }
        if self.reader.intent_encoder:
            state["intent_encoder"] = self.reader.intent_encoder.name
        return (
            {"reader.json": dumps(state)}
            | with_folder("intents", self.classifier.to_files())
            | with_folder("entities", self.tagger.to_files() if self.tagger else {})
        )

    @classmethod
    def from_files(cls, files: Mapping[str, bytes], encoders: Encoders) -> Self:
        state, entities = loads(files["reader.json"]), subfolder(files, "entities")
        names = state["encoder"], state.get("intent_encoder")
        encoder, for_intents = (encoders.get(each) if each else None for each in names)
        return cls(
            Reader(Patterns.from_json(state["patterns"]), encoder, state["language"], for_intents),
            IntentClassifier.from_files(subfolder(files, "intents")),
            EntityTagger.from_files(entities) if entities else None,
        )
