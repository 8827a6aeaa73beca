"""Asks the network about a message: what it does, which slots it fills, which tasks it starts."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sportello.core.situation import Field, Option, Question, Situation, Task
from sportello.nlu.reader.filling import (
    Fill,
    Filler,
    kind_of,
    mentions,
    named_option,
    overlap,
    own_words,
    with_likely_options,
    words_of,
)
from sportello.nlu.reader.layout import ACTS, MAX_CHARACTERS, Input, Layout, Message, is_yes_or_no
from sportello.nlu.reader.network import Network, sigmoid, softmax
from sportello.nlu.reader.shortlist import Candidate, weighed
from sportello.text.arrays import Floats

LIKELY = 0.5
_WORTH_ASKING = 0.25
"""From here on, an answer to the question is kept, to be asked back."""
_SURE = 0.8
_BY_PLACE = 0.95
"""The network is this sure of "the last one", which the sentence encoder cannot judge."""
_CLEAR_LEAD = 0.08
_SYNONYM = 0.82
_FAINT = 0.2
_WORTH_SPLITTING = 0.03
_SLOTS_A_PASS = 6
_MAX_OPTIONS_A_PASS = 16
_MAX_REQUESTS = 3
_MAX_VALUES = 16
_LITTLE = 3
_SPARE = {"date": "The day", "time": "The time", "money": "The amount"}
_SENTENCE_END = re.compile(r"(?<=\w{3}[.!?])\s+|(?<=[。！？])(?=.)")

Acts = dict[str, float]


@dataclass(frozen=True)
class Reply:
    """What a message says to one task."""

    acts: Acts
    fills: list[Fill]
    untouched: float
    """The probability that it changes no slot besides those of `fills`."""


@dataclass(frozen=True)
class Request:
    """A message, or a clause of it, with the tasks that it may ask for, likeliest first."""

    message: Message
    acts: Acts
    ranking: list[tuple[Task, float]]
    split: int
    """Where a second request begins, if there is one."""
    is_remote: bool = False
    """Only the network sees a likeness between the message and its likeliest task."""

    is_a_hint: bool = False

    @property
    def probability(self) -> float:
        """That it asks for any task at all."""
        return sum(share for _, share in self.ranking)


class Hearing:
    def __init__(
        self,
        network: Network,
        layout: Layout,
        shortlist: Callable[[str, Sequence[Task]], list[Candidate]],
        likeness: Callable[[str, Sequence[str]], Floats],
        situation: Situation,
    ) -> None:
        self._likeness = likeness
        self._network = network
        self._layout = layout
        self._shortlist = shortlist
        self._situation = situation

    def reply(self, message: Message, task: Task | None, question: Question | None) -> Reply:
        asked = question.field.name if question else None
        fields = [each for each in (task.fields if task else ()) if each.name != asked]
        first = [question.field] if question and not is_yes_or_no(question) else []
        filler, acts, fills = Filler(message, self._situation.language), Acts(), []
        for group in _groups([with_likely_options(f, message.text) for f in first + fields]):
            # Every pass is told what was asked, or a bare "3" would fill any number in it.
            shown = group if not first or group[0].name == asked else [_bare(first[0]), *group]
            laid = self._layout.input(message, task, question, shown)
            scores = self._network.score(laid)
            acts = acts or _acts(laid, scores)
            fills += [
                filler.fill(each, softmax(laid.field_scores(scores, number, np.concatenate)))
                for number, each in list(enumerate(shown))[len(shown) - len(group) :]
            ]
        kept = _settled([self._grounded(each, message, asked, acts) for each in fills], asked)
        kept = [each for each in kept if not _names_a_choice(each, kept, asked)]
        names = {each.field.name for each in kept}
        passed = [each for each in fills if each.field.name not in names]
        untouched = np.prod([e.untouched + e.probability * e.changes_nothing for e in passed])
        kept = [filler.anchored(filler.widened(each, kept)) for each in kept]
        return Reply(acts, filler.paired(kept, task.fields if task else ()), float(untouched))

    def _grounded(self, fill: Fill, message: Message, asked: str | None, acts: Acts) -> Fill:
        """An option that no word of the message names needs the sentence encoder's agreement."""
        options, text = fill.field.options, message.text[:MAX_CHARACTERS]
        chosen = next((n for n, each in enumerate(options) if each.value == fill.value), None)
        is_asked = fill.field.name == asked
        if chosen is None or fill.place or len(options) < 2 or fill.field.kind == "bool":
            return fill
        if _has_a_twin(options[chosen], fill.field, message):
            return replace(fill, probability=min(fill.probability, LIKELY if is_asked else _FAINT))
        is_one_word = len(words_of(text)) == 1 and max(acts["yes"], acts["no"]) < LIKELY
        if not LIKELY < fill.probability < (_BY_PLACE if is_asked and not is_one_word else 1.1):
            return fill
        named = options if is_asked else [options[chosen]]
        may_be_place = is_asked and any(
            e.dimension in ("ordinal", "number") for e in message.matches
        )
        if may_be_place or any(mentions(text, fill.field, each.label) for each in named):
            return fill
        own = own_words(fill.field)
        labels = [" ".join(w for w in e.label.split() if w.casefold() not in own) for e in options]
        likeness = self._likeness(text, labels if all(labels) else [e.label for e in options])
        lead = likeness[chosen] - np.delete(likeness, chosen).max()
        if not is_asked:
            is_plain = lead > _CLEAR_LEAD and fill.probability > _SURE
            return fill if is_plain else replace(fill, probability=_FAINT)
        if is_one_word and likeness[chosen] < _SYNONYM:  # "Weekly" does not mean "monthly".
            return replace(fill, value=text.strip(), place=(0, len(text)), is_clear=False)
        if is_one_word and lead > _CLEAR_LEAD:  # Two judges agree that "annually" is "yearly".
            return replace(fill, probability=max(fill.probability, float(likeness[chosen])))
        is_plain = lead > -_CLEAR_LEAD / 2 and fill.probability > _SURE
        return fill if is_plain else replace(fill, probability=LIKELY)

    def left_out(self, message: Message, task: Task, fills: list[Fill]) -> list[str]:
        """Details that the task has no slot for: those that a slot would take, if it had one."""
        filler = Filler(message, self._situation.language)
        unclaimed = filler.unclaimed(fills)
        kinds = dict.fromkeys(map(kind_of, unclaimed))
        spare = tuple(Field(kind, kind, _SPARE[kind]) for kind in kinds)  # type: ignore[arg-type]
        if not spare:
            return []
        roomier = replace(task, fields=(*spare, *(each.field for each in fills)))
        return [
            message.text[slice(*each.place)]
            for each in self.reply(message, roomier, None).fills
            if each.field in spare and each.place and each.probability > _SURE
            if any(overlap(each.place, match[:2]) for match in unclaimed)
        ]

    def requests(self, message: Message, room: int = _MAX_REQUESTS) -> list[Request]:
        """The message whole, or its clauses where each asks for something."""
        whole = self._request(message)
        if message.is_cut or len(message.matches) > _MAX_VALUES:
            return [whole]  # Something pasted, whose parts would each cost as much again.
        whole = self._by_last_sentence(whole) or whole
        if whole.acts["several"] < _WORTH_SPLITTING or not whole.split or room < 2:
            return [whole]
        texts = message.text[: whole.split], message.text[whole.split :]
        head, tail = (self._layout.message(text, self._situation.language) for text in texts)
        if not (head.ids and tail.ids):
            return [whole]
        first, (second, *rest) = self._request(head), self.requests(tail, room - 1)
        if first.probability < LIKELY:
            return [whole]
        task = first.ranking[0][0]
        is_other = second.probability > LIKELY and second.ranking[0][0].name != task.name
        if is_other and second.acts["several"] < LIKELY and self._is_mere_values(tail, task):
            is_other = False
        again = 0 if is_other else self._given_again(head, tail, task)
        is_plain = again > 1 or (is_other and min(e.ranking[0][1] for e in (first, second)) > _SURE)
        if whole.acts["several"] < LIKELY and not is_plain:
            return [whole]
        if again:
            second = replace(second, ranking=first.ranking)
        elif not is_other and second.probability > LIKELY:
            return [whole]
        return [first, second, *rest]

    def _by_last_sentence(self, whole: Request) -> Request | None:
        """What leads up to a request can hide it from the shortlist."""
        *before, last = _SENTENCE_END.split(whole.message.text[:MAX_CHARACTERS].strip())
        is_clear = whole.ranking and whole.ranking[0][1] > _SURE
        may_hide = max(whole.acts["cancel"], whole.probability) > LIKELY
        if is_clear or not (before and may_hide):
            return None
        message = self._layout.message(last, self._situation.language)
        alone = self._request(message) if message.ids else None
        if alone is None or alone.probability < _SURE or alone.is_remote:
            return None
        return replace(whole, ranking=alone.ranking, is_remote=False)

    def _is_mere_values(self, message: Message, task: Task) -> bool:
        """As the "20 to Ben" of "send 50 to Anna and 20 to Ben" is."""
        places = [each.place for each in self.reply(message, task, None).fills if each.place]
        return 2 * sum(end - start for start, end in places) > len(message.text.strip())

    def _given_again(self, head: Message, tail: Message, task: Task) -> int:
        """How many slots the second clause gives another value than the first."""
        before, after = (
            {each.field.name: each.value for each in self.reply(part, task, None).fills}
            for part in (head, tail)
        )
        return sum(before.get(name, value) != value for name, value in after.items())

    def _request(self, message: Message) -> Request:
        situation = self._situation
        task, question = situation.task, situation.question
        tasks = {each.name: each for each in (*situation.startable, *situation.set_aside)}
        tasks.pop(task.name if task else "", None)
        listed = self._shortlist(message.text, list(tasks.values())) if tasks else []
        if question and question.kind == "which":
            task = question = None
        if not listed and question:
            return Request(message, dict.fromkeys(ACTS, 0.0), [], 0)
        asked = [_bare(question.field)] if question and not is_yes_or_no(question) else []
        laid = self._layout.input(message, task, question, asked, [each.task for each in listed])
        scores = self._network.score(laid)
        shares = softmax(np.append(weighed(laid.task_scores(scores), listed, question is None), 0))
        ranking = [(e.task, float(share)) for e, share in zip(listed, shares, strict=False)]
        ranking.sort(key=lambda each: -each[1])
        split = message.offsets[int(np.argmax(laid.split_scores(scores)))][0]
        best = listed[int(np.argmax(shares[:-1]))] if listed else None
        is_a_hint = best is not None and best.is_only_hinted_at(words_of(message.text))
        is_remote = best is not None and best.is_remote
        return Request(message, _acts(laid, scores), ranking, split, is_remote, is_a_hint)


