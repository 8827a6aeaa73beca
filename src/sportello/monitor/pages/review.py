"""Review: messages that went wrong, and the clicks that teach them to the assistant."""

import asyncio
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from starlette.responses import Response

from sportello.monitor.labels import translatable as _
from sportello.monitor.log.entries import LoggedTurn
from sportello.monitor.pages.interactions import find_entry
from sportello.monitor.pages.taught import (
    announce,
    dismissal,
    lessons_of,
    outcome,
    progress,
    sign,
    sign_correction,
    teach,
)
from sportello.monitor.teaching.grouping import Group, group_messages
from sportello.monitor.teaching.lessons import (
    Lesson,
    as_example,
    teachable_intents,
    wording,
)
from sportello.monitor.teaching.rehearsal import anonymous, as_tests, stand_in
from sportello.monitor.visit import Visit

MAX_MESSAGES = 1000
MAX_GROUPS = 20
MAX_TESTED_TURNS = 100
GUESSES, GUESS_FROM = 3, 0.01

_DONE = {
    "teach": _("The examples were added. Retrain to use them."),
    "story": _("The examples were added, each with a test. Retrain to make the tests pass."),
    "answer": _("The answer was added to the documents. Retrain to use it."),
    "replace": _("The answer was replaced. Retrain to use it."),
    "dismiss": _("The messages were dismissed."),
}
_INCOMPLETE = _("Tick at least one message, and choose the intent that was meant.")
_NO_ANSWER = _("Tick at least one message, and write both the question and its answer.")
_SAME_QUESTION = _("That question has an answer. Write another question, or replace the answer.")

Ticked = list[tuple[str, list[int]]]
"""Each wording, without personal data, and the turns that have it."""


@dataclass(frozen=True)
class Card:
    """A group, as the page offers it."""

    group: Group
    key: str
    """Names its drafts, whichever place the group has on the page."""
    question: str
    guesses: list[str]
    was_searched: bool
    earlier: Lesson | None
    """The written answer that the message got, or should have got."""
    pages: list[str]
    """The other documents that answered it."""


async def show(visit: Visit, status: int = 200) -> Response:
    """With `turn`, only that turn: a wrong answer that nobody voted down is not waiting here."""
    lessons, model, span = lessons_of(visit), visit.bot.assistant.model, visit.period.span
    if chosen := _ids(visit.query.get("turn", "")):
        entries = [await find_entry(visit, chosen[0])]
    else:
        entries = await visit.log.read(lambda reader: reader.unreviewed(span, MAX_MESSAGES))
    groups, ungrouped = await asyncio.to_thread(group_messages, entries, model.interpreter.embed)
    shown, intents = groups[:MAX_GROUPS], teachable_intents(model.domain)
    announce(visit, _DONE)
    firsts = [group.wordings[0].latest.id for group in shown]
    explained = await visit.log.look_up(lambda reader: reader.entries(firsts))
    answers, by_id = await asyncio.to_thread(lessons.answers), {e.id: e for e in explained}
    return await visit.render(
        "review.html",
        status,
        cards=[
            _card(group, by_id[first], intents, answers)
            for group, first in zip(shown, firsts, strict=True)
            if first in by_id
        ],
        hidden_groups=len(groups[MAX_GROUPS:]),
        ungrouped=ungrouped,
        is_chosen=bool(chosen),
        replies=await _replies(visit, shown),
        has_documents=lessons.has_documents,
        intents=intents,
        progress=await progress(visit),
    )


async def settle(visit: Visit) -> Response:
    """Each ticked box holds the ids of the turns with one wording. Texts come from the log."""
    lessons, action = lessons_of(visit), visit.field("do")
    boxes = {ids[0]: ids for value in visit.form.getlist("turns") if (ids := _ids(str(value)))}
    entries = await visit.log.look_up(lambda reader: reader.entries(list(boxes)))
    ticked = [(as_example(anonymous(e.question or "")), boxes[e.id]) for e in entries]
    is_answer = action in ("answer", "replace")
    if is_answer:
        has_words = any(map(str.isalnum, visit.field("question")))
        is_complete = lessons.has_documents and has_words and bool(visit.field("answer").strip())
    else:
        intents = teachable_intents(visit.bot.assistant.model.domain)
        is_complete = action == "dismiss" or visit.field("intent") in intents
    if action not in _DONE or not ticked or not is_complete:
        visit.notify(visit.gettext(_NO_ANSWER if is_answer else _INCOMPLETE), "warn")
        return await show(visit, 422)
    if action == "answer" and _has_earlier_question(visit):
        visit.notify(visit.gettext(_SAME_QUESTION), "warn")
        return await show(visit, 422)
    replaced = set[str]()
    if is_answer:
        replaced = await _answer(visit, ticked, entries)
    elif action == "dismiss":
        dismissed = [each for _, ids in ticked for each in ids]
        await sign(visit, dismissal(dismissed), dismissed)
    else:
        replaced = await _teach(visit, ticked, entries, with_tests=action == "story")
    return visit.redirect("/review", visit.query_without("turn"), done=outcome(action, replaced))


