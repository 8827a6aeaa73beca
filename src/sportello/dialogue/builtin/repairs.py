"""The actions that patterns are made of. Each finds what it is about in its pattern's context."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from itertools import dropwhile, takewhile
from time import time
from typing import Any

from sportello.core import commands as c
from sportello.core import events as ev
from sportello.core.jsontext import JsonObject, dumps
from sportello.core.names import ACTION_ANSWER, ACTION_CHITCHAT, ACTION_LISTEN, LANGUAGE_SLOT
from sportello.core.phrases import Phrase
from sportello.core.tracker import Applied, Tracker
from sportello.dialogue import phrases
from sportello.dialogue.builtin.basics import nothing
from sportello.dialogue.patterns import NO_ANSWER
from sportello.dialogue.readers.words import vocabulary
from sportello.dialogue.scene import BuiltIn, Scene, supposing
from sportello.dialogue.stack import pattern, yes_or_no
from sportello.dialogue.tasks import OpenTask
from sportello.dialogue.wording import readable, slot_title
from sportello.languages import wording

Events = list[ev.Event]

REPAIRS: dict[str, BuiltIn] = dict.fromkeys(
    ("action_run_slot_rejections", "action_handoff_metric"), nothing
)
_REFUSAL = "utter_no_answer"
_OFFERS = frozenset({"utter_offer_person", "utter_ask_resume", "utter_ask_retry"})


def _repair(work: Callable[[Scene, JsonObject], Any]) -> Callable[[Scene, JsonObject], Any]:
    """Registers `action_` and the function's name."""

    async def action(scene: Scene, tracker: Tracker) -> Events:
        return await work(scene, scene.stack.top.context if scene.stack.top else {}) or []

    REPAIRS[f"action_{work.__name__}"] = action
    return work


def _of_task(work: Callable[[Scene, OpenTask], Any]) -> None:
    """The same, for one that does nothing once its task is gone."""

    @wraps(work)
    async def with_task(scene: Scene, context: JsonObject) -> Any:
        return (task := _task(scene, context)) and await work(scene, task)

    _repair(with_task)


def _task(scene: Scene, context: JsonObject) -> OpenTask | None:
    frame = scene.stack.find(context["frame"]) if "frame" in context else scene.stack.current
    return OpenTask.of(scene, frame) if frame else None


@_of_task
async def cancel_flow(scene: Scene, task: OpenTask) -> None:
    scene.note("cancel", task=task.frame.task)
    task.drop()


@_repair
async def clean_stack(scene: Scene, context: JsonObject) -> None:
    for frame in reversed(scene.stack.tasks):
        OpenTask.of(scene, frame).drop()


REPAIRS["action_cancel_interrupted_flows"] = REPAIRS["action_clean_stack"]
REPAIRS["action_continue_interrupted_flow"] = nothing  # A task goes on unless it is dropped.


@_repair
async def correct_flow_slot(scene: Scene, context: JsonObject) -> None:
    """The values are checked before anything acknowledges them."""
    if not ((task := _task(scene, context)) and (values := context.get("corrected_slots"))):
        return
    for name in values:
        scene.note("correct", slot=name)
    task.return_to(values)
    await task.take(values)
    slots, closed = scene.slots(), scene.repertoire.closed_slots(task.frame.task)
    context["changed"] = [n for n in values if slots.get(n) is not None and n not in closed]
    colon, comma = (wording(f"{each}_separator", scene.language) for each in ("label", "list"))
    context["corrections"] = comma.join(
        slot_title(scene.domain, n)
        + (f"{colon}{scene.spoken(n, slots[n])}" if n in context["changed"] else "")
        for n in context["changed"] or values
    )


@_repair
async def acknowledge_correction(scene: Scene, context: JsonObject) -> Events:
    events, slots = [], scene.slots()
    for name in context.get("changed", ()):
        title, value = slot_title(scene.domain, name), scene.spoken(name, slots[name])
        events += scene.say(Phrase("utter_corrected"), slot=title, value=value)
    return events


@_of_task
async def go_back(scene: Scene, task: OpenTask) -> Events:
    order, asked = [each.name for each in task.task.fields], task.frame.asked
    settled = task.settled()
    if task.frame.kind != "flow" and asked in order:  # Early answers are not behind the person.
        settled = [name for name in settled if order.index(name) < order.index(asked)]
    # Behind a read-back that was acted on lies only the same submission once more.
    has_acted = any(task.frame.runs.values()) and not task.frame.has_failed
    if not settled or (has_acted and settled[-1] in scene.repertoire.read_backs(task.frame.task)):
        scene.note("go_back", "nothing_before")
        return scene.say(Phrase("utter_already_done" if settled else "utter_cannot_go_back"))
    scene.note("go_back", slot=settled[-1])
    task.return_to(settled[-1:])
    return [ev.SlotSet(settled[-1], None)]