def _acts(laid: Input, scores: Floats) -> Acts:
    return dict(zip(ACTS, sigmoid(laid.act_scores(scores)).tolist(), strict=True))


def _bare(slot: Field) -> Field:
    return replace(slot, options=())


def _groups(fields: list[Field]) -> Iterator[list[Field]]:
    """As many slots at a time as the network saw in training. There is always one group."""
    group: list[Field] = []
    for each in fields:
        options = sum(len(other.options) for other in (*group, each))
        if group and (len(group) == _SLOTS_A_PASS or options > _MAX_OPTIONS_A_PASS):
            yield group
            group = []
        group.append(each)
    yield group


def _has_a_twin(chosen: Option, slot: Field, message: Message) -> bool:
    """ "By card" names the credit card and the debit card alike."""
    label = {each for each in words_of(chosen.label) if len(each) > _LITTLE or not each.isascii()}
    named = label.intersection(words_of(message.text))
    others = (words_of(each.label) for each in slot.options if each is not chosen)
    has_place = any(each.dimension in ("ordinal", "number") for each in message.matches)
    return set() < named < label and not has_place and any(map(named.issubset, others))


def _names_a_choice(fill: Fill, fills: list[Fill], asked: str | None) -> bool:
    """ "Dr Bianchi" is the doctor, who is chosen by no words of their own, and not the patient."""
    if fill.field.name == asked or fill.field.options or not isinstance(fill.value, str):
        return False
    picks = ((each, named_option(each.field, fill.value)) for each in fills if each is not fill)
    return any(option and option.value == each.value for each, option in picks)


def _settled(fills: list[Fill], asked: str | None) -> list[Fill]:
    """The likely ones. The same words go to one slot only, and are less sure if two want them."""

    def claim(fill: Fill) -> float:
        return fill.probability + _WORTH_ASKING * (fill.field.name == asked)

    kept: list[Fill] = []
    for fill in sorted(fills, key=claim, reverse=True):
        is_asked = fill.field.name == asked
        is_given = fill.probability > _WORTH_ASKING and fill.untouched < LIKELY
        if not (claim(fill) > LIKELY or is_given) or not (fill.is_clear or is_asked):
            continue
        rival = next((n for n, other in enumerate(kept) if other.overlaps(fill)), None)
        if rival is None or {fill.field.kind, kept[rival].field.kind} == {"date", "time"}:
            kept.append(fill)
        elif kept[rival].field.name != asked:
            winner = kept[rival]
            kept[rival] = replace(winner, probability=winner.probability - fill.probability / 3)
    return sorted(kept, key=lambda each: [one.field for one in fills].index(each.field))
