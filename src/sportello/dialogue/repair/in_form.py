"""Repair while a form is asking its questions."""

from sportello.core import events as ev
from sportello.core.action import ActionRejected
from sportello.core.jsontext import JsonObject, dumps
from sportello.core.names import ACTION_ANSWER, NLU_FALLBACK
from sportello.dialogue.forms.run import FormRun
from sportello.dialogue.mappings import Fill
from sportello.dialogue.notes import READ_BACK
from sportello.dialogue.phrases import CANCELLED, NOT_UNDERSTOOD
from sportello.dialogue.repair import phrases
from sportello.dialogue.repair.acts import log_as, log_repair, note
from sportello.dialogue.repair.clarifying import clarifying_question
from sportello.dialogue.repair.commands import obey
from sportello.dialogue.repair.reading import Reading
from sportello.dialogue.repair.tasks import resume, set_aside, task_title, waiting_tasks
from sportello.dialogue.repair.waiting import is_last_straw
from sportello.dialogue.repair.wishes import Wish
from sportello.dialogue.scene import supposing
from sportello.dialogue.slot_filling import apply_fills, extract_slots
from sportello.dialogue.stance import hesitates, opens_by_calling_off, says_yes, speaks_of_going_on
from sportello.dialogue.wording import find_words, shown, slot_title


async def hear_in_form(run: FormRun, message: ev.UserUttered) -> None:
    scene, reading = run.scene, Reading(run, message)
    if task := _task_to_go_back_to(reading):
        note(scene, "switch_task", f"{run.form.name} is set aside for {task['form']}")
        log_repair(scene, set_aside(run, for_task=True))
        await resume(scene, "the person wants to go back to it", task=task)
    elif reading.is_covered_by_project:
        others = [each for each in reading.mapped if each.slot not in run.form.required_slots]
        scene.log(await apply_fills(scene, run.tracker, others))
        scene.log([ev.ActionExecutionRejected(run.form.name)])
    elif (wish := Wish(reading)).command:
        await obey(run, wish.command, wish.slot)
    elif reading.interruption and scene.repair.cancel and opens_by_calling_off(message):
        note(scene, "cancel", f"the person gave the task up for {message.intent}")
        scene.log([*run.abandon(), *scene.say(CANCELLED)])
        scene.log(await extract_slots(scene, scene.tracker))
    elif found := reading.interruption:
        kind = "switch_task" if found.form else "question"
        note(scene, kind, f"{run.form.name} is set aside for {found.form or message.intent}")
        if given := reading.answer_before_question():
            scene.log(await apply_fills(scene, run.tracker, given))
            scene.log(await run.validate({each.slot: each.value for each in given}))
        scene.log(set_aside(run, for_task=found.form is not None))
        scene.log(await extract_slots(scene, scene.tracker))
    elif reading.is_for_documents:
        note(scene, "question", f"{run.form.name} waits while the documents answer")
        log_repair(scene, set_aside(run, for_task=False), then=ACTION_ANSWER)
    else:
        await _take_answers(reading)


def _task_to_go_back_to(reading: Reading) -> JsonObject | None:
    """The waiting task of "let's finish the transfer first", which is not to begin anew."""
    if speaks_of_going_on(reading.message):
        for task in reversed(waiting_tasks(reading.scene)):
            title = task_title(reading.scene.domain.forms[task["form"]])
            started = reading.interruption and reading.interruption.form
            if started == task["form"] or find_words(title, reading.text):
                return task
    return None


async def _take_answers(reading: Reading) -> None:
    run, scene, spotted = reading.run, reading.scene, reading.spotted
    if early := [each.slot for each in spotted.answers if each.slot != run.requested]:
        note(scene, "early_answers", f"the message also answers {', '.join(early)}")
    scene.log(await apply_fills(scene, run.tracker, reading.answers()))
    with scene.turn.step("action", run.form.name):
        try:
            events = await run.take_answers()
        except ActionRejected:
            events = await _not_understood(reading)
        else:
            if any(isinstance(event, ev.ActionExecutionRejected) for event in events):
                scene.log(events)
                return
            events += _acknowledge(run, spotted.corrections, events)
            scene.turn.fell_back |= _is_refused_noise(reading, events)
            events = events if is_last_straw(scene) else await run.go_on(events)
    log_as(scene, run.form.name, events)


def _is_refused_noise(reading: Reading, validated: list[ev.Event]) -> bool:
    """A slot took the text for want of anything better, and its check then refused it."""
    run = reading.run
    if reading.message.intent != NLU_FALLBACK or reading.message.entities or not run.requested:
        return False
    return any(
        isinstance(event, ev.SlotSet) and (event.name, event.value) == (run.requested, None)
        for event in validated
    )


def _acknowledge(
    run: FormRun, corrections: list[Fill], validated: list[ev.Event]
) -> list[ev.Event]:
    scene, events = run.scene, list[ev.Event]()
    slots = scene.slots(supposing(run.tracker, validated)) if corrections else {}
    for name, _, _ in corrections:
        note(scene, "correct", f"the message gives another value for {name}")
        if slots[name] is not None:
            title, value = slot_title(scene.domain, name), shown(slots[name])
            events += scene.say(phrases.CORRECTED, slot=title, value=value)
        stale = (each for each in _confirmations_of(run, name) if slots.get(each) is not None)
        events += [ev.SlotSet(each, None) for each in stale]
    return events


def _confirmations_of(run: FormRun, corrected: str) -> list[str]:
    """The form's own yes-or-no questions that quote the slot, and so must be asked again."""
    domain = run.scene.domain

    def quotes(name: str) -> bool:
        responses = (f"utter_ask_{run.form.name}_{name}", f"utter_ask_{name}")
        variations = [each for response in responses for each in domain.responses.get(response, ())]
        return any(f"{{{corrected}}}".encode() in dumps(each.content) for each in variations)

    return [
        name
        for name in run.form.required_slots
        if name in domain.slots
        and any(mapping.type == "from_intent" for mapping in domain.slots[name].mappings)
        and quotes(name)
    ]


async def _not_understood(reading: Reading) -> list[ev.Event]:
    run, scene = reading.run, reading.scene
    if question := clarifying_question(scene, reading.message):
        return [*READ_BACK.erase(run.tracker), *question]
    message = reading.message
    if says_yes(message, scene.repair) or hesitates(message) or reading.spotter.repeats_answer:
        note(scene, "ask_again", "the message adds nothing, and is no clear yes to the values")
        return await run.go_on([])
    note(scene, "ask_again", "the message is neither an answer nor anything else known")
    scene.turn.fell_back = True
    apology = scene.say(NOT_UNDERSTOOD)
    return apology if is_last_straw(scene) else await run.go_on(apology)
