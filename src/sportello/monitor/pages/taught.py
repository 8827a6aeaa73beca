"""Taught: every lesson with what the assistant now says to it; editing, undoing and retraining."""

import asyncio
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.responses import Response

from sportello.core.turn import Turn
from sportello.monitor.labels import translatable as _
from sportello.monitor.log.reader import Reader
from sportello.monitor.periods import to_utc
from sportello.monitor.teaching.corrections import Correction, Corrections
from sportello.monitor.teaching.lessons import (
    Lesson,
    Lessons,
    as_example,
    expected_of,
    teachable_intents,
    wording,
)
from sportello.monitor.teaching.rehearsal import anonymous, customer, stand_in, user_step
from sportello.monitor.teaching.report import Replay, Report
from sportello.monitor.teaching.retraining import Training
from sportello.monitor.visit import Visit
from sportello.runtime.evaluation.expectations import Expectation
from sportello.runtime.refreshing import trained_file
from sportello.runtime.rollout import Rollout
from sportello.store.lessons import Signature, Signatures

PAGE_SIZE = 30
DISMISSED_SHOWN = 20
LANGUAGE_TURNS = 5000

_DONE = {
    "edit": _("The change was saved. Retrain to use it."),
    "undo": _("It was undone. Its messages are back on the Review page."),
    "restored": _("It was undone, and what it had replaced is back. Retrain to use that."),
    "gone": _("Someone has changed or undone that meanwhile."),
}
_REPLACED = {
    "answer": _("This replaced a written answer. Undo, on the Taught page, brings it back."),
    "example": _("This replaced an earlier example. Undo, on the Taught page, brings it back."),
    "test": _("This replaced or shortened a saved test. Undo, on the Taught page, brings it back."),
}


@dataclass(frozen=True)
class Progress:
    """How far the model in use, or the one that is held, has got with the lessons."""

    training: Training
    report: Report | None
    replays: dict[tuple[str, str, str], Replay]
    """Of the lessons as they now are, unless a later lesson is about the same message."""
    is_due: bool
    is_superseded: bool = False
    """The model that was last checked is no longer the one in use."""


@dataclass(frozen=True)
class Signed:
    lesson: Lesson
    author: str | None
    taught_at: datetime | None


def lessons_of(visit: Visit) -> Lessons:
    if not visit.can_teach:
        raise HTTPException(404)
    return Lessons(visit.bot.folder)


async def sign(visit: Visit, lesson: Lesson, settled: Collection[int] = ()) -> None:
    assert visit.account
    await _signatures(visit).sign(lesson.name, visit.account.username, settled)


async def sign_correction(
    visit: Visit, lesson: Lesson, before: Sequence[Lesson], settled: Collection[int] = ()
) -> set[str]:
    """Keeps what the lesson has replaced of `before`, and gives the kinds of that."""
    correction = Correction.between(before, lessons_of(visit).all(), lesson)
    await Corrections(visit.site.store.database).add(lesson, correction)
    await sign(visit, lesson, settled)
    return {each.kind for each in correction.before}


async def teach(
    visit: Visit,
    text: str,
    intent: str,
    *,
    turn: Turn | None = None,
    settled: Collection[int] = (),
    with_test: bool = False,
    edited: Lesson | None = None,
) -> set[str]:
    """The example replaces whatever else the message was taught. Gives the kinds of that."""
    lessons, domain = lessons_of(visit), visit.bot.assistant.model.domain
    before, expected = lessons.all(), expected_of(intent, domain)
    earlier = [e for e in before if e.kind == "example" and e.key == wording(text)]
    lessons.remove_questions([text])
    if edited:
        lessons.remove(edited)
        earlier.append(edited)
    lesson = lessons.add_example(text, intent, domain)
    if edited:
        await _signatures(visit).rename(edited.name, lesson.name)
    was_misread = turn is not None and Expectation(*expected).fault(turn) is not None
    if was_misread or any(each.taught != intent for each in earlier):
        messages = [text, *(edited.messages if edited else ())]
        with_test |= bool(lessons.cut_tests(messages, expected))
    if with_test:
        identity = stand_in([turn] if turn else [], domain) or customer(domain)
        await sign(visit, lessons.add_test([user_step(text, turn), dict([expected])], identity))
    return await sign_correction(visit, lesson, before, settled)


