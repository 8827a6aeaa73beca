"""Stories, rules and test stories, as every reader produces them."""

from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field

from sportello.core.errors import Place
from sportello.core.jsontext import JsonObject
from sportello.core.record import Record


class UserStep(Record):
    kind: Literal["user"] = "user"
    intent: str | None = None
    """May name a retrieval intent in full, as in `faq/hours`."""
    entities: tuple[JsonObject, ...] = ()
    """Each with `entity` and `value`, and perhaps `role`, `group`, `start` and `end`."""
    text: str | None = None
    """What the person types, without entity mark-up."""
    place: Place | None = None


class ActionStep(Record):
    kind: Literal["action"] = "action"
    name: str
    place: Place | None = None


class SlotStep(Record):
    kind: Literal["slot"] = "slot"
    values: dict[str, Any] = {}
    filled: tuple[str, ...] = ()
    """Slots that were named without a value, which means any value."""
    place: Place | None = None


class LoopStep(Record):
    kind: Literal["loop"] = "loop"
    name: str | None = None
    place: Place | None = None


class EventStep(Record):
    """Any other event, in its JSON form; Markdown stories can hold them."""

    kind: Literal["event"] = "event"
    event: JsonObject
    place: Place | None = None


class CheckpointStep(Record):
    """A story's leading checkpoints are where it can begin; its trailing ones, where it leads."""

    kind: Literal["checkpoint"] = "checkpoint"
    name: str
    conditions: dict[str, Any] = {}
    place: Place | None = None


class OrStep(Record):
    kind: Literal["or"] = "or"
    options: tuple[UserStep | SlotStep, ...]
    place: Place | None = None


StoryStep = Annotated[
    UserStep | ActionStep | SlotStep | LoopStep | EventStep | CheckpointStep | OrStep,
    Field(discriminator="kind"),
]


class Story(Record):
    name: str
    steps: tuple[StoryStep, ...] = ()
    place: Place | None = None


class Rule(Story):
    condition: tuple[SlotStep | LoopStep, ...] = ()
    conversation_start: bool = False
    wait_for_user_input: bool = True


AnyStory = TypeVar("AnyStory", bound=Story)


def all_steps(stories: Iterable[Story]) -> Iterator[StoryStep]:
    """Conditions and the options of `or` steps included."""
    for story in stories:
        yield from story.condition if isinstance(story, Rule) else ()
        for step in story.steps:
            yield from step.options if isinstance(step, OrStep) else (step,)


def map_steps(
    stories: Iterable[AnyStory], change: Callable[[StoryStep], StoryStep]
) -> tuple[AnyStory, ...]:
    """The stories with each step changed, the options of `or` steps included."""

    def changed(step: StoryStep) -> StoryStep:
        if isinstance(step, OrStep):
            return step.model_copy(update={"options": tuple(map(change, step.options))})
        return change(step)

    return tuple(
        story.model_copy(update={"steps": tuple(map(changed, story.steps))}) for story in stories
    )
