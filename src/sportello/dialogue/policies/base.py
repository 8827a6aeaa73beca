"""The interface of a policy. Name a class that has it under `policies:` to add your own."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol, Self

from pydantic import BaseModel, Field

from sportello.core.domain import Domain
from sportello.core.events import Event
from sportello.core.jsontext import Files
from sportello.core.section import Section
from sportello.dialogue.history import History
from sportello.dialogue.lessons import Lessons

ENGINE = "Sportello"
"""The policy's name on an action that the engine chose in place of the winning vote."""


@dataclass(frozen=True, slots=True)
class Choice:
    action: str
    confidence: float = 1.0
    reason: str = ""
    place: str | None = None
    policy: str | None = None
    """Filled in when the votes are counted."""
    hide_rule_turn: bool = False
    events: tuple[Event, ...] = ()
    """Logged before the action, whichever policy wins."""
    effects: tuple[Event, ...] = ()
    """Logged after the action, if this vote wins."""
    is_binding: bool = False
    """Wins whatever the others say, as a form does while it takes its answers."""
    is_fallback: bool = False
    is_guess: bool = False
    """Generalised from the stories, not written in one."""
    names_loop: bool = False
    """The rule or story was written for the form that is active."""


class Policy(Protocol):
    @classmethod
    def train(cls, lessons: Lessons, options: Section) -> Self: ...

    @classmethod
    def from_files(cls, files: Mapping[str, bytes], domain: Domain) -> Self: ...

    def to_files(self) -> Files: ...

    def vote(self, history: History) -> Choice | None:
        """`None` abstains. A vote for `history.rejected_action` is not counted."""


class PolicySettings(BaseModel):
    """Options that every policy takes."""

    priority: int | None = Field(None, description="Breaks ties: rules 6, memoization 3, else 1.")
    max_history: int | None = Field(None, gt=0, description="How many steps back it looks.")
    before_rules: bool = Field(False, description="When confident, it speaks before the rules.")
    before_rules_threshold: float = Field(0.7, description="What counts as confident for that.")