async def save_conversation(visit: Visit) -> Response:
    """Turns that went wrong are left out, or teaching them later would break the test."""
    lessons = lessons_of(visit)
    last = await find_entry(visit, next(iter(_ids(visit.field("story"))), 0))
    entries = await visit.log.look_up(
        lambda reader: reader.latest_turns(last.user_id, last.id, MAX_TESTED_TURNS)
    )
    asked = [entry for entry in entries if entry.origin == "person"]
    sound = [entry.turn for entry in asked if entry.turn and _went_well(entry)]
    identity = stand_in([e.turn for e in entries if e.turn], visit.bot.assistant.model.domain)
    tests = await as_tests(sound, visit.bot.assistant, identity)
    for steps in tests:
        await sign(visit, lessons.add_test(steps, identity))
    saved = sum("user" in step for steps in tests for step in steps)
    path = f"/interactions/{last.id}/conversation"
    return visit.redirect(path, done=f"story-{saved}-{len(asked)}")


def _has_earlier_question(visit: Visit) -> bool:
    named = (each for each in lessons_of(visit).answers() if each.name == visit.field("earlier"))
    return any(wording(each.messages[0]) == wording(visit.field("question")) for each in named)


def _went_well(entry: LoggedTurn) -> bool:
    faults = (entry.fell_back, entry.failed, entry.input_verdict, entry.output_verdict)
    return not any(faults) and entry.outcome != "incomplete" and (entry.feedback or 0) >= 0


async def _teach(
    visit: Visit, ticked: Ticked, entries: Sequence[LoggedTurn], *, with_tests: bool
) -> set[str]:
    intent, replaced = visit.field("intent"), set[str]()
    for (text, ids), entry in zip(ticked, entries, strict=True):
        if text:
            replaced |= await teach(
                visit, text, intent, turn=entry.turn, settled=ids, with_test=with_tests
            )
    return replaced


async def _answer(visit: Visit, ticked: Ticked, entries: Sequence[LoggedTurn]) -> set[str]:
    """An example that kept the message from the documents goes, and a test that expects that."""
    lessons, question = lessons_of(visit), as_example(visit.field("question"))
    named = visit.field("earlier") if visit.field("do") == "replace" else None
    answers = sorted(lessons.answers(), key=lambda each: each.name != named)
    same = (a for a in answers if a.name == named or wording(a.messages[0]) == wording(question))
    replaced = next(same, None)
    questions = [question, *(replaced.messages if replaced else ()), *(text for text, _ in ticked)]
    before = lessons.all()
    lesson = lessons.write_answer(questions, visit.field("answer"), replaced)
    unsearched = [anonymous(e.question or "") for e in entries if e.turn and e.turn.sources is None]
    lessons.remove_examples(unsearched)
    miscited = [anonymous(e.question or "") for e in entries if e.turn and e.turn.sources]
    lessons.cut_tests([*unsearched, *miscited], ("source", lesson.file.removeprefix("documents/")))
    return await sign_correction(visit, lesson, before, [each for _, ids in ticked for each in ids])


def _card(group: Group, first: LoggedTurn, intents: list[str], answers: list[Lesson]) -> Card:
    """The intent that the message was taken for is no guess: it is what went wrong."""
    turn, question = first.turn, as_example(anonymous(first.question))[:200]
    asked = wording(question)
    steps, sources = (turn.steps, turn.sources) if turn else ((), None)
    ranking = (each for step in steps for each in step.detail.get("ranking") or ())
    ranked = (each["name"] for each in ranking if each["confidence"] >= GUESS_FROM)
    guesses = [name for name in dict.fromkeys(ranked) if name in intents and name != first.intent]
    cited = [f"documents/{source.source}" for source in sources or () if source.cited]
    fitting = (a for a in answers if a.file in cited or asked in map(wording, a.messages))
    earlier = next(fitting, None)
    return Card(
        group,
        hashlib.sha256(asked.encode()).hexdigest()[:12],
        earlier.messages[0] if earlier else question,
        guesses[:GUESSES],
        sources is not None,
        earlier,
        [file for file in cited if all(file != answer.file for answer in answers)],
    )


def _ids(text: str) -> list[int]:
    parts = text.split(",")[:MAX_MESSAGES]
    return [int(part) for part in parts if part.isascii() and part.isdigit() and len(part) < 19]


async def _replies(visit: Visit, groups: Sequence[Group]) -> dict[int, str]:
    """What the assistant last said to each wording."""
    ids = [each.latest.id for group in groups for each in group.wordings]
    entries = await visit.log.look_up(lambda reader: reader.previews(ids))
    return {entry.id: entry.delivered for entry in entries}
