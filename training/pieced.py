"""Strings written pieces together into messages that give several values.

With a few pieces for each slot and long lists of values, a value is learnt from the words around
it. Only English has corpora for this, and they have few tasks with two slots of one kind.
"""

from random import Random

from training.prompts import PROMPTS
from training.records import READ_BACK, Case, Job, Part, Slot
from training.written import Written


class Piecer:
    """Each public method draws one case."""

    def __init__(self, written: Written, jobs: list[Job], chance: Random):
        self._chance = chance
        self._phrases = written.phrases
        self._jobs = [job for job in jobs if job.openers and _pieced(job)]
        is_chinese = written.language == "zh"
        self._space = "" if is_chinese else " "
        joiners = PROMPTS[written.language]["and"][1:3]
        self._commas = ["，"] * 5 + [" ", "。"] if is_chinese else [", "] * 4 + [*joiners, ". "]
        self._quotes = ["《{}》"] if is_chinese else ['"{}"', "«{}»"]

    def opening(self) -> Case:
        chance, job = self._chance, self._chance.choice(self._jobs)
        pieces = [self._piece(each) for each in self._some(job, [1, 1, 2, 2, 3, 4])]
        opener = [Part(chance.choice(job.openers))]
        pieces.insert(chance.choice([0, 0, 0, 1, len(pieces)]), opener)
        return Case(job, None, self._joined(pieces), starts=(job,), is_written=True)

    def reply(self) -> Case:
        chance, job = self._chance, self._chance.choice(self._jobs)
        asked, *others = self._some(job, [1, 2, 2, 2, 3, 3])
        pieces = [self._piece(each) for each in others]
        if others and chance.random() < 0.3:
            pieces.insert(0, self._piece(asked, "{}"))
        elif not others or chance.random() < 0.9:
            pieces.insert(chance.choice([0, 0, chance.randint(0, len(others))]), self._piece(asked))
        unlabelled = frozenset({"yes", "no"})
        return Case(job, asked.name, self._joined(pieces), unlabelled=unlabelled, is_written=True)

    def correction(self) -> Case:
        chance, job = self._chance, self._chance.choice(self._jobs)
        slots = self._some(job, [1, 1, 1, 2, 2])
        known = {each.name: chance.choice(each.values) for each in slots}
        pieces = [self._piece(each, old=known[each.name]) for each in slots]
        if chance.random() < 0.25:
            instead = chance.choice(self._phrases["instead"]).format(known[slots[0].name])
            pieces.insert(chance.choice([0, 1]), [Part(instead)])
        if chance.random() < 0.12:
            pieces.append([Part(chance.choice(self._phrases["mended"]))])
        lead = chance.choice(self._phrases["mend"]) + self._space
        parts = [Part(lead)] * (chance.random() < 0.85) + self._joined(pieces)
        unlabelled = frozenset({"no", "change"})
        return Case(job, READ_BACK, parts, unlabelled=unlabelled, known=known, is_written=True)

    def consent(self) -> Case:
        """A yes in its many forms: a read-back gets more of them than anything else."""
        chance, job = self._chance, self._chance.choice(self._jobs)
        acts = chance.choice(["yes", "yes", "yes", "yes question", "yes smalltalk", "no"])
        pieces = [[Part(chance.choice(self._phrases[acts]))]]
        if acts == "yes" and chance.random() < 0.4:
            more = chance.choice(["yes", "yes", "question"])
            pieces.append([Part(chance.choice(self._phrases[more]))])
            acts = f"yes {more}"
        parts = self._joined(pieces, tight=0)
        return Case(job, READ_BACK, parts, frozenset(acts.split()), is_written=True)

    def _some(self, job: Job, counts: list[int]) -> list[Slot]:
        slots = _pieced(job)
        return self._chance.sample(slots, min(len(slots), self._chance.choice(counts)))

    def _piece(self, slot: Slot, piece: str = "", old: str = "") -> list[Part]:
        chance = self._chance
        piece = piece or chance.choice(slot.pieces)
        if slot.kind == "text" and chance.random() < 0.06:
            piece = piece.replace("{}", chance.choice(self._quotes))
        before, _, after = piece.partition("{}")
        value = chance.choice([each for each in slot.values if each != old])
        option = value if slot.kind == "choice" else None
        return [
            Part(before),
            Part(value.lower() if option else value, slot.name, option),
            Part(after),
        ]

    def _joined(self, pieces: list[list[Part]], tight: float = 0.4) -> list[Part]:
        parts = list(pieces[0])
        for piece in pieces[1:]:
            # Two values side by side could not be told apart.
            is_tight = self._chance.random() < tight and (parts[-1].text or piece[0].text)
            parts += [Part(self._space if is_tight else self._chance.choice(self._commas)), *piece]
        return [part for part in parts if part.text]


def _pieced(job: Job) -> list[Slot]:
    return [slot for slot in job.slots.values() if slot.pieces and len(slot.values) > 1]
