"""Turns a case into one input of the network, with its labels, differently each time."""

import re
from dataclasses import dataclass, field, replace
from random import Random

import numpy as np

from sportello.core.situation import Field, Option, Question, Task
from sportello.nlu.reader import layout
from sportello.nlu.reader.layout import ACTS, Input, Layout, Message
from sportello.nlu.reader.shortlist import shortlist, texts_of
from training.prompts import PROMPTS
from training.records import OFFER, READ_BACK, Case, Job, Part, Slot

_OTHER_KINDS = {
    "person": ["person", "text"],
    "money": ["money", "number", "number", "text"],
    "free": ["text"],
    **{kind: [kind] * 5 + ["text"] for kind in ("date", "time", "number")},
    **{kind: [kind, "text"] for kind in ("email", "phone")},
}
"""Projects declare many a date or name as plain text."""
_PUNCTUATION = re.compile(r"[,.!?;](?!\w)|['’]|[，。！？、]")


@dataclass(eq=False)
class Lesson:
    input: Input
    acts: list[float | None]
    outcomes: list[list[int]] = field(default_factory=list)
    """For each field, the outcomes that count as right. None is given where it is not known."""
    priors: list[float] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)
    """The right choices, where 0 is to start no task."""
    split: int | None = None
    is_tie: bool = False
    asks_consent: bool = False
    """It answers a read-back or an offer, and not a yes-or-no slot."""


