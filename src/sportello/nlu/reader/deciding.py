"""Weighs what was heard in a message, and says it as commands."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import prod

from sportello.core import commands as c
from sportello.core.commands import Command
from sportello.core.situation import Question, Situation, Task
from sportello.nlu.reader.filling import Fill, words_of
from sportello.nlu.reader.hearing import LIKELY, Acts, Hearing, Reply, Request
from sportello.nlu.reader.layout import Message, in_words, is_yes_or_no
from sportello.nlu.reader.shortlist import all_named_by

_TIE = 0.4
"""A task that is this likely, against the likeliest, may be meant as well."""
_NOT_SURE = 0.5
_FAINT = 0.3
_PLAINLY = 0.8
_LEAST = {"unsure": _PLAINLY, "smalltalk": 0.6}
"""These are passed over without "I did not understand", so a faint one would hide a miss."""
_BRIEF = 4
_BEYOND_AN_ANSWER = 0.9
"""A few words that may be the answer start a task only if that is this likely."""
_MOST_TIED = 5
_HINTED = 2

_ALONE: dict[str, Callable[..., Command]] = {
    "skip": c.Skip,
    "back": c.GoBack,
    "repeat": c.Repeat,
    "explain": c.Explain,
    "wait": c.Wait,
    "question": c.AnswerQuestion,
    "smalltalk": c.SmallTalk,
    "handover": c.HandOver,
    "cancel": c.Cancel,
    "change": partial(c.GoBack, ask_where=True),
    "unsure": partial(c.NotUnderstood, holds_no_answer=True),
}
_STEERING = ("cancel", "skip", "back", "repeat", "explain", "wait")
_AGAINST_YES = ("no", "cancel", "change", "back", "wait", "unsure")


class Decision:
    """The commands of one message."""

    def __init__(
        self,
        hearing: Hearing,
        calibrated: Callable[[str, float], float],
        situation: Situation,
        message: Message,
    ) -> None:
        self._hearing = hearing
        self._calibrated = calibrated
        self._situation = situation
        self._message = message

    def commands(self) -> list[Command]:
        task, question = self._situation.task, self._situation.question
        if question and not is_yes_or_no(question):
            said = words_of(self._message.text)
            named = [each for each in question.field.options if words_of(each.label) == said]
            if said and len(named) == 1:
                return [c.SetSlot(question.field.name, named[0].value, words=self._message.text)]
        requests = self._hearing.requests(self._message)
        if task or question:
            reply = self._hearing.reply(self._message, task, question)
        else:
            reply = Reply(requests[0].acts, [], 1.0)
        if left := self._not_ruled_out(reply, requests[0]):
            return [c.AskWhich(left, words=self._message.text)]
        if requests[0].probability > LIKELY:
            openings = [self._opening(each) for each in requests]
            if not self._is_answer(reply, requests[0], openings[0]):
                return self._before_starting(reply, openings) + self._starts(requests, openings)
        found = self._answers(reply) or self._past_the_offer(reply)
        return found + self._besides(reply.acts) if found else self._alone(reply.acts)

    def _not_ruled_out(self, reply: Reply, request: Request) -> tuple[str, ...]:
        """Asked which of three tasks, "not the transfer" names one and chooses none."""
        question = self._situation.question
        if not (question and question.kind == "which" and request.probability > LIKELY):
            return ()
        offered, named = [each.value for each in question.field.options], request.ranking[0][0].name
        pick = next((each for each in reply.fills if each.value in offered), None)
        is_torn = pick is not None and pick.value != named and pick.probability < c.DOUBT
        is_refusal = is_torn or (pick is None and reply.acts["unsure"] > _FAINT)
        left = tuple(each for each in offered if each != named)
        return left if is_refusal and 1 < len(left) < len(offered) else ()

    def _past_the_offer(self, reply: Reply) -> list[Command]:
        """Asked whether to go back to a task, people often just answer its question."""
        task, question = self._situation.task, self._situation.question
        slot = task.field(task.asked) if task and question and question.kind == "offer" else None
        if slot is None or slot.kind == "bool" or max(reply.acts.values()) > c.DOUBT:
            return []
        fills = self._hearing.reply(self._message, task, Question("slot", slot)).fills
        return [self._set(each, self._message) for each in fills]

    def _opening(self, request: Request) -> list[Fill]:
        task = request.ranking[0][0] if request.probability > LIKELY else None
        if not (task and task.fields):
            return []
        whole = next((each for each in self._situation.startable if each.name == task.name), task)
        fills = self._hearing.reply(request.message, task, None).fills
        given = (each for each in fills if each.value is not None)
        return [each for each in given if not _is_wording(each, whole, request.message.text)]

    def _is_answer(self, reply: Reply, request: Request, opening: list[Fill]) -> bool:
        """Whether what looks like a request is rather meant for the task in hand."""
        question, length = self._situation.question, len(self._message.text)
        is_brief = len(words_of(self._message.text)) <= _BRIEF
        for fill in reply.fills:
            if question and question.kind == "which" and fill.field.name == question.field.name:
                return fill.probability > LIKELY and fill.value != request.ranking[0][0].name
            is_most = fill.place is not None and fill.place[1] - fill.place[0] > 0.7 * length
            is_disputed = is_most or any(fill.overlaps(other) for other in opening)
            is_pick = question and fill.field.name == question.field.name and is_brief
            if is_pick and is_most and request.probability < _BEYOND_AN_ANSWER:
                return True
            is_correction = fill.field.value is not None and fill.probability > c.DOUBT
            if is_disputed and is_correction and request.probability < _BEYOND_AN_ANSWER:
                return True
            if (is_disputed or is_pick) and fill.probability > request.probability:
                return True
            if request.ranking[0][1] < c.DOUBT and (is_most or fill.probability > c.DOUBT):
                return True
        if question and request.is_remote and request.ranking[0][1] < c.DOUBT:
            return True  # Far more is said beside the point than asks for another task.
        acts = [share for act, share in reply.acts.items() if act in _ALONE and act != "question"]
        is_weak = request.probability < c.DOUBT or request.is_remote
        is_steering = max(reply.acts[act] for act in ("wait", "repeat", "explain")) > _PLAINLY
        is_weak |= is_steering and request.probability < _BEYOND_AN_ANSWER
        return not opening and is_weak and max(acts) > LIKELY

    def _before_starting(self, reply: Reply, openings: list[list[Fill]]) -> list[Command]:
        """What a message that starts a task says, surely, to the one in hand."""
        question = self._situation.question
        if question and question.kind == "which":
            return []
        own = [
            fill
            for fill in reply.fills
            if len(openings) == 1 and fill.value is not None and fill.probability > c.DOUBT
            if fill.place or (question and fill.field.name == question.field.name)
            if not any(fill.overlaps(other) or fill.value == other.value for other in openings[0])
        ]
        found = self._answers(replace(reply, fills=own, acts=reply.acts | {"change": 0}), False)
        if not found and self._situation.task and reply.acts["cancel"] > c.DOUBT:
            return [self._act("cancel", reply.acts)]
        return [each for each in found if not each.is_doubtful]

    def _starts(self, requests: list[Request], openings: list[list[Fill]]) -> list[Command]:
        found: list[Command] = []
        for request, fills in zip(requests, openings, strict=True):
            words = request.message.text.strip()
            if request.probability <= LIKELY:
                is_question = request.acts["question"] > LIKELY
                found.append((c.AnswerQuestion if is_question else c.NotUnderstood)(words=words))
                continue
            task, share = request.ranking[0]
            tied = tuple(each.name for each, other in request.ranking if other > _TIE * share)
            named = all_named_by(words, self._situation.startable)
            tied = tuple(each.name for each in named) if 1 < len(named) <= _MOST_TIED else tied
            if not named and request.is_a_hint:
                tied = tuple(each.name for each, _ in request.ranking[:_HINTED])
            if len(tied) > 1:
                found.append(c.AskWhich(tied, confidence=request.probability, words=words))
                continue
            found.append(c.StartTask(task.name, confidence=share, words=words))
            found += [self._set(each, request.message) for each in fills]
            left_out = self._hearing.left_out(request.message, task, fills)
            found += [c.NotUnderstood(words=each) for each in left_out]
        return found

    def _answers(self, reply: Reply, is_all_ours: bool = True) -> list[Command]:
        question = self._situation.question
        other = max(reply.acts[act] for act in _ALONE if act != "change")
        steering = max(reply.acts[act] for act in _STEERING)
        fills = [
            each
            for each in reply.fills
            if not each.changes_nothing or (question and each.field.name == question.field.name)
            if each.probability > LIKELY or other < LIKELY
            if each.place or each.value is None or each.probability > steering
        ]
        found: list[Command] = [self._set(each, self._message) for each in fills]
        if question and is_yes_or_no(question):
            found += self._yes_or_no(question, reply, fills, is_all_ours)
        return found

    def _yes_or_no(
        self, question: Question, reply: Reply, fills: list[Fill], is_all_ours: bool
    ) -> list[Command]:
        acts, task = reply.acts, self._situation.task
        answer = partial(c.SetSlot, question.field.name, words=self._message.text)
        is_read_back, is_slot = question.kind == "read_back", question.kind == "slot"
        if acts["yes"] > max(_FAINT, acts["no"]):
            sure = acts["yes"] * prod(1 - acts[act] for act in _AGAINST_YES)
            sure *= reply.untouched if is_read_back else 1
            # A yes may submit, so it is never made surer than the network found it.
            sure = min(sure, self._calibrated("bool" if is_slot else "yes", sure))
            left_out = []
            if is_read_back and task and is_all_ours and acts["question"] < LIKELY:
                left_out = self._hearing.left_out(self._message, task, reply.fills)
            is_thanks = question.follows_aside and acts["smalltalk"] > LIKELY
            if left_out or is_thanks or self._message.is_cut:
                sure = min(sure, _NOT_SURE)
            if acts["yes"] > LIKELY or max(acts[act] for act in _ALONE) < LIKELY:
                unplaced = (c.NotUnderstood(words=each) for each in left_out)
                return [answer(True, confidence=sure), *unplaced]
        is_mending = is_read_back and (bool(fills) or acts["change"] > LIKELY)
        is_leaving = not is_read_back and acts["cancel"] > LIKELY
        if acts["no"] > LIKELY and not is_mending and not is_leaving:
            if is_read_back and reply.untouched < _FAINT:  # It changes something, but what?
                return [c.GoBack(ask_where=True)]
            sure = self._calibrated("bool" if is_slot else "act", acts["no"])
            return [answer(False, confidence=sure)]
        return []

    def _besides(self, acts: Acts) -> list[Command]:
        """What may come with an answer."""
        return [self._act(act, acts) for act in ("question", "handover") if acts[act] > c.DOUBT]

    def _alone(self, acts: Acts) -> list[Command]:
        situation = self._situation
        act = max([*_ALONE, "resume"], key=acts.__getitem__)
        if acts[act] < _LEAST.get(act, _FAINT):
            # A later reader might take the whole message for the answer.
            return [c.NotUnderstood()] if situation.question else []
        if act == "resume":
            sure = self._calibrated("act", acts[act])
            if situation.set_aside:
                return [c.StartTask(situation.set_aside[-1].name, confidence=sure)]
            return [c.Repeat(confidence=sure)]
        # "Thanks, but forget it" cancels, and "forget it, get me a person" does both.
        weighty = [each for each in ("cancel", "handover") if acts[each] > LIKELY]
        return [self._act(each, acts) for each in weighty or [act]]

    def _act(self, act: str, acts: Acts) -> Command:
        return _ALONE[act](confidence=self._calibrated("act", acts[act]), words=self._message.text)

    def _set(self, fill: Fill, message: Message) -> Command:
        confidence = self._calibrated("value", fill.probability)
        words = message.text[slice(*fill.place)] if fill.place else message.text
        sure = confidence if fill.is_clear else min(confidence, _NOT_SURE)
        return c.SetSlot(fill.field.name, fill.value, confidence=sure, words=words)


def _is_wording(fill: Fill, task: Task, text: str) -> bool:
    """The "lost" of "report a lost item" is how the task is asked for, and no item."""
    own = _stems(f"{in_words(task.name)} {task.title} {in_words(fill.field.name)}")
    if option := next((each for each in fill.field.options if each.value == fill.value), None):
        label = _stems(option.label)
        named = {each for each in label if each in text.casefold()}
        return set() < named < label and named <= own
    said = _stems(str(fill.value))
    echoes = sum(said <= _stems(each) for each in task.examples)
    is_usual = echoes >= max(2, len(task.examples) / 6)
    return fill.field.kind == "text" and (said <= own or is_usual)


def _stems(text: str) -> set[str]:
    return {each[:6] for each in words_of(text)}
