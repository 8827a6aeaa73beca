"""What the files under `data/` add up to, whatever their formats."""

from dataclasses import dataclass, field
from pathlib import Path

from sportello.project.examples import Example, Lookup, NluData, Regex, Synonym
from sportello.project.nodes import YamlMap
from sportello.project.responses import Responses
from sportello.project.stories import Rule, Story


@dataclass
class TrainingData:
    examples: list[Example] = field(default_factory=list)
    synonyms: list[Synonym] = field(default_factory=list)
    regexes: list[Regex] = field(default_factory=list)
    lookups: list[Lookup] = field(default_factory=list)
    responses: Responses = field(default_factory=dict)
    stories: list[Story] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)
    flows: list[YamlMap] = field(default_factory=list)
    """Each file's `flows:`, which are read once the domain is known."""
    lookup_files: list[Path] = field(default_factory=list)

    def nlu(self) -> NluData:
        return NluData(
            tuple(self.examples), tuple(self.synonyms), tuple(self.regexes), tuple(self.lookups)
        )
