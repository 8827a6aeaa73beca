"""The policy that follows rules, keeps forms going and falls back when nothing is known."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from pydantic import Field

from sportello.core.domain import Domain
from sportello.core.errors import Problems, did_you_mean
from sportello.core.events import LoopInterrupted
from sportello.core.jsontext import Files, dumps, loads
from sportello.core.names import ACTION_DEFAULT_FALLBACK
from sportello.core.reasons import Reason
from sportello.core.section import Section
from sportello.dialogue.codes import UNKNOWN_FALLBACK
from sportello.dialogue.history import History
from sportello.dialogue.lessons import Lessons
from sportello.dialogue.policies.base import Choice, PolicySettings
from sportello.dialogue.policies.rule_analysis import compare_with_stories, compile_rules
from sportello.dialogue.policies.rule_book import PatternIndex, RuleBook, RuleEntry


class RuleSettings(PolicySettings):
    core_fallback_threshold: float = Field(0.3, description="A weaker vote falls back.")
    core_fallback_action_name: str = Field(ACTION_DEFAULT_FALLBACK, description="What runs then.")
    enable_fallback_prediction: bool = Field(True, description="Whether to fall back at all.")
    check_for_contradictions: bool = Field(True, description="Refuse contradicting rules.")


@dataclass
class RulePolicy:
    settings: RuleSettings
    book: RuleBook
    hidden: frozenset[RuleEntry | str]
    """The rules that no story follows. Stories do not see their turns."""

    @classmethod
    def train(cls, lessons: Lessons, options: Section) -> Self:
        settings = options.read(RuleSettings)
        fallback, known = settings.core_fallback_action_name, lessons.domain.action_names
        if fallback not in known:
            lessons.problems.error(
                UNKNOWN_FALLBACK,
                f'The fallback action "{fallback}" is not in the domain.',
                options.place("core_fallback_action_name"),
                did_you_mean(fallback, known, "List it under actions."),
            )
        problems = lessons.problems if settings.check_for_contradictions else Problems()
        book = compile_rules(lessons, problems)
        return cls(settings, book, frozenset(compare_with_stories(book, lessons, problems)))

    @classmethod
    def from_files(cls, files: Mapping[str, bytes], domain: Domain) -> Self:
        data = loads(files["rules.json"])
        rules = PatternIndex(map(RuleEntry.from_json, data["rules"]))
        book = RuleBook(rules, PatternIndex(map(RuleEntry.from_json, data["inside_loops"])))
        hidden = (*data["hidden_built_ins"], *(rules.entries[n] for n in data["hidden"]))
        return cls(RuleSettings(**data["settings"]), book, frozenset(hidden))

    def to_files(self) -> Files:
        rules, hidden = self.book.rules.entries, self.hidden
        data = {
            "settings": self.settings,
            "rules": rules,
            "inside_loops": self.book.inside_loops.entries,
            "hidden": [n for n, entry in enumerate(rules) if entry in hidden],
            "hidden_built_ins": sorted(each for each in hidden if isinstance(each, str)),
        }
        return {"rules.json": dumps(data)}

    def vote(self, history: History) -> Choice | None:
        recent, loop = history.for_rules(self.book.depth), history.tracker.state.loop
        ruling = self.book.ruling(recent, loop)
        events = (LoopInterrupted(True),) if self.book.returns_to_loop(recent, loop) else ()
        source = ruling.source if ruling else None
        hide = self.settings.check_for_contradictions and source in self.hidden
        if ruling is None or ruling.action == history.rejected_action:
            settings = self.settings
            return Choice(
                settings.core_fallback_action_name,
                settings.core_fallback_threshold if settings.enable_fallback_prediction else 0.0,
                Reason("no_rule"),
                hide_rule_turn=hide,
                events=events,
                is_fallback=True,
            )
        if isinstance(ruling.source, str):
            return Choice(
                ruling.action,
                reason=ruling.source,
                hide_rule_turn=hide,
                is_binding=ruling.is_binding,
                names_loop=True,
            )
        return Choice(
            ruling.action,
            reason=Reason("rule", rule=ruling.source.rule),
            place=ruling.source.place,
            hide_rule_turn=hide,
            events=events,
            names_loop=ruling.source.names_loop,
        )
