"""What a lesson took the place of, so that Undo can put it back."""

from collections.abc import Sequence
from typing import Self

from sportello.core.domain import Domain
from sportello.core.record import Record
from sportello.monitor.teaching.lessons import Lesson, Lessons, opening_of
from sportello.store.database import Database
from sportello.store.values import Values

_KEPT = 10
"""Of one lesson's corrections."""


class Correction(Record):
    """The lessons that differ, as they were and as they became."""

    before: tuple[Lesson, ...]
    after: tuple[Lesson, ...]

    @classmethod
    def between(cls, before: Sequence[Lesson], after: Sequence[Lesson], taught: Lesson) -> Self:
        """Undoing an answer deletes it, so its own earlier texts are not kept."""
        own = taught.name if taught.kind == "answer" else None
        old, new = set(before), set(after)
        return cls(
            before=tuple(each for each in before if each not in new and each.name != own),
            after=tuple(each for each in after if each not in old and each.name != own),
        )

    def revert(self, lessons: Lessons, domain: Domain) -> list[Lesson]:
        """Gives what is back. What has been edited since stays as it is."""
        left = {each.name: each for each in self.after}
        now = {each.name: each for each in lessons.all()}
        untouched = [each for each in self.after if each == now.get(each.name)]
        for each in untouched:
            if each.kind == "test":
                lessons.remove(each)
        restored = []
        for old in self.before:
            if old.kind == "answer":
                restored.append(_rejoined(lessons, old, left.get(old.name), now.get(old.name)))
            elif old.kind == "example":
                restored.append(lessons.add_example(old.messages[0], old.taught, domain))
            elif now.get(old.name) == left.get(old.name):
                restored.append(lessons.restore_test(old))
        return restored


class Corrections:
    """By the lesson's name, the latest last."""

    def __init__(self, database: Database) -> None:
        self._values = Values(database)

    async def add(self, lesson: Lesson, correction: Correction) -> None:
        if correction.before or correction.after:
            earlier = await self._values.get(_key(lesson)) or []
            await self._values.set(_key(lesson), [*earlier, correction.model_dump()][-_KEPT:])

    async def take(self, lesson: Lesson) -> list[Correction]:
        """An example's last one, or all of an answer's, the latest first."""
        stored = await self._values.pop(_key(lesson)) or []
        if lesson.kind == "example" and stored[:-1]:
            await self._values.set(_key(lesson), stored[:-1])
            stored = stored[-1:]
        return [Correction.model_validate(each) for each in reversed(stored)]


def _key(lesson: Lesson) -> str:
    return f"monitor_replaced_by_{lesson.name}"


def _rejoined(lessons: Lessons, old: Lesson, left: Lesson | None, now: Lesson | None) -> Lesson:
    """The rows that an answer lost return to what is now left of it, under an editor's question."""
    text = (now or old).taught
    lost = [each for each in old.messages if not left or each not in left.messages]
    held = now.messages if now else ()
    openings = {opening_of(old.taught), opening_of(text)}
    asked = (*held[:1], *(each for each in old.messages[:1] if each in lost))
    question = next((each for each in asked if each not in openings), opening_of(text))
    others = (each for each in (*held, *lost) if each not in openings)
    return lessons.write_answer([question, *others], text, now or old)