def outcome(action: str, replaced: Collection[str]) -> str:
    """The value of `done` that `announce` reads."""
    return "-".join([action, *sorted(replaced)])


def announce(visit: Visit, wordings: dict[str, str]) -> None:
    action, *replaced = visit.query.get("done", "").split("-")
    if action in wordings:
        visit.notify(visit.gettext(wordings[action]), "warn" if action == "gone" else "good")
        for kind in (each for each in _REPLACED if each in replaced):
            visit.notify(visit.gettext(_REPLACED[kind]), "warn")


async def progress(visit: Visit) -> Progress:
    lessons, retraining = lessons_of(visit), visit.site.retraining
    taught = await asyncio.to_thread(lambda: lessons.answers() + lessons.examples())
    training = await retraining.state()
    report = await retraining.report(held=training.status == "held")
    if report and training.status != "held" and not await _is_served(visit, report):
        return Progress(training, None, {}, bool(taught), is_superseded=True)
    keys = {(each.name, message, each.taught) for each in taught for message in each.messages}
    replayed = {each.key: each for each in (report.replays if report else ())}
    untried = {wording(message) for _, message, _ in keys - replayed.keys()}
    current = {
        key: each
        for key, each in replayed.items()
        if key in keys and wording(each.message) not in untried
    }
    return Progress(training, report, current, keys != replayed.keys())


