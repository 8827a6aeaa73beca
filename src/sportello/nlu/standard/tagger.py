"""Finds entities, and then their roles and groups."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sportello.core.files import subfolder, with_folder
from sportello.core.jsontext import Files, dumps, loads
from sportello.nlu.bio import from_tags
from sportello.nlu.joint import EntitySpan
from sportello.nlu.standard.crf import Crf
from sportello.nlu.standard.hints import Hints, add_hints
from sportello.nlu.standard.reading import Reading
from sportello.nlu.standard.token_features import describe_entities, describe_tokens
from sportello.nlu.standard.value_hints import add_value_hints

NO_LABEL = "(none)"

_MIN_CONFIDENCE = 0.3
"""An entity less likely than this fills more slots wrongly than rightly."""


@dataclass(frozen=True)
class Labeller:
    """A CRF over the entities of a message, which gives each its role, or each its group."""

    crf: Crf
    allowed: Mapping[str, Sequence[str]]
    """The labels that each entity was seen with."""

    def predict(
        self, reading: Reading, intent: str, runs: Sequence[tuple[str, range]]
    ) -> list[tuple[str | None, float]]:
        tagged = self.crf.tag(describe_entities(reading, intent, runs))
        return [
            (label if label in self.allowed.get(name, ()) else None, confidence)
            for (name, _), (label, confidence) in zip(runs, tagged, strict=True)
        ]

    def to_files(self) -> Files:
        return {"model.crfsuite": self.crf.content, "allowed.json": dumps(self.allowed)}

    @classmethod
    def from_files(cls, files: Mapping[str, bytes]) -> "Labeller":
        return cls(Crf(files["model.crfsuite"]), loads(files["allowed.json"]))


@dataclass(frozen=True)
class EntityTagger:
    crf: Crf
    hints: Hints | None
    roles: Labeller | None
    groups: Labeller | None

    def predict(self, reading: Reading, intent: str, language: str) -> list[EntitySpan]:
        rows = describe_tokens(reading, intent)
        if self.hints:
            add_hints(rows, self.hints.predict(reading.token_vectors))
        else:
            add_value_hints(rows, reading, language)
        tagged = self.crf.tag(rows)
        runs = from_tags([tag for tag, _ in tagged])
        roles, groups = (
            labeller.predict(reading, intent, runs) if labeller else [(None, 1.0)] * len(runs)
            for labeller in (self.roles, self.groups)
        )
        spans = []
        for (name, run), role, group in zip(runs, roles, groups, strict=True):
            start, end = reading.tokens[run[0]].start, reading.tokens[run[-1]].end
            confidence = min(1.0, *(tagged[i][1] for i in run))
            spans.append(EntitySpan(start, end, name, confidence, *role, *group))
        return [span for span in spans if span.confidence >= _MIN_CONFIDENCE]

    def to_files(self) -> Files:
        files = {"model.crfsuite": self.crf.content}
        for name, part in (("hints", self.hints), ("roles", self.roles), ("groups", self.groups)):
            files |= with_folder(name, part.to_files() if part else {})
        return files

    @classmethod
    def from_files(cls, files: Mapping[str, bytes]) -> "EntityTagger":
        hints, roles, groups = (subfolder(files, name) for name in ("hints", "roles", "groups"))
        return cls(
            Crf(files["model.crfsuite"]),
            Hints.from_files(hints) if hints else None,
            Labeller.from_files(roles) if roles else None,
            Labeller.from_files(groups) if groups else None,
        )