class Teacher:
    def __init__(self, laying: Layout, vector, jobs: list[Job], chance: Random):
        self._layout = laying
        self._jobs = jobs
        self._chance = chance
        self._vector = vector

    def values(self, case: Case) -> Lesson:
        """The open task's slots or, for a first message, those of the task that it starts."""
        chance = self._chance
        parts = self._vary(case)
        if chance.random() < 0.45:
            case, parts = self._without_currency(case, parts)
        message = self._message(case, parts)
        given = {part.slot.removeprefix("change:") for part in parts if part.slot}
        spare = [name for name in case.job.slots if name not in given and name != case.asked]
        kept = chance.sample(spare, min(len(spare), chance.choice([0, 1, 1, 2, 2, 3, 4, 5])))
        if not case.is_written and given and chance.random() < 0.25:
            # People give details that a task has no slot for, and those must go nowhere.
            given.remove(chance.choice(sorted(given)))
        slots = [s for s in case.job.slots.values() if s.name in {*given, *kept, case.asked}]
        if chance.random() < 0.3:
            chance.shuffle(slots)
        fields = {slot.name: self._field(slot, case, parts) for slot in slots}
        question = self._question(case, fields.get(case.asked))
        if question and layout.is_yes_or_no(question):
            fields.pop(case.asked, None)
        task = self._task(case.job) if case.job.name else None
        laid = self._layout.input(message, task, question, list(fields.values()))
        outcomes = [
            [] if name in case.unlabelled else _outcomes(name, each, parts, message)
            for name, each in fields.items()
        ]
        split, asks_consent = _split(case, parts, message), case.asked in (READ_BACK, OFFER)
        return Lesson(laid, _acts(case), outcomes, split=split, asks_consent=asks_consent)

    def choice(self, case: Case) -> Lesson:
        """Which task the message starts, if any."""
        chance = self._chance
        if case.asked is None and case.starts and case.second is None and chance.random() < 0.25:
            case = self._interrupting(case)
        parts = self._vary(case)
        message = self._message(case, parts)
        jobs = self._startable(case)
        has_examples = chance.random() < 0.25
        tasks = {}
        for job in jobs:
            examples = [each for each in job.examples[:6] if has_examples and each != case.text]
            task = replace(self._task(job), examples=tuple(examples))
            tasks.setdefault(task.name, (task, job))
        listed = shortlist(
            self._vector(case.text),
            [task for task, _ in tasks.values()],
            lambda task: np.array([self._vector(text) for text in texts_of(task)]),
        )
        chance.shuffle(listed)
        slot = case.job.slots.get(case.asked)
        question = self._question(case, slot and self._field(slot, case, parts))
        is_slot = question and not layout.is_yes_or_no(question)
        laid = self._layout.input(
            message,
            self._task(case.job) if case.asked else None,
            question,
            [replace(question.field, options=())] if is_slot else [],
            [each.task for each in listed],
        )
        right = [n + 1 for n, each in enumerate(listed) if tasks[each.task.name][1] in case.starts]
        acts = _acts(case)
        if case.starts and not right:
            acts[ACTS.index("question")] = None
        priors = [each.prior for each in listed]
        split = _split(case, parts, message)
        return Lesson(laid, acts, [], priors, right or [0], split, case.is_ambiguous)

    def _without_currency(self, case: Case, parts: list[Part]) -> tuple[Case, list[Part]]:
        """A slot of text whose description asks for the figure alone."""
        for number, part in enumerate(parts):
            slot = case.job.slots.get(part.slot)
            cut = re.split(r"(\d(?:[\d.,]*\d)?)", part.text)
            if slot and slot.kind == "money" and len(cut) == 3 and case.job.language == "en":
                about = self._chance.choice(PROMPTS["en"]["figure"])
                wordings = [(name, about.format(text)) for name, text in slot.wordings]
                slots = case.job.slots | {slot.name: replace(slot, kind="text", wordings=wordings)}
                figure = [Part(cut[0]), Part(cut[1], slot.name), Part(cut[2])]
                parts = [*parts[:number], *figure, *parts[number + 1 :]]
                return replace(case, job=replace(case.job, slots=slots)), parts
        return case, parts

    def _interrupting(self, case: Case) -> Case:
        """The same request, made while another task is open."""
        near = case.job.bot if case.is_written else []
        hosts = [job for job in near if job is not case.job and job.slots] or [
            job for job in self._strangers(case.job, 10) if job.slots
        ]
        if not hosts or len(case.starts) > 1:
            return case
        host = self._chance.choice(hosts)
        parts = [Part(part.text) for part in case.parts]
        return replace(
            case, job=host, asked=self._chance.choice([*host.slots, READ_BACK]), parts=parts
        )

    def _strangers(self, job: Job, count: int) -> list[Job]:
        """Tasks of other bots. Written ones may be twins, so they are never set against others."""
        drawn = self._chance.sample(self._jobs, count)
        return [each for each in drawn if each.topic != job.topic]

    def _startable(self, case: Case) -> list[Job]:
        wanted = case.starts[0] if case.starts else case.job
        jobs = list(wanted.bot)
        if not case.is_written:
            jobs += self._strangers(wanted, 8)
        if len(case.starts) == 1 and self._chance.random() < 0.1:
            jobs = [
                job
                for job in jobs
                if job is not wanted and (not job.topic or job.topic != wanted.topic)
            ]
        return [job for job in jobs if not (case.asked and job is case.job)]

    def _task(self, job: Job) -> Task:
        name, description = self._chance.choice(job.wordings)
        if job.language == "en" and self._chance.random() < 0.12:
            description = ""
        elif description and self._chance.random() < 0.15:
            frame = self._chance.choice(PROMPTS[job.language]["flow"])
            description = frame.format(description[0].lower() + description[1:])
        fields = tuple(Field(s.name, description=s.wordings[0][1]) for s in job.slots.values())
        return Task(name, description=description, fields=fields)

    def _field(self, slot: Slot, case: Case, parts: list[Part]) -> Field:
        chance = self._chance
        name, description = chance.choice(slot.wordings)
        if chance.random() < 0.18 and "currency" not in description:
            description = ""
        elif slot.kind == "person" and slot.name != "name" and chance.random() < 0.15:
            description = chance.choice(PROMPTS[case.job.language]["person"])
        if case.job.name and chance.random() < 0.15:
            name = f"{chance.choice([case.job.name, case.job.topic or case.job.name])}_{name}"
        kind = chance.choice(_OTHER_KINDS.get(slot.kind, [slot.kind]))
        own = next((part for part in parts if part.slot == slot.name), None)
        labels = list(case.options) if slot.name == case.asked else []
        if kind == "choice" and not labels:
            # A written reply may choose by place, so its options keep their order.
            is_fixed = case.is_written and own and own.text.lower() not in str(own.option).lower()
            labels = (
                slot.values[:] if is_fixed else chance.sample(slot.values, len(slot.values))[:5]
            )
            if own and own.option and labels and own.option not in labels:
                labels[chance.randrange(len(labels))] = own.option
            if own and own.option and own.text.lower() == own.option.lower():
                luck = chance.random()
                if luck < 0.1:
                    kind, labels = "text", []
                elif luck < 0.3 and slot.name == case.asked and len(labels) > 2:
                    labels.remove(own.option)  # Its words are passed on, to be refused.
        options = tuple(Option(label, label) for label in labels)
        return Field(name, kind, description, value=self._value(slot, case), options=options)

    def _value(self, slot: Slot, case: Case) -> str | bool | None:
        order = list(case.job.slots)
        if case.asked in (None, slot.name):
            return None
        if slot.kind == "bool":
            return self._chance.choice([None, None, True, False])
        if slot.name in case.known:
            return case.known[slot.name]
        is_due = case.asked not in order or order.index(slot.name) < order.index(case.asked)
        if case.asked == READ_BACK or self._chance.random() < (0.8 if is_due else 0.15):
            return self._chance.choice(slot.values or ["true"])
        return None

    def _question(self, case: Case, asked: Field | None) -> Question | None:
        chance, prompts = self._chance, PROMPTS[case.job.language]
        if case.asked in (READ_BACK, OFFER):
            about = chance.choice(case.job.wordings)[1].rstrip(".。")
            text = case.question or chance.choice(prompts[case.asked])
            text = text.replace("{task}", about[:1].lower() + about[1:])
            return Question("read_back", Field(READ_BACK, "bool"), text)
        if asked is None:
            return None
        spoken = [case.question] if case.question else case.job.slots[case.asked].questions
        if spoken and (chance.random() < 0.6 or not asked.description):
            return Question("slot", asked, chance.choice(spoken))
        return Question("slot", asked, f"{asked.description}?" if asked.description else "")

    def _message(self, case: Case, parts: list[Part]) -> Message:
        return self._layout.message("".join(part.text for part in parts), case.job.language)

    def _vary(self, case: Case) -> list[Part]:
        chance, parts = self._chance, list(case.parts)
        for number, part in enumerate(parts):
            slot = case.job.slots.get(part.slot)
            can_swap = case.is_written and slot and slot.values and not part.option
            if can_swap and chance.random() < (0.35 if slot.kind in ("text", "person") else 0.2):
                parts[number] = part._replace(text=chance.choice(slot.values))
        luck = chance.random()
        if luck < 0.25:
            parts = [part._replace(text=part.text.lower()) for part in parts]
        elif luck < 0.5 and case.is_written:
            parts[0] = parts[0]._replace(text=parts[0].text[:1].upper() + parts[0].text[1:])
            if parts[-1].text[-1:].isalnum() or not parts[-1].text:
                parts.append(Part("。" if case.job.language == "zh" else "."))
        if chance.random() < (0.6 if luck < 0.25 else 0.1):
            parts = [p if p.slot else p._replace(text=_PUNCTUATION.sub("", p.text)) for p in parts]
        if chance.random() < 0.12:
            number = chance.randrange(len(parts))
            if not parts[number].slot or parts[number].option:
                parts[number] = parts[number]._replace(text=_mistype(parts[number].text, chance))
        return parts if any(part.text.strip() for part in parts) else list(case.parts)


