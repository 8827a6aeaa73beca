"""Asks which of two likely intents was meant."""

from dataclasses import replace

from sportello.core import events as ev
from sportello.core.jsontext import dumps
from sportello.core.names import ACTION_LISTEN, NLU_FALLBACK, OUT_OF_SCOPE
from sportello.dialogue.repair import phrases
from sportello.dialogue.repair.acts import note, plan
from sportello.dialogue.scene import Scene, supposing
from sportello.dialogue.wording import readable

_RUNNER_UP_SHARE, _TOGETHER = 0.6, 0.55


def clarifying_question(scene: Scene, message: ev.UserUttered) -> list[ev.Event]:
    """Nothing, unless two intents are close, likely between them, and lead to different things."""
    ranking = message.parse_data.get("intent_ranking") or []
    rivals = [each for each in ranking if each["name"] != NLU_FALLBACK][:2]
    if not scene.repair.clarify or len(rivals) < 2:
        return []
    first, second = (each["confidence"] for each in rivals)
    names = [each["name"] for each in rivals]
    if second < _RUNNER_UP_SHARE * first or first + second < _TOGETHER or OUT_OF_SCOPE in names:
        return []
    actions = {_first_action(scene, message, name) for name in names}
    if None in actions or len(actions) < 2:
        return []
    note(scene, "clarify", f"{names[0]} ({first:.2f}) and {names[1]} ({second:.2f}) are too close")
    entities = {each["entity"]: each.get("value") for each in message.entities}
    suffix = dumps(entities).decode() if entities else ""
    buttons = [{"title": _title(scene, name), "payload": f"/{name}{suffix}"} for name in names]
    return scene.say(phrases.WHICH_ONE, buttons)


def _first_action(scene: Scene, message: ev.UserUttered, intent: str) -> str | None:
    meant = replace(message, parse_data=message.parse_data | {"intent": {"name": intent}})
    events = [ev.ActiveLoop(None), ev.ActionExecuted(ACTION_LISTEN, hide_rule_turn=True), meant]
    found = plan(scene, supposing(scene.tracker, events))
    return found.first.action if found else None


def _title(scene: Scene, intent: str) -> str:
    declared = scene.domain.intents.get(intent)
    title = (declared and declared.title) or readable(intent)
    return title[:1].upper() + title[1:]