@_of_task
async def explain(scene: Scene, task: OpenTask) -> Events:
    slot = task.frame.asked
    scene.note("explain", slot=slot)
    return (
        scene.respond_if_defined(f"utter_explain_{task.frame.task}_{slot}", scene.tracker)
        or scene.respond_if_defined(f"utter_explain_{slot}", scene.tracker)
        or await _response_about_question(scene, task)
        or scene.say(Phrase("utter_explain"), task=task.task.title)
    )


async def _response_about_question(scene: Scene, task: OpenTask) -> Events:
    """A CALM project keeps its explanations among the responses that no flow uses."""
    if not (scene.repertoire.as_in_calm and task.frame.asked):
        return []
    about = ev.UserUttered(f"{readable(task.frame.asked)}: {task.frame.question}")
    events = await scene.perform(ACTION_CHITCHAT, supposing(scene.tracker, [about]))
    scene.turn.fell_back = False
    return events


@_repair
async def wait(scene: Scene, context: JsonObject) -> Events:
    scene.note("wait")
    question = task.question() if (task := _task(scene, context)) else None
    # A read-back is made again, or an "ok" to these words would submit.
    if task and question and question.kind == "slot" and task.is_unanswered:
        task.frame.is_waiting = True
    return scene.say(Phrase("utter_take_your_time"))


@_repair
async def repeat_bot_messages(scene: Scene, context: JsonObject) -> Events:
    """What the assistant said in its last turn. A question that still stands is asked anew."""

    def is_listen(entry: Applied) -> bool:
        return entry.action is not None and entry.action.name == ACTION_LISTEN

    scene.note("repeat")
    earlier = dropwhile(lambda entry: not is_listen(entry), reversed(scene.tracker.applied))
    next(earlier, None)
    turn = takewhile(lambda entry: not (is_listen(entry) or entry.continues_loop), earlier)
    said = [entry.event for entry in turn if isinstance(entry.event, ev.BotUttered)][::-1]
    frame = scene.stack.current
    is_standing = frame and frame.question and OpenTask.of(scene, frame).is_unanswered
    if frame and is_standing and said and (said[-1].text or "").endswith(frame.question):
        frame.is_waiting = True
    elif frame or (said and said[-1].response in _OFFERS):
        said = said[:-1] if frame and frame.status == "aside" else []
    if not (said or frame):
        return scene.say(Phrase("utter_nothing_open"))
    return [replace(each, timestamp=time()) for each in said]


@_repair
async def trigger_search(scene: Scene, context: JsonObject) -> Events:
    if scene.outside.has_documents:
        events = await scene.perform(ACTION_ANSWER, scene.tracker)
        is_refusal = any(getattr(each, "response", None) == _REFUSAL for each in events)
        if not (is_refusal and scene.repertoire.as_in_calm) or _REFUSAL in scene.domain.responses:
            return events
        scene.stack.frames.append(pattern("cannot_handle", reason=NO_ANSWER))
        return [each for each in events if not isinstance(each, ev.BotUttered)]
    scene.turn.fell_back = True
    return scene.say(Phrase("utter_no_knowledge_base"))


@_repair
async def reset_routing(scene: Scene, context: JsonObject) -> Events:
    """Forgets the slots that flows and rules do not share, unless a task still needs them."""
    if any(each.status != "submitting" for each in scene.stack.tasks):
        return []
    values = scene.slots()
    return [
        ev.SlotSet(name, slot.initial_value)
        for name, slot in scene.domain.slots.items()
        if values[name] != slot.initial_value
        if not (slot.shared_for_coexistence or slot.claim or name == LANGUAGE_SLOT)
    ]


@_repair
async def hangup(scene: Scene, context: JsonObject) -> Events:
    return [ev.Restarted()]


@_of_task
async def offer_resume(scene: Scene, task: OpenTask) -> Events:
    task.frame.status = "aside"
    scene.note("offer_resume", task=task.frame.task)
    yes, no = c.StartTask(task.frame.task), c.Cancel()
    return _offer(scene, "resume", "utter_ask_resume", [yes], [no], task=task.task.title)


@_of_task
async def offer_retry(scene: Scene, task: OpenTask) -> Events:
    scene.note("offer_retry", task=task.frame.task)
    yes, no = c.StartTask(task.frame.task), c.Cancel()
    return _offer(scene, "retry", "utter_ask_retry", [yes], [no], task=task.task.title)