def _mistype(text: str, chance: Random) -> str:
    places = [found.start() + 2 for found in re.finditer(r"(?=[a-z]{4})", text)]
    if not places:
        return text
    at = chance.choice(places)
    slip = chance.choice([text[at + 1], text[at + 1] + text[at], text[at] * 2 + text[at + 1]])
    return text[:at] + slip + text[at + 2 :]


def _acts(case: Case) -> list[float | None]:
    acts, unlabelled = set(case.acts), set(case.unlabelled)
    asked = case.job.slots.get(case.asked)
    if asked and asked.kind == "bool":
        answers = {part.option for part in case.parts if part.slot == asked.name}
        if answers:
            unlabelled -= {"yes", "no"}
            acts.add("yes" if "true" in answers else "no")
    return [1.0 if act in acts else None if act in unlabelled else 0.0 for act in ACTS]


def _outcomes(name: str, slot: Field, parts: list[Part], message: Message) -> list[int]:
    labels = [option.label for option in slot.options]
    right, start, is_given = [], 0, False
    for part in parts:
        if part.slot == f"change:{name}":
            return [layout.CHANGE]
        if part.slot == name:
            is_given = True
            if slot.kind == "bool":
                right.append(layout.TRUE if part.option == "true" else layout.FALSE)
            elif part.option in labels:
                right.append(layout.FIRST_OPTION + labels.index(part.option))
            elif (span := _span(message, start, start + len(part.text))) is not None:
                right.append(layout.FIRST_OPTION + len(labels) + span)
        start += len(part.text)
    return right if is_given else [layout.NOTHING]


def _span(message: Message, start: int, end: int) -> int | None:
    inside = [n for n, (a, b) in enumerate(message.offsets) if a < b and a < end and start < b]
    if not inside or start == end:
        return None
    found = ((message.spans[0] == inside[0]) & (message.spans[1] == inside[-1])).nonzero()[0]
    return int(found[0]) if len(found) else None


def _split(case: Case, parts: list[Part], message: Message) -> int | None:
    if case.second is None:
        return None
    start = sum(len(part.text) for part in parts[: case.second])
    return next((n for n, (_, end) in enumerate(message.offsets) if end > start), None)
