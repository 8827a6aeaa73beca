"""Review: messages that went wrong, and the clicks that teach them to the assistant."""

import asyncio
from collections.abc import Sequence

from starlette.exceptions import HTTPException
from starlette.responses import Response

from sportello.core.turn import Turn
from sportello.monitor import teaching
from sportello.monitor.grouping import Group, group_messages
from sportello.monitor.labels import translatable as _
from sportello.monitor.live import LiveBot
from sportello.monitor.log.entries import Entry
from sportello.monitor.pages.interactions import find_entry
from sportello.monitor.visit import Visit
from sportello.store.turns import Turns

MAX_MESSAGES = 1000
MAX_GROUPS = 20

_DONE = {
    "teach": _("The examples were added. Retrain to use them."),
    "story": _("The test story was saved in the project's tests folder."),
    "answer": _("The answer was added to the documents. Retrain to use it."),
    "dismiss": _("The messages were dismissed."),
}
_INCOMPLETE = _("Tick at least one message, and choose the intent that was meant.")
_NO_ANSWER = _("Tick at least one message, and write both the question and its answer.")


async def show(visit: Visit) -> Response:
    """With `turn`, only that turn: a wrong answer that nobody voted down is not waiting here."""
    bot, span = _teachable_bot(visit), visit.period.span
    if chosen := _ids(visit.query.get("turn", "")):
        entries = [await find_entry(visit, chosen[0])]
    else:
        entries = await visit.log.read(lambda reader: reader.unreviewed(span, MAX_MESSAGES))
    embed = bot.assistant.model.interpreter.embed
    groups, ungrouped = await asyncio.to_thread(group_messages, entries, embed)
    intents = teaching.teachable_intents(bot.assistant.model.domain)
    if done := _DONE.get(visit.query.get("done", "")):
        visit.notify(visit.gettext(done))
    return await visit.render(
        "review.html",
        groups=groups[:MAX_GROUPS],
        hidden_groups=len(groups[MAX_GROUPS:]),
        ungrouped=ungrouped,
        is_chosen=bool(chosen),
        replies=await _replies(visit, groups[:MAX_GROUPS]),
        has_documents=teaching.has_documents(bot.folder),
        intents=intents,
        guesses=await _guesses(visit, groups[:MAX_GROUPS], intents),
        training=await visit.site.retraining.state(),
    )


async def settle(visit: Visit) -> Response:
    """Each ticked box holds the ids of the turns with one wording. Texts come from the log."""
    bot, action, intent = _teachable_bot(visit), visit.field("do"), visit.field("intent")
    domain = bot.assistant.model.domain
    ticked = [ids for value in visit.form.getlist("turns") if (ids := _ids(str(value)))]
    entries = await visit.log.look_up(lambda reader: reader.entries([ids[0] for ids in ticked]))
    question, answer = teaching.as_example(visit.field("question")), visit.field("answer").strip()
    is_filled_in = {
        "answer": bool(question and answer) and teaching.has_documents(bot.folder),
        "dismiss": True,
    }.get(action, intent in teaching.teachable_intents(domain))
    if action not in _DONE or not entries or not is_filled_in:
        advice = _NO_ANSWER if action == "answer" else _INCOMPLETE
        visit.notify(visit.gettext(advice), "warn")
        return await show(visit)
    if action == "story":
        for entry in entries:
            teaching.add_story(bot.folder, await _turns_up_to(visit, entry), intent)
    else:
        if action == "teach":
            teaching.add_examples(bot.folder, domain, intent, [e.question or "" for e in entries])
        elif action == "answer":
            teaching.add_answer(bot.folder, question, answer)
        if action != "dismiss":
            await visit.site.retraining.mark_due()
        await Turns(visit.site.store.database).mark_reviewed(
            [each for ids in ticked for each in ids]
        )
    return visit.redirect("/review", visit.query_without("turn"), done=action)


async def save_conversation(visit: Visit) -> Response:
    bot = _teachable_bot(visit)
    last = await find_entry(visit, next(iter(_ids(visit.field("story"))), 0))
    teaching.add_story(bot.folder, await _turns_up_to(visit, last))
    return visit.redirect(f"/interactions/{last.id}/conversation", done="story")


async def retrain(visit: Visit) -> Response:
    await visit.site.retraining.start(_teachable_bot(visit), visit.settings.training_seconds)
    return visit.redirect("/review", visit.query_without())


def _teachable_bot(visit: Visit) -> LiveBot:
    if not visit.can_teach:
        raise HTTPException(404)
    return visit.bot


def _ids(text: str) -> list[int]:
    parts = text.split(",")[:MAX_MESSAGES]
    return [int(part) for part in parts if part.isascii() and part.isdigit() and len(part) < 19]


async def _turns_up_to(visit: Visit, last: Entry) -> list[Turn]:
    entries = await visit.log.look_up(lambda reader: reader.latest_turns(last.user_id, last.id))
    finished = (entry for entry in entries if entry.outcome != "incomplete")
    return [entry.turn for entry in finished if entry.turn]


async def _replies(visit: Visit, groups: Sequence[Group]) -> dict[int, str]:
    """What the assistant last said to each wording."""
    ids = [wording.latest.id for group in groups for wording in group.wordings]
    entries = await visit.log.look_up(lambda reader: reader.previews(ids))
    return {entry.id: entry.delivered for entry in entries}


async def _guesses(visit: Visit, groups: Sequence[Group], intents: list[str]) -> dict[int, str]:
    """For each group's first message, the real intent that the model ranked highest."""
    ids = [group.wordings[0].latest.id for group in groups]
    guesses: dict[int, str] = {}
    for entry in await visit.log.look_up(lambda reader: reader.entries(ids)):
        steps = entry.turn.steps if entry.turn else ()
        ranked = (each["name"] for step in steps for each in step.detail.get("ranking") or ())
        guesses[entry.id] = next((name for name in ranked if name in intents), "")
    return guesses