@_repair
async def offer_person(scene: Scene, context: JsonObject) -> Events:
    scene.note("offer_person", count=scene.repair.misses)
    return _offer(scene, "person", "utter_offer_person", [c.HandOver()], [])


@_repair
async def ask_back(scene: Scene, context: JsonObject) -> Events:
    """About the first of the commands; a yes gives them all."""
    first, *rest = map(c.command_from_json, context["commands"])
    scene.note("ask_back", command=str(first))
    sure, task = [replace(first, confidence=1.0), *rest], _task(scene, context)
    if isinstance(first, c.SetSlot):
        is_change = task is not None and first.slot in task.settled()
        field = task.describe().field(first.slot) if task else None
        labels = (
            each.label for each in (field.options if field else ()) if each.value == first.value
        )
        value = next(labels, None) or scene.spoken(first.slot, first.value)
        response = "utter_ask_is_change" if is_change else "utter_ask_is_right"
        values = {"value": value, "slot": slot_title(scene.domain, first.slot)}
    elif isinstance(first, c.StartTask):
        response, values = "utter_ask_is_task", {"task": scene.repertoire.tasks[first.task].title}
    else:
        response, values = "utter_ask_is_cancel", {"task": task.task.title if task else ""}
    return _offer(scene, "doubt", response, sure, [], **values)


@_repair
async def clarify_flows(scene: Scene, context: JsonObject) -> None:
    """Puts the options on offer, so that one can be picked however a pattern words them."""
    entities, options = context.get("entities") or {}, list[JsonObject]()
    for name in context.get("ids", ()):
        if task := scene.repertoire.at_start.get(name):
            start = [c.StartTask(name).to_json()]
            option = {"label": task.title, "payload": f"/StartFlow({name})", "commands": start}
        else:
            title = (each := scene.domain.intents.get(name)) and each.title
            payload = f"/{name}{dumps(entities).decode() if entities else ''}"
            option = {"label": title or readable(name), "payload": payload, "intent": name}
        options.append(option | {"value": name})
    titles = wording("list_separator", scene.language).join(each["label"] for each in options)
    context |= {"options": titles, "clarification_options": titles}
    scene.note("clarify", options=", ".join(context.get("ids", ())))
    scene.stack.offer = {"kind": "which", "about": "task", "options": options, "entities": entities}


@_repair
async def ask_which(scene: Scene, context: JsonObject) -> Events:
    return scene.say(Phrase("utter_ask_which"), _buttons(scene))


@_of_task
async def ask_what_to_change(scene: Scene, task: OpenTask) -> Events:
    scene.note("correct", "change")
    values, closed = task.values(), scene.repertoire.closed_slots(task.frame.task)
    options = [
        {
            "label": slot_title(scene.domain, name),
            "value": name,
            "payload": f"/{vocabulary.CHANGE}{dumps({vocabulary.SLOT_ENTITY: name}).decode()}",
            "commands": [c.SetSlot(name, None).to_json()],
        }
        for name in task.settled()
        if values.get(name) is not None and name not in closed
    ]
    if scene.repair.cancel:
        label, payload = scene.label(Phrase("utter_button_cancel")), f"/{vocabulary.CANCEL}"
        cancel = [c.Cancel().to_json()]
        options.append({"label": label, "value": "cancel", "payload": payload, "commands": cancel})
    scene.stack.offer = {"kind": "which", "about": "change", "options": options}
    return scene.say(Phrase("utter_ask_what_to_change"), _buttons(scene))


def _offer(
    scene: Scene, about: str, response: str, yes: list[Any], no: list[Any], **values: Any
) -> Events:
    offer = yes_or_no(about, [each.to_json() for each in yes], [each.to_json() for each in no])
    accept = Phrase("utter_button_retry") if about == "retry" else phrases.YES
    intents = (scene.repair.yes_intent, scene.repair.no_intent)
    for option, phrase, intent in zip(offer["options"], (accept, phrases.NO), intents, strict=True):
        option |= {"label": scene.label(phrase), "payload": f"/{intent}"}
    scene.stack.offer = offer
    said = scene.say(Phrase(response), _buttons(scene), **values)
    scene.stack.offer["text"] = " ".join(e.text or "" for e in said if isinstance(e, ev.BotUttered))
    return said


def _buttons(scene: Scene) -> list[JsonObject]:
    return [
        {"title": each["label"][:1].upper() + each["label"][1:], "payload": each["payload"]}
        for each in (scene.stack.offer or {}).get("options", ())
    ]
