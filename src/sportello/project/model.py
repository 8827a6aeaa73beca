"""A project, whichever format it was written in."""

from dataclasses import dataclass, field
from pathlib import Path

from sportello.core.domain import Domain
from sportello.core.errors import Problem
from sportello.core.jsontext import JsonObject
from sportello.core.record import Record
from sportello.core.section import Section
from sportello.project.examples import NluData
from sportello.project.stories import Rule, Story


class Component(Record):
    """An entry of `pipeline:` or `policies:`."""

    name: str
    options: Section = Section()

    @property
    def short_name(self) -> str:
        """Without the module, if that is one of Rasa's own."""
        is_rasas = self.name.startswith(("rasa.", "rasa_core."))
        return self.name.rpartition(".")[2] if is_rasas else self.name


class Config(Record):
    language: str = "en"
    additional_languages: tuple[str, ...] = ()
    assistant_id: str | None = None
    pipeline: tuple[Component, ...] | None = None
    """`None` asks for the default; so does `policies`."""
    policies: tuple[Component, ...] | None = None
    settings: Section = Section()
    """The rest of `config.yml`: `encoder`, `repair`, `guards`, `answers` and so on."""
    named_llm: JsonObject | None = None
    """The language model of a CALM pipeline's command generator, without its key."""
    notes: tuple[str, ...] = ()
    """What the reader put in place of older components, for `train` to print."""

    @property
    def languages(self) -> tuple[str, ...]:
        return (self.language, *self.additional_languages)


@dataclass(frozen=True)
class Project:
    folder: Path
    config: Config = field(default_factory=Config)
    domain: Domain = field(default_factory=Domain)
    nlu: NluData = field(default_factory=NluData)
    stories: tuple[Story, ...] = ()
    rules: tuple[Rule, ...] = ()
    test_stories: tuple[Story, ...] = ()
    endpoints: Section = field(default_factory=Section)
    credentials: Section | None = None
    """`None` when there is no `credentials.yml`."""
    documents: Path | None = None
    files: tuple[Path, ...] = ()
    """Every file that training depends on, documents aside."""
    problems: tuple[Problem, ...] = ()
    """What the readers found wrong. They skip a faulty item and read on."""

    @property
    def teaches_intents(self) -> bool:
        """Not if it has only examples under the names of flows, as Review adds one at a time.

        A classifier of those alone would take every other message for one of them.
        """
        flows = self.domain.flows.keys() - self.domain.intents.keys()
        return any(example.intent not in flows for example in self.nlu.examples)
