"""Walks test stories, asking the policies for each action in turn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from sportello.core.events import ActionExecuted, ActionExecutionRejected, Event
from sportello.core.tracker import Tracker
from sportello.dialogue.ensemble import Ensemble
from sportello.dialogue.paths import Origin, Path, Unfolder, origin_of
from sportello.dialogue.policies.base import Choice
from sportello.project.stories import Story


@dataclass(frozen=True, slots=True)
class ReplayedEvent:
    event: Event
    origin: Origin
    predicted: Choice | None = None
    """For an action: what the policies chose in its place."""

    @property
    def is_wrong(self) -> bool:
        return (
            isinstance(self.event, ActionExecuted)
            and self.predicted is not None
            and self.predicted.action != self.event.name
        )


def story_paths(stories: Sequence[Story], ensemble: Ensemble) -> list[Path]:
    """One path for each way through the stories' `or` steps and checkpoints."""
    return Unfolder(ensemble.domain).unfold(stories)


def replay(path: Path, ensemble: Ensemble) -> Iterator[ReplayedEvent]:
    """After a wrong prediction the story goes on as written, so that every fault shows."""
    tracker = Tracker("test")
    for event in path.events:
        if not isinstance(event, ActionExecuted) or not tracker.length:
            tracker.add(event)
            yield ReplayedEvent(event, origin_of(event))
            continue
        choice = ensemble.decide(tracker).choice
        if choice.action == tracker.state.loop_name and choice.action != event.name:
            # No form runs here, so one that the story passes over must have rejected the message.
            tracker.add(ActionExecutionRejected(choice.action))
            choice = ensemble.decide(tracker).choice
        tracker.add(replace(event, policy=choice.policy, confidence=choice.confidence))
        yield ReplayedEvent(event, origin_of(event), choice)
