"""The stack of tasks that were set aside, and the way back to them."""

from collections.abc import Iterable

from sportello.core import events as ev
from sportello.core.domain import Form
from sportello.core.jsontext import JsonObject
from sportello.core.names import ACTION_LISTEN
from sportello.dialogue.forms.run import FormRun
from sportello.dialogue.mappings import Fill
from sportello.dialogue.notes import SKIPPED, TASKS
from sportello.dialogue.repair.acts import log_as, note
from sportello.dialogue.scene import Scene, supposing
from sportello.dialogue.wording import readable

_DEEPEST_STACK = 10


def task_title(form: Form) -> str:
    return form.title or readable(form.name)


def waiting_tasks(scene: Scene) -> list[JsonObject]:
    """Without those whose form a newer model no longer has."""
    return [task for task in TASKS.read(scene.tracker) or () if task["form"] in scene.domain.forms]


def set_aside(run: FormRun, *, for_task: bool) -> list[ev.Event]:
    """For a question the slots stay readable; for another task they are cleared, as it may
    share some. Either way they come back as they were."""
    scene, loop = run.scene, run.tracker.state.loop
    trigger, slots = loop and loop.trigger, scene.slots()
    task = {
        "form": run.form.name,
        "slots": {name: slots.get(name) for name in run.form.required_slots},
        "skipped": SKIPPED.read(run.tracker),
        "intent": trigger and trigger.intent,
        "message_id": trigger and trigger.message_id,
        "ask_first": for_task,
    }
    stack = [*waiting_tasks(scene), task][-_DEEPEST_STACK:]
    return [*run.put_away(keep_slots=not for_task), TASKS.write(stack)]


async def resume(
    scene: Scene, reason: str, answers: Iterable[Fill] = (), task: JsonObject | None = None
) -> None:
    """Logs the task's opening again, so that its rule or story goes on as if never left."""
    tasks = waiting_tasks(scene)
    task = task or tasks[-1]
    rest = [each for each in tasks if each != task]
    form = scene.domain.forms[task["form"]]
    note(scene, "resume", reason)
    text, metadata = f"EXTERNAL: {task['intent']}", {"is_external": True}
    parse = {"intent": {"name": task["intent"]}, "entities": [], "text": text}
    opening = ev.UserUttered(text, parse, message_id=task["message_id"], metadata=metadata)
    listening = ev.ActionExecuted(ACTION_LISTEN, hide_rule_turn=True)
    scene.log([TASKS.write(rest), listening, opening])

    given = {fill.slot: fill.value for fill in answers}
    slots = scene.slots()
    restored = (task["slots"] | given).items()
    events = [
        ev.ActiveLoop(form.name),
        *(ev.SlotSet(name, value) for name, value in restored if slots.get(name) != value),
        *([SKIPPED.write(task["skipped"])] if task["skipped"] else []),
    ]
    run = FormRun(form, scene, scene.tracker)
    validated = await run.validate(given, supposing(scene.tracker, events))
    log_as(scene, form.name, await run.go_on([*events, *validated]))


def drop_latest(scene: Scene) -> list[ev.Event]:
    *rest, task = waiting_tasks(scene)
    unanswered = (name for name, value in task["slots"].items() if value is None)
    scene.turn.note("form", task["form"], status="abandoned", slot=next(unanswered, None))
    return [TASKS.write(rest)]
