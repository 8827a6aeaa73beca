"""Taught: every lesson with what the assistant now says to it; editing, undoing and retraining."""

import asyncio
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from starlette.exceptions import HTTPException
from starlette.responses import Response

from sportello.monitor.labels import translatable as _
from sportello.monitor.periods import to_utc
from sportello.monitor.teaching.lessons import (
    Lesson,
    Lessons,
    as_example,
    teachable_intents,
    wording,
)
from sportello.monitor.teaching.report import Replay, Report
from sportello.monitor.teaching.retraining import Training
from sportello.monitor.visit import Visit
from sportello.store.lessons import Signature, Signatures

PAGE_SIZE = 30
DISMISSED_SHOWN = 20

_DONE = {
    "edit": _("The change was saved. Retrain to use it."),
    "undo": _("It was undone. Its messages are back on the Review page."),
    "gone": _("Someone has changed or undone that meanwhile."),
}


@dataclass(frozen=True)
class Progress:
    """How far the model in use, or the one that is held, has got with the lessons."""

    training: Training
    report: Report | None
    replays: dict[tuple[str, str, str], Replay]
    """Of the lessons as they now are, unless a later lesson is about the same message."""
    is_due: bool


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


async def progress(visit: Visit) -> Progress:
    lessons, retraining = lessons_of(visit), visit.site.retraining
    taught = await asyncio.to_thread(lambda: lessons.answers() + lessons.examples())
    training = await retraining.state()
    report = await retraining.report(held=training.status == "held")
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
    if done := _DONE.get(visit.query.get("done", "")):
        visit.notify(visit.gettext(done), "warn" if done == _DONE["gone"] else "good")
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
        lessons.remove(lesson)
        await _signatures(visit).withdraw(lesson.name)
        return visit.redirect("/taught", visit.query_without(), done="undo")
    lines = map(as_example, visit.field("messages").splitlines())
    messages, taught = (
        [line for line in lines if any(map(str.isalnum, line))],
        visit.field("taught"),
    )
    if lesson.kind == "answer" and messages and taught.strip():
        edited = lessons.write_answer(messages, taught, lesson)
    elif lesson.kind == "example" and messages and taught in teachable_intents(domain):
        lessons.remove(lesson)
        edited = lessons.add_example(" ".join(messages), taught, domain)
    else:
        visit.notify(visit.gettext("Nothing was saved: fill in both fields."), "warn")
        return await show(visit, 422)
    await _signatures(visit).rename(lesson.name, edited.name)
    await sign(visit, edited)
    return visit.redirect("/taught", visit.query_without(), done="edit")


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
                await sign(visit, lessons.add_example(replay.message, intent, domain))
    else:
        await retraining.start(visit.bot, visit.settings.training_seconds)
    back = "/taught" if visit.field("page") == "/taught" else "/review"
    return visit.redirect(back, visit.query_without())


def _signatures(visit: Visit) -> Signatures:
    return Signatures(visit.site.store.database)


async def _all_signed(visit: Visit) -> list[Signed]:
    """The latest first; then what was written by hand, or by an earlier release."""
    lessons, signatures = lessons_of(visit), await _signatures(visit).all()
    found = await asyncio.to_thread(
        lambda: lessons.answers() + lessons.examples() + lessons.tests()
    )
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
