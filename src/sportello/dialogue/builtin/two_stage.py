"""Two-stage fallback: offer the best guess, ask for other words, offer again, give up."""

import time
from dataclasses import replace
from itertools import islice, takewhile

from sportello.core import events as ev
from sportello.core import names
from sportello.core.names import NLU_FALLBACK, OUT_OF_SCOPE
from sportello.core.tracker import Tracker
from sportello.dialogue import phrases
from sportello.dialogue.scene import Scene


async def two_stage_fallback(scene: Scene, tracker: Tracker) -> list[ev.Event]:
    message, loop = tracker.latest_message, names.ACTION_TWO_STAGE_FALLBACK
    is_new = tracker.state.loop_name != loop
    opening: list[ev.Event] = [ev.ActiveLoop(loop)] if is_new else []
    intents = _latest_intents(tracker)
    if intents[:2] == [NLU_FALLBACK] * 2 or intents == [OUT_OF_SCOPE, NLU_FALLBACK, OUT_OF_SCOPE]:
        giving_up = await scene.perform(names.ACTION_DEFAULT_FALLBACK, tracker)
        return [*opening, ev.ActiveLoop(None), *giving_up]
    if message and message.intent not in {NLU_FALLBACK, OUT_OF_SCOPE}:
        return [*opening, ev.ActiveLoop(None), ev.UserUtteranceReverted(), *_said_again(message)]
    offers = is_new or (message is not None and message.intent == NLU_FALLBACK)
    question = names.ACTION_ASK_AFFIRMATION if offers else names.ACTION_ASK_REPHRASE
    return opening + await scene.perform(question, tracker)


async def ask_affirmation(scene: Scene, tracker: Tracker) -> list[ev.Event]:
    message = tracker.latest_message
    guess = message.intent if message else None
    if message and guess == NLU_FALLBACK:
        ranking = message.parse_data.get("intent_ranking") or []
        guess = ranking[1]["name"] if len(ranking) > 1 else None
    if guess is None:
        return scene.say(phrases.PLEASE_REPHRASE)
    title = (guess in scene.domain.intents and scene.domain.intents[guess].title) or guess
    buttons = scene.yes_no_buttons(yes=guess, no=OUT_OF_SCOPE)
    said = scene.say(phrases.DID_YOU_MEAN, buttons, intent=title)
    return [
        replace(event, metadata={"utter_action": names.ACTION_ASK_AFFIRMATION}) for event in said
    ]


async def ask_rephrase(scene: Scene, tracker: Tracker) -> list[ev.Event]:
    return scene.say(phrases.PLEASE_REPHRASE)


async def revert_fallback_events(scene: Scene, tracker: Tracker) -> list[ev.Event]:
    """Takes the questions of a hand-written fallback out of the history, keeping the answer."""
    questions = {names.ACTION_ASK_AFFIRMATION, names.ACTION_ASK_REPHRASE}
    actions = (entry.action.name for entry in tracker.actions_backwards() if entry.action)
    spoken = (name for name in actions if name != names.ACTION_LISTEN)
    asked = len(list(takewhile(questions.__contains__, spoken)))
    if not asked or tracker.latest_message is None:
        return []
    rewinds = [ev.UserUtteranceReverted() for _ in range(asked + 1)]
    return [*rewinds, *_said_again(tracker.latest_message)]


def _latest_intents(tracker: Tracker) -> list[str | None]:
    """Of the last three messages, latest first; a rewind takes the place of one."""
    since = takewhile(lambda event: not isinstance(event, ev.Restarted), reversed(tracker.events))
    marks = (e for e in since if isinstance(e, ev.UserUttered | ev.UserUtteranceReverted))
    return [e.intent if isinstance(e, ev.UserUttered) else None for e in islice(marks, 3)]


def _said_again(message: ev.UserUttered) -> list[ev.Event]:
    intent = (message.parse_data.get("intent") or {}) | {"confidence": 1.0}
    again = replace(
        message, parse_data=message.parse_data | {"intent": intent}, timestamp=time.time()
    )
    return [ev.ActionExecuted(names.ACTION_LISTEN), again]
