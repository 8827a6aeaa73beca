"""Finds entities, and then their roles and groups."""

from collections.abc import Mapping
from dataclasses import dataclass

from sportello.core.jsontext import Files
from sportello.nlu.bio import from_tags
from sportello.nlu.joint import Span
from sportello.nlu.standard.crf import Crf
from sportello.nlu.standard.reading import Reading
from sportello.nlu.standard.token_features import describe_tokens


@dataclass(frozen=True)
class EntityTagger:
    entities: Crf

    def predict(self, reading: Reading, intent: str) -> list[Span]:
        tagged = self.entities.tag(describe_tokens(reading, intent))
        tokens = reading.tokens
        return [
            Span(tokens[run[0]].start, tokens[run[-1]].end, name, min(tagged[i][1] for i in run))
            for name, run in from_tags([tag for tag, _ in tagged])
        ]

    def to_files(self) -> Files:
        return {"entities.crfsuite": self.entities.content}

    @classmethod
    def from_files(cls, files: Mapping[str, bytes]) -> "EntityTagger":
        return cls(Crf(files["entities.crfsuite"]))
