"""Repair's first look at a message. What it leaves alone goes to the policies as usual."""

from sportello.core import events as ev
from sportello.core.names import ACTION_HANDOFF, COMMAND_INTENTS, NLU_FALLBACK
from sportello.dialogue.forms.run import FormRun
from sportello.dialogue.forms.spotting import Spotter
from sportello.dialogue.notes import OFFER
from sportello.dialogue.phrases import CANCELLED
from sportello.dialogue.repair import examples as intents
from sportello.dialogue.repair import phrases
from sportello.dialogue.repair.acts import log_as, log_repair, note, plan
from sportello.dialogue.repair.clarifying import clarifying_question, suggestions
from sportello.dialogue.repair.commands import last_replies
from sportello.dialogue.repair.cues import has_cue, is_sure_to_cancel
from sportello.dialogue.repair.in_form import hear_in_form
from sportello.dialogue.repair.tasks import (
    drop_latest,
    resume,
    set_aside,
    task_title,
    waiting_tasks,
)
from sportello.dialogue.repair.vocabulary import enabled_commands
from sportello.dialogue.repair.waiting import PERSON, RESUME
from sportello.dialogue.scene import Scene
from sportello.dialogue.slot_filling import extract_slots
from sportello.dialogue.stance import calls_off, opens_with_yes, says_no, says_yes, wants_to_go_on


async def hear_with_repair(scene: Scene, message: ev.UserUttered) -> None:
    if message.intent in COMMAND_INTENTS:
        return
    loop, offer = scene.tracker.state.loop, OFFER.read(scene.tracker)
    form = scene.domain.forms.get(loop.name) if loop and loop.name in scene.built_ins else None
    # A rejected form is in the hands of one of the project's stories.
    run = FormRun(form, scene, scene.tracker) if form and loop and not loop.rejected else None
    scene.log(OFFER.erase(scene.tracker))
    if offer == PERSON and await _answers_offer_of_person(scene, message, run):
        return
    if offer == RESUME and await _answers_offer_to_resume(scene, message):
        return
    if run:
        await hear_in_form(run, message)
    elif loop or not _repairs_between_tasks(scene, message):
        scene.log(await extract_slots(scene, scene.tracker))


async def _answers_offer_of_person(
    scene: Scene, message: ev.UserUttered, run: FormRun | None
) -> bool:
    if says_yes(message, scene.repair):
        log_repair(scene, set_aside(run, for_task=True) if run else [], then=ACTION_HANDOFF)
    elif not says_no(message, scene.repair):
        return False
    elif run:
        log_as(scene, run.form.name, await run.go_on(scene.say(phrases.ALL_RIGHT)))
    else:
        log_repair(scene, scene.say(phrases.ALL_RIGHT))
    return True


async def _answers_offer_to_resume(scene: Scene, message: ev.UserUttered) -> bool:
    if not (tasks := waiting_tasks(scene)):
        return False
    form, found = scene.domain.forms[tasks[-1]["form"]], plan(scene, scene.tracker)
    filled = {name: value for name, value in tasks[-1]["slots"].items() if value is not None}
    unanswered = next((name for name in form.required_slots if name not in filled), None)
    spotted = Spotter(scene, form, message, filled, unanswered).spot()
    answers = [*spotted.answers, *spotted.corrections]
    is_about_else = found and found.form != form.name and message.intent != NLU_FALLBACK
    # Values alone answer the waiting task; with its opening intent, they begin a new one.
    takes_it_up = not is_about_else and (
        opens_with_yes(message) or bool(answers) != bool(found and found.form)
    )
    goes_on = wants_to_go_on(message, scene.repair, task_title(form))
    gives_up = calls_off(message, task_title(form)) or (
        not goes_on and (is_sure_to_cancel(message, scene.repair) or says_no(message, scene.repair))
    )
    if gives_up and not answers:
        note(scene, "cancel", f"the person does not want to go back to {form.name}")
        log_repair(scene, [*drop_latest(scene), *scene.say(CANCELLED)])
    elif goes_on or message.intent == intents.GO_BACK or takes_it_up:
        log_repair(scene, [])
        await resume(scene, "the person wants to go back to it", answers)
    else:
        return False
    return True


def _repairs_between_tasks(scene: Scene, message: ev.UserUttered) -> bool:
    is_misheard = message.intent == intents.WAIT and not has_cue(intents.WAIT, message)
    if message.intent in enabled_commands(scene.repair) and not is_misheard:
        if plan(scene, scene.tracker) or _is_for_documents(scene, message):
            return False
        said = last_replies(scene) if message.intent == intents.REPEAT else []
        if message.intent == intents.WAIT:
            note(scene, "wait", "the person needs a moment")
            said = scene.say(phrases.TAKE_YOUR_TIME)
        if not (said or waiting_tasks(scene)):
            note(scene, "nothing_open", f"{message.intent} came with no task open")
            said = scene.say(phrases.NOTHING_OPEN)
        log_repair(scene, said)
        return True
    if _is_for_documents(scene, message):
        return False
    if question := clarifying_question(scene, message) or suggestions(scene, message):
        log_repair(scene, question)
    return bool(question)


def _is_for_documents(scene: Scene, message: ev.UserUttered) -> bool:
    """Documents that hold an answer come before a doubtful guess at an intent."""
    is_doubtful = message.intent == NLU_FALLBACK or message.confidence < scene.repair.confident
    return is_doubtful and scene.outside.has_documents and scene.outside.can_answer(scene.tracker)
