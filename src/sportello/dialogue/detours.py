"""What the assistant tries before it falls back: the open form, then the documents."""

from sportello.core import events as ev
from sportello.core import names
from sportello.core.names import ACTION_ANSWER, ACTION_LISTEN
from sportello.core.reasons import Reason
from sportello.dialogue.mappings import fills
from sportello.dialogue.policies.base import ENGINE, Choice
from sportello.dialogue.readers.words.reader import is_typed
from sportello.dialogue.readers.words.stance import CERTAIN
from sportello.dialogue.scene import Scene
from sportello.dialogue.slot_filling import apply_fills

_UNCLAIMED = frozenset({names.NLU_FALLBACK, names.OUT_OF_SCOPE})


async def detour(scene: Scene, voted: Choice) -> Choice | None:
    """A better choice than the policies', if they chose to give up."""
    state = scene.tracker.state
    if voted.is_fallback and (scene.turn.fell_back or _was_answered_by_documents(scene)):
        return _back_to_waiting(scene, voted)
    if state.action != ACTION_LISTEN or voted.is_binding:
        return None
    if voted.is_fallback and await _answers_idle_form(scene):
        return _engine_choice(str(state.loop_name), "answers_question")
    message = scene.tracker.latest_message
    if not (message and scene.outside.has_documents) or message.is_external:
        return None
    is_unclaimed = message.intent in _UNCLAIMED and not voted.names_loop
    if is_typed(message) and (
        voted.is_fallback or (is_unclaimed and await scene.outside.can_answer(scene.tracker))
    ):
        return _engine_choice(ACTION_ANSWER, "unclaimed")
    return None


async def documents_come_first(scene: Scene, message: ev.UserUttered) -> bool:
    """For their own buttons, and for a question that they clearly answer.

    An intent is only the nearest of a few, so "how much is a visit?" is taken for a booking,
    and "I lost my card" for paying one.
    """
    outside, text = scene.outside, message.text or ""
    if not (outside.has_documents and is_typed(message)):
        return False
    if outside.is_documents_button(text, scene.tracker):
        return True
    purpose = scene.repertoire.purpose(message.intent)
    is_look_up = purpose and purpose.action in {ACTION_ANSWER, names.ACTION_SERVICE_STATUS}
    # Only the very words of an example get 1. An action may know what no page does.
    is_fixed = purpose and (purpose.task or str(purpose.action).startswith("utter_"))
    certain = 1.0 if is_fixed else CERTAIN
    is_taught = message.confidence >= certain and message.intent not in _UNCLAIMED
    if is_look_up or is_taught:
        return False
    requests = scene.repertoire.examples.get((purpose and purpose.task) or "", ())
    return await outside.answers_for_sure(text, scene.tracker, requests)


def is_fallback(scene: Scene, choice: Choice) -> bool:
    """Whether the choice admits that the message was not understood."""
    state = scene.tracker.state
    if choice.is_fallback or state.action != ACTION_LISTEN or state.message is None:
        return choice.is_fallback
    is_taken_up = choice.is_binding or choice.policy == ENGINE or choice.action == ACTION_ANSWER
    ranking = state.message.parse_data.get("intent_ranking") or [{}]
    # A fallback intent, under whatever name, is put in front of the real ranking.
    is_stand_in = state.message.intent == names.NLU_FALLBACK or (
        "fallback" in (state.message.intent or "") and len(ranking) > 1
    )
    return is_stand_in and not is_taken_up


def _was_answered_by_documents(scene: Scene) -> bool:
    return scene.tracker.state.action == ACTION_ANSWER


def _back_to_waiting(scene: Scene, voted: Choice) -> Choice | None:
    """Falling back twice in one turn would repeat the apology, or rewind an earlier message."""
    loop = scene.tracker.state.loop
    if loop and _was_answered_by_documents(scene):
        return _engine_choice(loop.name, "form_asks_again")
    has_fallen_back = any(
        isinstance(event, ev.ActionExecuted) and event.name == voted.action
        for event in scene.turn.events
    )
    if has_fallen_back or _was_answered_by_documents(scene):
        return _engine_choice(ACTION_LISTEN, "nothing_more")
    return None


async def _answers_idle_form(scene: Scene) -> bool:
    """A rule that did not return to its form leaves it rejected; an answer takes it up again."""
    state, message = scene.tracker.state, scene.tracker.latest_message
    if not (state.loop and state.loop.rejected and message):
        return False
    form = scene.domain.forms.get(state.loop.name)
    if form is None or any(isinstance(e, ev.ActionExecutionRejected) for e in scene.turn.events):
        return False
    awake = state._replace(loop=state.loop._replace(rejected=False))
    found = [each for each in fills(scene.domain, awake, message) if each.mapping.type != "custom"]
    if not any(each.slot in form.required_slots for each in found):
        return False
    already = list(fills(scene.domain, state, message))
    if late := [each for each in found if each not in already]:
        scene.log(await apply_fills(scene, scene.tracker, late))
    return True


def _engine_choice(action: str, reason: str) -> Choice:
    return Choice(action, reason=Reason(reason), policy=ENGINE, hide_rule_turn=True)