async def show(visit: Visit, status: int = 200) -> Response:
    signed = await _all_signed(visit)
    asked = visit.query.get("paged", "")
    page = int(asked) if asked.isascii() and asked.isdigit() and len(asked) < 10 else 1
    start = max(min(page - 1, (len(signed) - 1) // PAGE_SIZE), 0) * PAGE_SIZE
    announce(visit, _DONE)
    return await visit.render(
        "taught.html",
        status,
        shown=[await _with_messages(visit, each) for each in signed[start : start + PAGE_SIZE]],
        page=start // PAGE_SIZE + 1,
        has_more=start + PAGE_SIZE < len(signed),
        intents=teachable_intents(visit.bot.assistant.model.domain),
        progress=await progress(visit),
    )


async def change(visit: Visit) -> Response:
    lessons, domain = lessons_of(visit), visit.bot.assistant.model.domain
    known = {each.lesson.name: each.lesson for each in await _all_signed(visit)}
    if not (lesson := known.get(visit.field("lesson"))):
        return visit.redirect("/taught", visit.query_without(), done="gone")
    if visit.field("do") == "undo":
        done = "restored" if await _undo(visit, lesson) else "undo"
        return visit.redirect("/taught", visit.query_without(), done=done)
    lines = map(as_example, visit.field("messages").splitlines())
    messages, taught = (
        [line for line in lines if any(map(str.isalnum, line))],
        visit.field("taught"),
    )
    if lesson.kind == "answer" and messages and taught.strip():
        before = lessons.all()
        edited = lessons.write_answer(messages, taught, lesson)
        replaced = await sign_correction(visit, edited, before)
    elif lesson.kind == "example" and messages and taught in teachable_intents(domain):
        replaced = await teach(visit, " ".join(messages), taught, edited=lesson) - {"example"}
    else:
        visit.notify(visit.gettext("Nothing was saved: fill in both fields."), "warn")
        return await show(visit, 422)
    return visit.redirect("/taught", visit.query_without(), done=outcome("edit", replaced))


async def train(visit: Visit) -> Response:
    """The buttons of the training card, which Review and Taught share."""
    lessons, retraining, action = lessons_of(visit), visit.site.retraining, visit.field("do")
    if action in ("use", "keep"):
        await retraining.settle_held(visit.bot, use=action == "use")
    elif action == "route":
        state, domain = await progress(visit), visit.bot.assistant.model.domain
        intent = state.report and state.report.documents_intent
        for replay in state.replays.values():
            if intent and replay.fault == "taken" and replay.message == visit.field("message"):
                before = lessons.all()
                example = lessons.add_example(replay.message, intent, domain)
                lessons.cut_tests([replay.message], expected_of(intent, domain))
                await sign_correction(visit, example, before)
    else:
        await retraining.start(visit.bot, visit.settings.training_seconds, await _languages(visit))
    back = "/taught" if visit.field("page") == "/taught" else "/review"
    return visit.redirect(back, visit.query_without())


async def _undo(visit: Visit, lesson: Lesson) -> bool:
    """Whether it had replaced something, which is now back with the turns that it settled."""
    lessons, signatures = lessons_of(visit), _signatures(visit)
    lessons.remove(lesson)
    corrections = await Corrections(visit.site.store.database).take(lesson)
    domain = visit.bot.assistant.model.domain
    restored = [each for correction in corrections for each in correction.revert(lessons, domain)]
    if earlier := next((each for each in restored if each.kind == lesson.kind == "example"), None):
        await signatures.rename(lesson.name, earlier.name)
    else:
        await signatures.withdraw(lesson.name)
    signed = await signatures.all()
    for name in signed.keys() & {each.name for each in restored}:
        await signatures.sign(name, signed[name].author, signed[name].turns)
    return bool(restored)


async def _languages(visit: Visit) -> dict[str, str]:
    """By wording, the language of the conversation in which a taught message last came."""
    if len(visit.bot.assistant.model.config.languages) == 1:
        return {}
    signed = await _signatures(visit).all()
    taught = (each for name, each in signed.items() if not name.startswith("dismissal"))
    ids = sorted({turn for each in taught for turn in each.turns})[-LANGUAGE_TURNS:]

    def read(reader: Reader) -> dict[str, str]:
        turns = (entry.turn for entry in reader.entries(ids) if entry.turn)
        return {wording(anonymous(e.text or "")): e.language for e in turns if e.language}

    return await visit.log.read(read)


async def _is_served(visit: Visit, report: Report) -> bool:
    """As all workers were told, since this one may be a moment behind."""
    told = await Rollout(visit.bot.folder, visit.site.store.database).served()
    served = told or visit.bot.assistant.model.path
    return served is not None and trained_file(served).name == Path(report.model).name


def _signatures(visit: Visit) -> Signatures:
    return Signatures(visit.site.store.database)


async def _all_signed(visit: Visit) -> list[Signed]:
    """The latest first; then what was written by hand, or by an earlier release."""
    lessons, signatures = lessons_of(visit), await _signatures(visit).all()
    found = await asyncio.to_thread(lessons.all)
    signed = [
        _signed(each, signatures.get(each.name)) for each in (*found, *_dismissals(signatures))
    ]
    return sorted(signed, key=lambda each: each.taught_at or datetime.min, reverse=True)


def _signed(lesson: Lesson, signature: Signature | None) -> Signed:
    if signature is None:
        return Signed(lesson, None, None)
    return Signed(
        lesson, signature.author, to_utc(datetime.fromtimestamp(signature.taught_at, UTC))
    )


def _dismissals(signatures: dict[str, Signature]) -> Iterator[Lesson]:
    for name, signature in signatures.items():
        if name.startswith("dismissal"):
            yield dismissal(signature.turns)


def dismissal(turns: Collection[int]) -> Lesson:
    """It holds only ids, so its messages go when their turns are erased."""
    return Lesson("dismissal", ",".join(map(str, sorted(set(turns)))), ())


async def _with_messages(visit: Visit, signed: Signed) -> Signed:
    if signed.lesson.kind != "dismissal":
        return signed
    ids = [int(each) for each in signed.lesson.key.split(",")[-5 * DISMISSED_SHOWN :]]
    entries = await visit.log.look_up(lambda reader: reader.previews(ids))
    messages = list({wording(e.question or ""): e.question for e in entries}.values())
    return replace(signed, lesson=replace(signed.lesson, messages=(*messages[:DISMISSED_SHOWN],)))
