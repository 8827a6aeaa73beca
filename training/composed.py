"""Makes new cases from the written ones: phrases put into any task, lists, requests joined."""

import re
from collections.abc import Callable
from dataclasses import replace
from random import Random
from string import ascii_lowercase

from sportello.nlu.reader.layout import ACTS, in_words
from training.pieced import Piecer
from training.prompts import PROMPTS
from training.records import OFFER, READ_BACK, Case, Job, Part, Slot
from training.written import Written

_CANCELLING = re.compile(
    r"cancel|stop|delet|remov|clos|annull|disd|chiud|elimin|取消|退|注销|删除|停"
)
_LISTED = ("date", "time", "person", "text", "money")


class Composer:
    """Each public method draws one case, or None if the draw does not fit."""

    def __init__(self, written: Written, strangers: list[Job], chance: Random):
        """`strangers` are English tasks from the corpora."""
        self._chance = chance
        self._language = written.language
        self._prompts = PROMPTS[written.language]
        self._phrases = written.phrases
        self._comma = "，" if written.language == "zh" else ", "
        self._jobs = [job for job in dict.fromkeys(c.job for c in written.cases) if job.slots]
        self._strangers = [job for job in strangers if job.slots and written.language == "en"]
        self._piecer = Piecer(written, self._jobs, chance)
        self._cases = written.cases
        self._contrasts = [case for case in written.contrasts if len(case.starts) < 2]
        self._single = [case for case in written.cases if len(case.starts) < 2]
        self._replies = [case for case in self._single if case.asked]
        self._openings = [case for case in self._single if not case.asked and case.starts]
        self._unrelated = [case for case in self._single if not case.asked and not case.starts]
        self._stories = [
            part.text
            for case in self._replies
            for part in case.parts
            if part.slot in case.job.slots and case.job.slots[part.slot].kind == "free"
        ]
        self._acts = [
            (label.split(), text)
            for label, texts in written.phrases.items()
            for text in texts
            if set(label.split()) <= set(ACTS)
        ]

    def draw(self, name: str) -> Case:
        maker = self._piecer if name.startswith("pieced_") else self
        make: Callable[[], Case | None] = getattr(maker, name.removeprefix("pieced_"))
        while (case := make()) is None:
            pass
        return self._with_chatter(self._with_other_values(case))

    def _with_other_values(self, case: Case) -> Case:
        """Any name, day or hour will do for a slot of that kind."""

        def swapped(part: Part) -> Part:
            slot = case.job.slots.get(part.slot)
            values = slot and not part.option and self._phrases[f"value:{slot.kind}"]
            is_swapped = values and self._chance.random() < 0.3
            return part._replace(text=self._chance.choice(values)) if is_swapped else part

        return replace(case, parts=[swapped(part) for part in case.parts])

    def _with_chatter(self, case: Case) -> Case:
        """Words before or after, which change nothing."""
        slots, chance = case.job.slots, self._chance
        is_free = case.asked in slots and slots[case.asked].kind == "free"
        is_plain = case.starts or any(part.slot for part in case.parts)
        if is_free or not is_plain or case.second is not None or chance.random() > 0.15:
            return case
        stop, parts = "。" if self._language == "zh" else ". ", case.parts
        for _ in range(chance.choice([1, 1, 1, 2, 4] if case.starts else [1])):
            joint = chance.choice([stop, self._comma])
            if chance.random() < 0.65:
                parts = [Part(chance.choice(self._phrases["before"]) + joint), *parts]
            else:
                parts = [*parts, Part(joint + chance.choice(self._phrases["after"]))]
        return replace(case, parts=parts, unlabelled=case.unlabelled | {"smalltalk"})

    def ambiguous(self):
        """Written so, or the one word that the names of a few tasks share."""
        chance = self._chance
        case = chance.choice(self._cases)
        if chance.random() < 0.97 or self._language != "en":
            return case if case.is_ambiguous else None
        word = chance.choice(case.job.name.split("_"))
        tied = tuple(job for job in case.job.bot if word in job.name.split("_"))
        if len(tied) < 2 or len(word) < 3:
            return None
        return Case(case.job, None, [Part(word)], starts=tied, is_written=True, is_ambiguous=True)

    def exclusion(self):
        """All the options but one are ruled out, or too few of them are."""
        chance = self._chance
        job, slot = self._slot()
        if chance.random() < 0.25:
            names = [in_words(each.name) for each in job.bot]
            slot = Slot("which", "choice", [("choice", "")], self._prompts["which"], names)
            job = Job("", [("", "")], self._language, {"which": slot})
        if slot.kind != "choice" or len(slot.values) < 2:
            return None
        labels = chance.sample(slot.values, min(len(slot.values), chance.choice([2, 2, 3, 3, 4])))
        if self._phrases["reject:all"] and chance.random() < 0.15:
            parts, acts = [Part(chance.choice(self._phrases["reject:all"]))], frozenset({"unsure"})
            return Case(job, slot.name, parts, acts, options=tuple(labels), is_written=True)
        out = chance.sample(labels, 1 if len(labels) == 2 else chance.choice([1, 2, 2]))
        names = [chance.choice([each, each.lower()]) for each in out]
        if len(labels) == 2 and chance.random() < 0.3:
            names = [chance.choice(self._phrases[f"place:{labels.index(out[0]) + 1}"])]
        text = chance.choice(self._phrases[f"exclude:{len(out)}"]).format(*names)
        left = [each for each in labels if each not in out]
        if " " in out[0] and not any(out[0].split()[0] in each for each in left):
            text = text.replace(names[0], chance.choice([names[0], out[0].split()[0].lower()]))
        case = Case(job, slot.name, [Part(text)], options=tuple(labels), is_written=True)
        if len(left) > 1:
            return replace(case, acts=frozenset({"unsure"}))
        return replace(case, parts=[Part(text, slot.name, left[0])])

    def reply(self):
        return self._chance.choice(self._replies)

    def contrast(self):
        case = self._chance.choice(self._contrasts)
        return case if case.asked or case.starts else None

    def near_miss(self):
        """A first message that is about a task, and may or may not ask for it."""
        case = self._chance.choice(self._contrasts)
        return None if case.asked else case

    def opening(self):
        return self._chance.choice(self._openings)

    def named(self):
        """A request in the words of the task's own name or description, as many are."""
        chance, job = self._chance, self.opening().job
        name, description = job.wordings[0]
        is_named = self._language == "en" and chance.random() < 0.6
        words = in_words(name) if is_named else description.rstrip(".。").lower()
        if len(words) > 45 or re.search("flow|user|customer|flusso|流程", words):
            return None
        if is_named and chance.random() < 0.6:
            words = words.replace(" ", chance.choice([" my ", " a ", " the "]), 1)
        text = chance.choice(self._phrases["request"]).format(words)
        return Case(job, None, [Part(text)], starts=(job,), is_written=True)

    def detailed(self):
        case = self.opening()
        return case if len(case.parts) > 1 else None

    def turning(self):
        """A request that follows a word to the open task: "never mind, ...", "yes, and ..."."""
        chance = self._chance
        case = chance.choice([self.opening, self.named])()
        hosts = case and [job for job in case.job.bot if job is not case.job and job.slots]
        if not hosts:
            return None
        host, act = chance.choice(hosts), chance.choice(["cancel", "cancel", "yes", "no", "wait"])
        asked = READ_BACK if act in ("yes", "no") else chance.choice(list(host.slots))
        first = min(chance.sample(self._phrases[act], 2), key=len)
        parts = [Part(first + chance.choice([self._comma, ". "]) + case.text)]
        labels = (frozenset({act} - {"wait"}), frozenset({"wait", "question"}))
        return Case(host, asked, parts, *labels, starts=case.starts, is_written=True)

    def story(self):
        """Free text of a sentence or several, which is kept whole."""
        chance = self._chance
        job = chance.choice(self._jobs)
        slot = next((each for each in job.slots.values() if each.kind == "free"), None)
        if slot is None:
            return None
        own = chance.choice([slot.values, self._stories])
        told = [chance.choice(own), *chance.sample(self._stories, chance.choice([0, 0, 1, 2]))]
        text = chance.choice([self._comma, "。" if self._language == "zh" else ". "]).join(told)
        return Case(job, slot.name, [Part(text, slot.name)], is_written=True)

    def note(self):
        """Free text of a few words, in any task."""
        chance, job = self._chance, self._chance.choice(self._jobs)
        name = chance.choice(["note", "notes", "comment", "remarks", "instructions"])
        about = [(name, chance.choice(self._phrases["note:title"]))]
        slot = Slot(name, "free", about, self._phrases["note:question"], self._phrases["note"])
        text = self._comma.join(chance.sample(slot.values, chance.choice([1, 1, 1, 2])))
        job = replace(job, slots=job.slots | {name: slot})
        return Case(job, name, [Part(text, name)], is_written=True)

    def marked(self):
        """At a read-back, an "ok" that only leads up to something else is no yes."""
        chance, job = self._chance, self._job()
        said = chance.choice([*self._stories, *self._phrases["note"]])
        lead = chance.choice(["", "its ", "it's ", "it's about ", "the thing is "])
        parts = [Part(f"{chance.choice(self._phrases['marker'])} {lead}{said}")]
        unlabelled = frozenset({*job.slots, "change", "unsure", "question"})
        return Case(job, READ_BACK, parts, unlabelled=unlabelled, is_written=True)

    def noise(self):
        """Letters or characters at random, which ask for nothing and answer no choice."""
        chance, case = self._chance, self.reply()
        own = re.findall(r"[^\W\d]", "".join(self.reply().text for _ in range(3)))
        letters = chance.choice([own or ascii_lowercase, ascii_lowercase, "asdfghjklqwrtzxcvbnm"])
        sizes = [chance.randint(2, 7) for _ in range(chance.randint(1, 3))]
        text = " ".join("".join(chance.choices(letters, k=size)) for size in sizes)
        slot = case.job.slots.get(case.asked)
        may_be_answer = slot and slot.kind in ("free", "text", "person")
        asked = None if may_be_answer or chance.random() < 0.5 else case.asked
        return Case(case.job, asked, [Part(text)], is_written=True)

    def switch(self):
        case = self.reply()
        return case if case.starts else None

    def unrelated(self):
        return self._chance.choice(self._unrelated)

    def aside(self):
        """A request, or something unrelated, where a short value was asked for."""
        case = self.unrelated() if self._chance.random() < 0.4 else self.opening()
        host = self._chance.choice(case.job.bot)
        asked = self._chance.choice([*host.slots, READ_BACK])
        is_free = asked in host.slots and host.slots[asked].kind == "free"
        if len(case.parts) > 1 or is_free or (host is case.job and asked == READ_BACK):
            return None
        return replace(case, job=host, asked=asked, starts=() if host is case.job else case.starts)

    def act(self):
        chance, job = self._chance, self._job()
        acts, text = chance.choice(self._acts)
        asked, question, unlabelled = chance.choice([*job.slots, READ_BACK]), "", set()
        if {"yes", "no"} & set(acts) and chance.random() < 0.9:
            bools = [name for name, slot in job.slots.items() if slot.kind == "bool"]
            asked = chance.choice([READ_BACK, READ_BACK, OFFER, *bools * (len(acts) == 1)])
            if asked == OFFER:
                question = chance.choice(self._prompts[chance.choice([OFFER, "retry", "resume"])])
        elif acts in (["retry"], ["resume"]):
            if chance.random() < 0.65:
                asked, question = OFFER, chance.choice(self._prompts[acts[0]])
                acts = [*acts, "yes"]
        elif set(acts) <= {"question", "smalltalk", "handover"} and chance.random() < 0.25:
            asked = None
        if asked == READ_BACK and "cancel" in acts:
            if _CANCELLING.search(" ".join(job.wordings[0]).lower()):
                return None
            unlabelled.add("no")
        if "explain" in acts:
            unlabelled.add("question")
        labels = (frozenset(acts), frozenset(unlabelled))
        return Case(job, asked, [Part(text)], *labels, question=question, is_written=True)

    def agreement(self):
        """A yes that repeats the request, as "yes, cancel my order" does."""
        case = self.opening()
        if len(case.parts) > 1 or case.acts or len(case.text) > 40 or "?" in case.text:
            return None
        cancels = _CANCELLING.search(case.job.name) and _CANCELLING.search(case.text)
        if not cancels and case.job.name.split("_")[0] not in case.text.split():
            return None
        yes = min(self._chance.sample(self._phrases["yes"], 4), key=len)
        parts = [Part(yes + self._comma), *case.parts]
        return replace(case, asked=READ_BACK, parts=parts, acts=frozenset({"yes"}), starts=())

    def answer(self):
        job, slot = self._slot()
        case = self._filled("answer", job, slot, slot.name)
        luck, others = self._chance.random(), self._others(job, slot)
        if case and luck < 0.25 and others:
            other = self._chance.choice(others)
            label = f"answer:{other.kind}"
            if other.kind in ("date", "time", "money", "email", "phone") and self._phrases[label]:
                is_alone = sum(each.kind == other.kind for each in job.slots.values()) == 1
                more = self._fill(self._chance.choice(self._phrases[label]), other)[0]
                case.parts += [Part(self._comma), *more] * is_alone
        elif case and luck < 0.33 and slot.kind != "free":
            case.parts.append(Part(self._comma + self._chance.choice(self._phrases["question"])))
            case.acts = frozenset({"question"})
        return case

    def bare(self):
        job, slot = self._slot()
        return Case(job, slot.name, self._fill("{new}", slot)[0], is_written=True)

    def correction(self):
        job, slot = self._slot()
        others = [each.name for each in self._others(job, slot) if each.kind != slot.kind]
        case = self._filled("correct", job, slot, self._chance.choice([READ_BACK] * 2 + others))
        if case is None or slot.kind == "free":
            return None
        is_named = any(words in case.text for words in self._names(slot))
        twins = [each for each in self._others(job, slot) if each.kind == slot.kind]
        if twins and not is_named and case.known[slot.name] not in case.text:
            return None
        case.unlabelled = frozenset({"no", "change", "yes"})
        if case.asked == READ_BACK:
            case.unlabelled -= {"yes"}
        return case

    def mention(self):
        """A value that is asked about, or ruled out."""
        job, slot = self._slot()
        act = self._chance.choice(["question", "question", "unsure"])
        asked = self._chance.choice([slot.name, READ_BACK, self._chance.choice(list(job.slots))])
        case = self._filled(act, job, slot, slot.name if act == "unsure" else asked)
        if case is None or slot.kind == "free" or (act, slot.kind) == ("unsure", "choice"):
            return None
        return replace(case, acts=frozenset({act}), known={})

    def change(self):
        job, slot = self._slot()
        is_alone = sum(each.kind == slot.kind for each in job.slots.values()) == 1
        by_value = is_alone and slot.kind not in ("free", "choice") and self._chance.random() < 0.3
        template = self._chance.choice(self._phrases["change:value" if by_value else "change:slot"])
        parts, old = self._fill(template, slot)
        asked = self._chance.choice([READ_BACK, *(each.name for each in self._others(job, slot))])
        parts.append(Part("", f"change:{slot.name}"))
        labels = (frozenset({"change"}), frozenset({"no"}))
        return Case(job, asked, parts, *labels, known={slot.name: old}, is_written=True)

    def pick(self):
        """One of the buttons, by its place or by a part of its label."""
        chance = self._chance
        job, slot = self._slot()
        if slot.kind not in (*_LISTED, "choice"):
            return None
        rows = [
            [value]
            for value in chance.sample(slot.values, min(len(slot.values), chance.randint(2, 5)))
        ]
        others = [each for each in self._others(job, slot) if each.kind in (*_LISTED, "choice")]
        others = [
            each for each in others if len(each.values) >= len(rows) and each.kind != slot.kind
        ]
        columns = [slot, *chance.sample(others, min(len(others), chance.choice([0, 0, 1, 2])))]
        for other in columns[1:]:
            for row, value in zip(rows, chance.sample(other.values, len(rows)), strict=True):
                row.append(value)
        labels, place = [self._comma.join(row) for row in rows], chance.randrange(len(rows))
        if chance.random() < 0.6:
            is_last = place == len(rows) - 1 and chance.random() < 0.5
            text = chance.choice(self._phrases[f"pick:{-1 if is_last else place + 1}"])
            if text.isdigit() and any(text in label for label in labels):
                return None
            parts = [Part(text, slot.name, labels[place])]
        else:
            words = chance.choice(rows[place])
            if chance.random() < 0.6:
                words = chance.choice([word for word in words.split() if len(word) > 2] or [words])
            template = chance.choice(["{new}", chance.choice(self._phrases["answer:choice"])])
            if sum(words.lower() in label.lower() for label in labels) > 1 or "{o" in template:
                return None
            before, _, after = template.partition("{new}")
            parts = [Part(before), Part(words, slot.name, labels[place]), Part(after)]
        question = chance.choice(self._prompts["list"]) if len(columns) > 1 else ""
        unlabelled = frozenset(each.name for each in columns[1:])
        case = Case(
            job, slot.name, parts, unlabelled=unlabelled, question=question, is_written=True
        )
        return replace(case, options=tuple(labels))

    def which(self):
        """The reply to "which of these did you mean?"."""
        case = self.opening()
        others = [job for job in case.job.bot if job is not case.job]
        if not others:
            return None
        jobs = [case.job, *self._chance.sample(others, min(len(others), 2))]
        self._chance.shuffle(jobs)
        is_named = self._language == "en" and self._chance.random() < 0.6
        labels = tuple(in_words(j.name) if is_named else j.wordings[0][1] for j in jobs)
        slot = Slot("which", "choice", [("choice", "")], self._prompts["which"])
        host = Job("", [("", "")], self._language, {"which": slot})
        parts = [Part(case.text, "which", labels[jobs.index(case.job)])]
        return Case(host, "which", parts, unlabelled=frozenset({"question"}), options=labels)

    def two_requests(self):
        chance = self._chance
        if chance.random() < 0.3:
            return chance.choice([case for case in self._cases if "several" in case.acts])
        first = self.opening()
        if chance.random() < 0.7:
            near = [c for c in self._openings if c.job.bot is first.job.bot]
            first, second = (min(chance.sample(near, 2), key=lambda c: len(c.text)) for _ in "12")
            more, starts = second.parts, (first.job, second.job)
            if second.job is first.job:
                return None
        else:
            marked = [n for n, part in enumerate(first.parts) if part.slot]
            if len(marked) < 2 or first.parts[-1].text.strip("?.？。"):
                return None
            stretch, starts = first.parts[marked[0] : marked[-1] + 1], first.starts
            slots = first.job.slots
            more = [
                Part(chance.choice(slots[p.slot].values or [p.text])) if p.slot in slots else p
                for p in stretch
            ]
        head = [Part(first.text.rstrip("?.!？。！") + chance.choice(self._prompts["and"]))]
        parts = head + [Part(part.text) for part in more]
        return replace(first, parts=parts, starts=starts, second=1, acts=frozenset({"several"}))

    def _job(self) -> Job:
        is_stranger = self._strangers and self._chance.random() < 0.25
        return self._chance.choice(self._strangers if is_stranger else self._jobs)

    def _slot(self) -> tuple[Job, Slot]:
        while True:
            job = self._job()
            slot = self._chance.choice(list(job.slots.values()))
            if slot.kind != "bool" and len(slot.values) > 1:
                return job, slot

    def _others(self, job: Job, slot: Slot) -> list[Slot]:
        return [s for s in job.slots.values() if s is not slot and s.values and s.kind != "free"]

    def _names(self, slot: Slot) -> list[str]:
        """What a person may call a slot. Its name is often English, whatever the bot speaks."""
        name, description = slot.wordings[0]
        if self._language == "en":
            return [in_words(name)]
        if self._language == "zh":
            return [description.split("的")[-1][-6:]]
        return [next((word for word in description.lower().split() if len(word) > 3), name)]

    def _filled(self, label: str, job: Job, slot: Slot, asked: str) -> Case | None:
        kind = slot.kind if slot.kind == "free" or self._chance.random() < 0.55 else "any"
        templates = self._phrases[f"{label}:{kind}"]
        if not templates:
            return None
        parts, old = self._fill(self._chance.choice(templates), slot)
        unlabelled = frozenset({"yes", "no"} if label == "answer" else ())
        return Case(
            job, asked, parts, unlabelled=unlabelled, known={slot.name: old}, is_written=True
        )

    def _fill(self, template: str, slot: Slot) -> tuple[list[Part], str]:
        values = self._phrases[f"value:{slot.kind}"] if self._chance.random() < 0.5 else []
        values = values or slot.values
        new, old = self._chance.sample(values, 2) if len(values) > 1 else values * 2
        holes = {
            "{new}": Part(new, slot.name, new if slot.kind == "choice" else None),
            "{old}": Part(old),
            "{other}": Part(old),
            "{slot}": Part(self._chance.choice(self._names(slot))),
        }
        return [holes.get(each, Part(each)) for each in re.split(r"(\{\w+\})", template)], old
