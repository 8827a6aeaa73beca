"""The trained policies together, and how their votes are counted."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from sportello.core.domain import Domain
from sportello.core.files import subfolder, with_folder
from sportello.core.jsontext import Files, dumps, loads
from sportello.core.names import ACTION_LISTEN
from sportello.core.reasons import Reason
from sportello.core.tracker import Tracker
from sportello.core.turn import Vote
from sportello.dialogue.history import History, Lens
from sportello.dialogue.observation import Observer
from sportello.dialogue.policies.base import Choice, Policy
from sportello.dialogue.policies.catalogue import policy_class

FOLLOWUP = "followup_action"


class Voter(NamedTuple):
    name: str
    priority: int
    overrules_from: float | None
    """The confidence at which the policy speaks before the rules, if it ever does."""
    policy: Policy


class Outcome(NamedTuple):
    choice: Choice
    votes: list[Vote]


@dataclass
class Ensemble:
    domain: Domain
    lens: Lens
    voters: list[Voter]

    def decide(self, tracker: Tracker) -> Outcome:
        if (followup := tracker.state.followup) in self.domain.action_names:
            return Outcome(Choice(str(followup), reason=Reason("follow_up"), policy=FOLLOWUP), [])
        history = History(tracker, self.lens)
        choices = [(voter, voter.policy.vote(history)) for voter in self.voters]
        votes = [
            Vote(voter.name, choice.action, choice.confidence, choice.reason, choice.place)
            if choice and choice.confidence
            else Vote(voter.name, reason=Reason("abstains"))
            for voter, choice in choices
        ]
        counted = [
            (voter, choice)
            for voter, choice in choices
            if choice and choice.confidence and choice.action != history.rejected_action
        ]
        events = tuple(event for _, choice in choices if choice for event in choice.events)
        if not counted:
            strongest = max(self.voters, key=lambda voter: voter.priority)
            silence = Choice(ACTION_LISTEN, 0.0, Reason("no_policy"), is_fallback=True)
            counted = [(strongest, silence)]
        voter, choice = max(counted, key=lambda each: _rank(*each))
        return Outcome(replace(choice, policy=voter.name, events=events), votes)

    def to_files(self) -> Files:
        lens = self.lens
        summary = {
            "depth": lens.depth,
            "rule_only_slots": sorted(lens.rule_only_slots),
            "rule_only_loops": sorted(lens.rule_only_loops),
            "voters": [voter[:3] for voter in self.voters],
        }
        files = {"ensemble.json": dumps(summary)}
        for number, voter in enumerate(self.voters):
            files |= with_folder(str(number), voter.policy.to_files())
        return files

    @classmethod
    def from_files(cls, files: Mapping[str, bytes], domain: Domain) -> Self:
        summary = loads(files["ensemble.json"])
        lens = Lens(
            Observer(domain),
            summary["depth"],
            frozenset(summary["rule_only_slots"]),
            frozenset(summary["rule_only_loops"]),
        )
        voters = []
        for number, (name, priority, overrules_from) in enumerate(summary["voters"]):
            policy = policy_class(name).from_files(subfolder(files, str(number)), domain)
            voters.append(Voter(name, priority, overrules_from, policy))
        return cls(domain, lens, voters)


def _rank(voter: Voter, choice: Choice) -> tuple[bool, bool, float, int]:
    overrules = voter.overrules_from is not None and choice.confidence >= voter.overrules_from
    return choice.is_binding, overrules, choice.confidence, voter.priority
