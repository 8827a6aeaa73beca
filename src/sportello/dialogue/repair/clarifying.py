"""Finds out what a vague message is for: by its values, by asking, and from the answer to that."""

import re
from dataclasses import replace
from typing import NamedTuple

from sportello.core import events as ev
from sportello.core.jsontext import JsonObject, dumps
from sportello.core.names import (
    ACTION_ANSWER,
    ACTION_HANDOFF,
    ACTION_LISTEN,
    NLU_FALLBACK,
    OUT_OF_SCOPE,
    REQUESTED_SLOT,
)
from sportello.dialogue.asking import is_question
from sportello.dialogue.forms.free_text import is_persons_name, takes_text
from sportello.dialogue.notes import OPTIONS, TASKS
from sportello.dialogue.phrases import NOT_UNDERSTOOD
from sportello.dialogue.repair import phrases
from sportello.dialogue.repair.acts import Plan, note, plan
from sportello.dialogue.repair.cues import CUED, has_cue
from sportello.dialogue.repair.waiting import is_last_straw
from sportello.dialogue.scene import Scene, supposing
from sportello.dialogue.wording import readable

_RUNNER_UP_SHARE, _TOGETHER = 0.6, 0.55
_WORTH_ASKING, _RIVAL = 0.15, 0.25
_PLACES = [
    re.compile(rf"\W*(?:the |la |il |l')?(?:{words})(?: one| option)?(?: please)?\W*", re.I)
    for words in ("1|first|former|prim[oa]|第一个?|前者", "2|second[oa]?|latter|第二个?|后者")
]


class _Option(NamedTuple):
    intent: str
    confidence: float
    plan: Plan


def clarifying_question(scene: Scene, message: ev.UserUttered) -> list[ev.Event]:
    """Nothing, unless two intents are close, likely between them, and lead to different things."""
    rivals = _ranking(message)[:2]
    if not scene.repair.clarify or len(rivals) < 2:
        return []
    first, second = (each["confidence"] for each in rivals)
    if second < _RUNNER_UP_SHARE * first or first + second < _TOGETHER:
        return []
    options = _options(scene, message, rivals)
    return _ask_which(scene, message, options) if len(options) == 2 else []


def suggestions(scene: Scene, message: ev.UserUttered) -> list[ev.Event]:
    """For a message that nothing answers, the two likeliest things to do, if one is a task."""
    if not scene.repair.clarify or not _is_unclaimed(scene, message, []):
        return []
    options = _options(scene, message, _ranking(message))[:2]
    is_likely = sum(each.confidence for each in options) >= _WORTH_ASKING
    if not (is_likely or any(_takes_values(scene, each, message) for each in options)):
        return []
    is_look_up = any(each.plan.first.action == ACTION_ANSWER for each in options)
    if is_look_up or len(options) < 2 or not any(each.plan.form for each in options):
        return []
    scene.turn.fell_back = True
    apology = scene.say(NOT_UNDERSTOOD)
    return apology if is_last_straw(scene) else apology + _ask_which(scene, message, options)


def as_meant(scene: Scene, message: ev.UserUttered) -> ev.UserUttered:
    """The message under the intent that it picks among those offered, or that its values imply."""
    if offered := OPTIONS.read(scene.tracker):
        scene.log(OPTIONS.erase(scene.tracker))
        if intent := _picked(scene, message, offered["intents"]):
            note(scene, "clarify", f"the person picked {intent}")
            given = {each["entity"] for each in message.entities}
            earlier = [{"entity": k, "value": v} for k, v in offered["entities"].items()]
            is_place = any(each.fullmatch(message.text or "") for each in _PLACES)
            kept = [each for each in earlier if is_place or each["entity"] not in given]
            return _under(intent, message, kept if is_place else [*kept, *message.entities])
    is_busy = scene.tracker.state.loop or TASKS.read(scene.tracker)
    if is_busy:
        intent = _aside(scene, message) or _other_task_for_values(scene, message)
    else:
        intent = _task_for_values(scene, message)
    return _under(intent, message, message.entities) if intent else message


def _task_for_values(scene: Scene, message: ev.UserUttered) -> str | None:
    """The one task that "Rome, three people" can be meant for."""
    if not (scene.repair.early_answers and message.entities):
        return None
    if not _is_unclaimed(scene, message, [message]):
        return None
    options = _options(scene, message, _ranking(message))
    tasks = [each for each in options if _takes_values(scene, each, message)]
    if len(tasks) != 1 or (is_question(message.text or "") and tasks[0].confidence < _WORTH_ASKING):
        return None
    note(scene, "early_answers", f"only {tasks[0].plan.form} has a use for the message's values")
    return tasks[0].intent


def _other_task_for_values(scene: Scene, message: ev.UserUttered) -> str | None:
    """In "wait, two oolongs first", the two is no correction of a booking, which has no drink."""
    form = scene.tracker.state.loop_name
    if not (form and scene.repair.switch_tasks) or _awaits_free_text(scene):
        return None
    # Dates and amounts fit many tasks, and people add them where none was asked for.
    names = {each["entity"] for each in message.entities if "additional_info" not in each}
    if names <= _entities_for(scene, form) or is_question(message.text or ""):
        return None
    if message.confidence >= scene.repair.confident and _plan_for(scene, message, message.intent):
        return None
    likely = [each for each in _ranking(message) if each["confidence"] >= _WORTH_ASKING]
    options = _options(scene, message, likely)
    if len(options) != 1 or not _takes_values(scene, options[0], message):
        return None
    note(scene, "switch_task", f"only {options[0].plan.form} has a use for the message's values")
    return options[0].intent


