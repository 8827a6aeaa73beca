"""Holds a value against what its slot measures: its unit, or the day that it has to follow."""

import re
from dataclasses import dataclass, replace
from datetime import date

from sportello.core import commands as c
from sportello.core.commands import Command
from sportello.core.jsontext import JsonObject
from sportello.core.situation import Field, Situation, Task
from sportello.dialogue.values import CheckFailedError, Values
from sportello.dialogue.wording import HAN, as_moment, expression, readable

_ASKED_BACK = 0.6
_WORD = re.compile(rf"[{HAN}]|[^\W\d{HAN}]{{3,}}")
_ENDS_A_PERIOD = re.compile(r"\b(?:end|until|last|return|(?:check ?)?out|drop ?off)\b")
"""In a slot's name, which is English in most projects of any language."""


@dataclass
class Measures:
    values: Values
    situation: Situation
    text: str

    def checked(self, commands: list[Command]) -> list[Command]:
        task, found = self.situation.task, list[Command]()
        for each in commands:
            if isinstance(each, c.StartTask):
                task = next((e for e in self.situation.startable if e.name == each.task), None)
            elif isinstance(each, c.SetSlot) and task and (field := task.field(each.slot)):
                if field.kind == "money":
                    each = self._unless_a_share(each, field)
                elif field.kind == "number":
                    each = self._in_its_unit(each, field)
                elif field.kind == "date" and len(commands) == 1:
                    each = self._after_its_start(each, field, task)
            found.append(each)
        return found

    def _unless_a_share(self, command: c.SetSlot, field: Field) -> Command:
        """ "50%" is no sum."""
        per_cent = expression(r"\s*<per_cent>")
        if not (per_cent.search(self.text) and (place := self._place_of(command, field))):
            return command
        start, end = place
        share = per_cent.match(self.text, end)
        return c.NotUnderstood(words=self.text[start : share.end()]) if share else command

    def _in_its_unit(self, command: c.SetSlot, field: Field) -> Command:
        """Asked for days, "2 weeks" is 14 and "3 hours" is no answer."""
        lengths = self.values.find(self.text, "duration")
        if not (lengths and (place := self._place_of(command, field))):
            return command
        start, end = place
        length = next((e for e in lengths if e["start"] <= start and end <= e["end"]), None)
        if length is None or (unit := self._unit_of(field)) is None:
            return command
        count, rest = divmod(_seconds(length), unit)
        if rest:
            return c.NotUnderstood(words=length["text"])
        return replace(command, value=int(count), words=length["text"])

    def _place_of(self, command: c.SetSlot, field: Field) -> tuple[int, int] | None:
        """Where its number stands in the text, if that is in one place only."""
        try:
            number = self.values.read(command.value, replace(field, kind="number", options=()))
        except CheckFailedError:
            return None
        found = [each for each in self.values.find(self.text, "number") if each["value"] == number]
        return (found[0]["start"], found[0]["end"]) if len(found) == 1 else None

    def _unit_of(self, field: Field) -> float | None:
        """In seconds, if its name or else its description speaks of exactly one."""
        for about in (readable(field.name), f"{field.title} {field.description}"):
            found = (self.values.find(f"1 {word}", "duration") for word in _WORD.findall(about))
            if units := {_seconds(each) for lengths in found for each in lengths}:
                return units.pop() if len(units) == 1 else None
        return None

    def _after_its_start(self, command: c.SetSlot, field: Field, task: Task) -> Command:
        """Picked up on 15 March, a car that returns on "the 20th" does so in March, probably."""
        earlier = [each for each in task.fields[: task.fields.index(field)] if each.kind == "date"]
        start = as_moment(earlier[-1].value) if earlier else None
        if not (start and _ENDS_A_PERIOD.search(readable(field.name))):
            return command
        words = str(command.value)
        plain, counted = self._day(words, None), self._day(words, start.date())
        if not (plain and counted) or plain == counted:
            return command
        if plain >= start.date() and not expression("<afterwards>").search(words):
            return command
        return replace(command, value=counted.isoformat(), confidence=_ASKED_BACK)

    def _day(self, words: str, today: date | None) -> date | None:
        found = self.values.find(words, "time", today=today)
        moment = as_moment(found[0]["value"]) if len(found) == 1 else None
        return moment and moment.date()


def _seconds(length: JsonObject) -> float:
    return float(length["additional_info"]["normalized"]["value"])
