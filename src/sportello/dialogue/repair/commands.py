"""Going back, repeating, explaining, skipping, changing, waiting and cancelling."""

from dataclasses import replace
from itertools import dropwhile, takewhile
from time import time

from sportello.core import events as ev
from sportello.core.jsontext import dumps
from sportello.core.names import ACTION_LISTEN
from sportello.core.tracker import Applied
from sportello.dialogue.forms.confirmation import CONFIRMATION
from sportello.dialogue.forms.run import FormRun
from sportello.dialogue.notes import READ_BACK, SKIPPED
from sportello.dialogue.phrases import CANCELLED
from sportello.dialogue.repair import examples as intents
from sportello.dialogue.repair import phrases
from sportello.dialogue.repair.acts import log_as, log_repair, note
from sportello.dialogue.repair.tasks import task_title
from sportello.dialogue.scene import Scene
from sportello.dialogue.wording import slot_title


async def obey(run: FormRun, command: str, slot: str | None = None) -> None:
    """`slot` is the one that a change is about, if the person named it."""
    scene = run.scene
    match command:
        case intents.CANCEL:
            note(scene, "cancel", "the person gave the task up")
            log_repair(scene, [*run.abandon(), *scene.say(CANCELLED)])
            return
        case intents.REPEAT:
            events = last_replies(scene) or await run.go_on([])
        case intents.CHANGE if slot is None and run.values(run.tracker):
            events = _ask_what_to_change(run)
        case intents.CHANGE | intents.GO_BACK:
            events = await run.go_on(_reopen(run, slot))
        case intents.WAIT:
            note(scene, "wait", "the person needs a moment")
            events = scene.say(phrases.TAKE_YOUR_TIME)
            if run.requested == CONFIRMATION:  # Or an "ok" to those words would submit.
                events = await run.go_on(events)
        case intents.SKIP:
            events = await run.go_on(_skip(run))
        case _:
            events = await run.go_on(_explain(run))
    log_as(scene, run.form.name, events)


def last_replies(scene: Scene) -> list[ev.Event]:
    """What the assistant said in its previous turn."""
    note(scene, "repeat", "the person asked to hear it again")
    earlier = dropwhile(lambda entry: not _is_listen(entry), reversed(scene.tracker.applied))
    next(earlier, None)
    turn = takewhile(lambda entry: not (_is_listen(entry) or entry.continues_loop), earlier)
    said = [entry.event for entry in turn if isinstance(entry.event, ev.BotUttered)]
    # An offer is not repeated as mere words: one that still stands is made again by itself.
    if said and said[0].response == phrases.OFFER_PERSON.response:
        return []
    kept = (each for each in said[::-1] if each.response != phrases.OFFER_RESUME.response)
    return [replace(each, timestamp=time()) for each in kept]


def _is_listen(entry: Applied) -> bool:
    return entry.action is not None and entry.action.name == ACTION_LISTEN


def _reopen(run: FormRun, slot: str | None) -> list[ev.Event]:
    skipped = SKIPPED.read(run.tracker) or []
    order = run.slots_in_play(run.tracker)
    before = order[: order.index(run.requested)] if run.requested in order else order
    settled = {*run.values(run.tracker), *skipped}
    slot = slot or next((name for name in reversed(before) if name in settled), None)
    note(run.scene, "go_back", f"{slot} is asked again" if slot else "nothing came before")
    if slot is None:
        return run.scene.say(phrases.FIRST_QUESTION)
    unskipped = [SKIPPED.write([each for each in skipped if each != slot])] if skipped else []
    return [ev.SlotSet(slot, None), *unskipped]


def _skip(run: FormRun) -> list[ev.Event]:
    slot = run.scene.domain.slots.get(run.requested or "")
    if slot is None or not slot.optional:
        note(run.scene, "skip", f"{run.requested} is not optional")
        return run.scene.say(phrases.CANNOT_SKIP)
    note(run.scene, "skip", f"{slot.name} is optional")
    return [SKIPPED.write([*(SKIPPED.read(run.tracker) or ()), slot.name])]


def _explain(run: FormRun) -> list[ev.Event]:
    scene, slot = run.scene, run.requested
    note(scene, "explain", f"the person asked why {slot} is needed")
    return (
        scene.respond_if_defined(f"utter_explain_{run.form.name}_{slot}", run.tracker)
        or scene.respond_if_defined(f"utter_explain_{slot}", run.tracker)
        or scene.say(phrases.NEEDED, task=task_title(run.form))
    )


def _ask_what_to_change(run: FormRun) -> list[ev.Event]:
    scene = run.scene
    is_refusal = run.requested == CONFIRMATION
    note(scene, "correct", "the values were refused" if is_refusal else "a change was asked for")
    buttons = [
        {
            "title": slot_title(scene.domain, name).capitalize(),
            "payload": f"/{intents.CHANGE}{dumps({intents.SLOT_ENTITY: name}).decode()}",
        }
        for name in run.values(run.tracker)
    ]
    if scene.repair.cancel:
        buttons.append(
            {"title": scene.label(phrases.CANCEL_BUTTON), "payload": f"/{intents.CANCEL}"}
        )
    return [*READ_BACK.erase(run.tracker), *scene.say(phrases.WHAT_TO_CHANGE, buttons)]