def _awaits_free_text(scene: Scene) -> bool:
    asked = scene.domain.slots.get(scene.tracker.state.slots.get(REQUESTED_SLOT) or "")
    return asked is not None and takes_text(asked) and not is_persons_name(asked)


def _aside(scene: Scene, message: ev.UserUttered) -> str | None:
    """In a task, a doubtful question is answered if it can be: that sets nothing aside."""
    rivals = _ranking(message)[:2]
    if len(rivals) < 2 or rivals[1]["confidence"] < _RIVAL or not is_question(message.text or ""):
        return None
    if not scene.repair.questions or _awaits_free_text(scene):
        return None
    if any(each["name"] in CUED and has_cue(each["name"], message) for each in rivals):
        return None
    answers = [each for each in _options(scene, message, rivals) if not each.plan.form]
    if len(answers) != 1 or answers[0].plan.first.action == ACTION_HANDOFF:
        return None
    note(scene, "question", f"of two likely intents, only {answers[0].intent} is a question")
    return answers[0].intent


def _picked(scene: Scene, message: ev.UserUttered, offered: list[str]) -> str | None:
    if (message.text or "/").startswith("/") or message.is_external:
        return None
    for place, intent in zip(_PLACES, offered, strict=True):
        if place.fullmatch(message.text or ""):
            return intent
    if message.intent in offered:
        return message.intent
    if message.confidence >= scene.repair.confident and _plan_for(scene, message, message.intent):
        return None
    ranked = {each["name"]: each["confidence"] for each in _ranking(message)}
    (low, _), (high, intent) = sorted((ranked.get(each, 0.0), each) for each in offered)
    return intent if high >= max(_RIVAL, 3 * low) else None


def _ask_which(scene: Scene, message: ev.UserUttered, options: list[_Option]) -> list[ev.Event]:
    scores = " and ".join(f"{each.intent} ({each.confidence:.2f})" for each in options)
    note(scene, "clarify", f"{scores} are too close")
    entities = {each["entity"]: each.get("value") for each in message.entities}
    suffix = dumps(entities).decode() if entities else ""
    names = [each.intent for each in options]
    buttons = [{"title": _title(scene, name), "payload": f"/{name}{suffix}"} for name in names]
    offered = OPTIONS.write({"intents": names, "entities": entities})
    return [offered, *scene.say(phrases.WHICH_ONE, buttons)]


def _ranking(message: ev.UserUttered) -> list[JsonObject]:
    ranking = message.parse_data.get("intent_ranking") or ()
    return [each for each in ranking if each["name"] != NLU_FALLBACK]


def _options(scene: Scene, message: ev.UserUttered, ranking: list[JsonObject]) -> list[_Option]:
    """The intents that the project does something about, each something else."""
    options: list[_Option] = []
    for each in ranking:
        found = None if each["name"] == OUT_OF_SCOPE else _plan_for(scene, message, each["name"])
        taken = {option.plan.first.action for option in options}
        # Two intents may start one form, and differ in what they fill.
        if found and (found.form or found.first.action not in taken):
            options.append(_Option(each["name"], each["confidence"], found))
    return options


def _takes_values(scene: Scene, option: _Option, message: ev.UserUttered) -> bool:
    """The option's form has a slot for each of the entities, and they are more than a number."""
    given = {each["entity"] for each in message.entities} & scene.domain.entities.keys()
    return bool(given - {"number"}) and given <= _entities_for(scene, option.plan.form)


def _entities_for(scene: Scene, form_name: str | None) -> set[str | None]:
    form = scene.domain.forms.get(form_name or "")
    slots = (scene.domain.slots.get(name) for name in (form.required_slots if form else ()))
    return {mapping.entity for slot in slots if slot for mapping in slot.mappings}


def _is_unclaimed(scene: Scene, message: ev.UserUttered, pending: list[ev.Event]) -> bool:
    """`pending` holds the message, if it is not logged yet."""
    if (message.text or "/").startswith("/") or message.is_external:
        return False
    tracker = supposing(scene.tracker, pending)
    return message.intent == NLU_FALLBACK or scene.ensemble.decide(tracker).choice.is_fallback


def _plan_for(scene: Scene, message: ev.UserUttered, intent: str | None) -> Plan | None:
    meant = _under(intent, message, message.entities)
    events = [ev.ActiveLoop(None), ev.ActionExecuted(ACTION_LISTEN, hide_rule_turn=True), meant]
    return plan(scene, supposing(scene.tracker, events))


def _under(
    intent: str | None, message: ev.UserUttered, entities: list[JsonObject]
) -> ev.UserUttered:
    meant = {"name": intent, "confidence": 1.0}
    parse = {"intent": meant, "intent_ranking": [meant], "entities": entities}
    return replace(message, parse_data=message.parse_data | parse)


def _title(scene: Scene, intent: str) -> str:
    declared = scene.domain.intents.get(intent)
    title = (declared and declared.title) or readable(intent)
    return title[:1].upper() + title[1:]
