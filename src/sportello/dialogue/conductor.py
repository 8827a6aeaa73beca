"""Conducts a turn: open the session, hear the message, then act until it is time to listen."""

import time
from dataclasses import replace

from sportello.core import events as ev
from sportello.core import names
from sportello.core.limits import limits
from sportello.core.names import ACTION_LISTEN, ACTION_SESSION_START, PATTERN_PREFIX
from sportello.core.phrases import Phrase
from sportello.core.reasons import recorded
from sportello.dialogue import phrases
from sportello.dialogue.detours import detour, documents_come_first, is_fallback
from sportello.dialogue.interpreter import Interpreter
from sportello.dialogue.notes import WITH_OPERATOR
from sportello.dialogue.policies.base import ENGINE, Choice
from sportello.dialogue.readers.words.reader import under
from sportello.dialogue.readers.words.tidying import without_unmeant
from sportello.dialogue.reading import is_for_policies, read, situation_of
from sportello.dialogue.scene import Scene
from sportello.dialogue.slot_filling import extract_slots
from sportello.dialogue.stack import Frame, pattern
from sportello.dialogue.tasks import FlowTask, OpenTask

_MOST_STEPS = 500
"""Of all frames in one turn. It ends a flow that loops without waiting."""


async def open_session(scene: Scene, metadata: object = None) -> None:
    """Starts a session if the conversation has none, or its last one has expired."""
    tracker, minutes = scene.tracker, scene.domain.session_config.session_expiration_time
    message = tracker.latest_message and tracker.last_heard
    expired = message and minutes > 0 and time.time() - message.timestamp > minutes * 60
    # A new session would end the pause, and take the conversation from its operator.
    if tracker.applied and (not expired or WITH_OPERATOR.read(tracker)):
        return
    if metadata:
        scene.log([ev.SlotSet(names.SESSION_METADATA_SLOT, metadata)])
    await scene.run(Choice(ACTION_SESSION_START))


async def hear(scene: Scene, message: ev.UserUttered, *, may_act: bool = True) -> None:
    """Logs a message, and leaves on the stack what is to be done about it."""
    state = scene.tracker.state
    is_ignored = state.paused and message.intent != "restart"
    if state.action != ACTION_LISTEN and may_act and not is_ignored:
        # A pause or the action limit left the last turn open, and rules need it closed.
        scene.log([ev.ActionExecuted(ACTION_LISTEN)])
    if scene.repair.enabled:
        message = without_unmeant(scene, message)
    was_outdated = may_act and not is_ignored and _drop_outdated(scene)
    if not (scene.repertoire.has_stack and may_act):
        await _hear_for_policies(scene, message, may_act=may_act and not is_ignored)
    elif is_ignored:  # What is said to an operator is no answer to the assistant's question.
        scene.log([message])
    else:
        await _hear_on_stack(scene, message)
        scene.stack.offer = None
        if was_outdated:
            scene.stack.frames.append(pattern("code_change"))


def pass_over(scene: Scene, message: ev.UserUttered) -> None:
    """The message is logged, but rewound: the dialogue goes on as if it had not come."""
    scene.log([ev.ActionExecuted(ACTION_LISTEN), message, ev.UserUtteranceReverted()])


async def refuse(scene: Scene, message: ev.UserUttered, refusal: Phrase) -> None:
    pass_over(scene, message)
    scene.log(scene.say(refusal))
    _drop_outdated(scene)
    task = OpenTask.current(scene)
    question = task and task.question()
    # Or an "ok" to the refusal would submit.
    if task and (task.frame.has_failed or (question and question.kind == "read_back")):
        task.frame.follows_aside = True
        await act(scene)


async def _hear_for_policies(
    scene: Scene, message: ev.UserUttered, *, may_act: bool = True
) -> None:
    is_claimed = message.intent != names.NLU_FALLBACK and not scene.tracker.state.loop
    if may_act and is_claimed and await documents_come_first(scene, message):
        message = under(names.NLU_FALLBACK, message, [])
    scene.log([message])
    scene.log(await extract_slots(scene, scene.tracker))
    scene.stack.frames.append(Frame("policies"))


async def _hear_on_stack(scene: Scene, message: ev.UserUttered) -> None:
    stack = scene.stack
    if own := scene.repertoire.pattern_for(message.intent):
        scene.log([message])
        stack.frames.append(pattern(own))
    elif is_for_policies(scene, message):
        await _hear_for_policies(scene, message)
    else:
        situation = situation_of(scene)
        message, commands = await read(scene, situation, message)
        scene.log([message])
        for frame in stack.frames:
            frame.follows_aside = False
        await Interpreter(scene, situation, message).obey(commands)
        # An offer was turned down, or a button has set a slot that no task waits for.
        if not commands or not (stack.frames or scene.turn.replies):
            scene.log(scene.say(Phrase("utter_all_right")))
        _note_route(scene)


def _note_route(scene: Scene) -> None:
    """A project that had a router between flows and rules may read which of them has the floor."""
    frames = [each for each in scene.stack.frames if each.task]
    if names.ROUTE_SLOT in scene.domain.slots and frames:
        is_flow = frames[-1].kind == "flow"
        if scene.slots()[names.ROUTE_SLOT] is not is_flow:
            scene.log([ev.SlotSet(names.ROUTE_SLOT, is_flow)])


def _drop_outdated(scene: Scene) -> bool:
    """Drops what an earlier model began and this one cannot go on with."""
    stack, loop = scene.stack, scene.tracker.state.loop_name
    flows = (FlowTask(scene, each) for each in stack.frames if each.kind == "flow")
    outdated = [each for each in flows if each.is_outdated]
    for task in outdated:
        stack.remove(task.frame)
        if task.frame.task in scene.repertoire.flows:
            scene.log(task.cleared(task.own_slots))
    if lacks_loop := loop is not None and loop not in scene.domain.action_names:
        scene.log([ev.ActiveLoop(None), ev.SlotSet(names.REQUESTED_SLOT, None)])
    if outdated or not all(each in scene.repertoire.tasks for each in stack.offered_tasks):
        stack.offer = None
    return bool(outdated) or lacks_loop


async def go_on(scene: Scene) -> None:
    """Goes on after an action that no message asked for."""
    _drop_outdated(scene)
    scene.stack.frames.append(Frame("policies"))
    await act(scene)


async def act(scene: Scene) -> None:
    """Lets the frame on top do its next step, until one waits for the person or none is left."""
    listen, voted_after, actions, stack = None, None, 0, scene.stack
    for _ in range(_MOST_STEPS):
        if scene.stack is not stack:  # A rewind has brought an earlier one back.
            stack = scene.stack
            _drop_outdated(scene)
        frame, followup = scene.stack.top, scene.tracker.state.followup
        if _is_paused(scene) or actions >= limits().max_actions:
            _end_turn(scene, is_cut_short=not _is_paused(scene))
            return
        if frame and frame.kind == "policies":
            choice = await _vote(scene, frame)
            listen = choice if choice and choice.action == ACTION_LISTEN else None
            voted_after = scene.tracker.state.action
            actions += 1 if choice and not listen else 0
            if choice and choice.action == ACTION_SESSION_START:
                _end_turn(scene)
                return
        elif followup in scene.domain.action_names and followup != ACTION_LISTEN:
            scene.stack.frames.append(Frame("policies", context={"only_follow_up": True}))
        elif not await _step(scene, frame):
            break
    else:
        _stop_endless_flow(scene)
    if listen is None or scene.tracker.state.action != voted_after:
        listen = Choice(ACTION_LISTEN, policy=ENGINE, hide_rule_turn=True)
    if scene.repair.enabled:
        scene.stack.misses = scene.stack.misses + 1 if scene.turn.fell_back else 0
    _end_turn(scene)
    await perform(scene, listen)


async def perform(scene: Scene, choice: Choice) -> None:
    events = await scene.run(choice)
    if any(isinstance(event, ev.UserUttered) for event in events):
        scene.log(await extract_slots(scene, scene.tracker))


def store_stack(scene: Scene) -> None:
    if scene.repertoire.has_stack:
        scene.log(scene.stack.changes(scene.tracker))


async def _step(scene: Scene, frame: Frame | None) -> bool:
    """One step of a task or a pattern. False when it is time to listen."""
    stack = scene.stack
    if frame and stack.offer and frame.task == f"{PATTERN_PREFIX}completed":
        stack.remove(frame)  # "Anything else?" would be a second question.
        return True
    is_running = frame is not None and frame.is_pattern and not (frame.asked and not frame.given)
    is_busy = is_running or (frame is not None and frame.status == "submitting")
    if not is_busy and scene.is_last_straw:
        stack.misses = -1  # This turn is counted when it ends.
        stack.frames.append(pattern("offer_person"))
        return True
    # A pattern that has asked a question of its own waits behind an offer, as a task does.
    if frame is None or frame.is_waiting or (stack.offer and (frame.asked or not is_busy)):
        return False
    await OpenTask.of(scene, frame).go_on()
    return True


async def _vote(scene: Scene, frame: Frame) -> Choice | None:
    """Runs the policies' next action. Their frame ends when they choose to listen."""
    if frame.context.pop("reads_message", False):
        await _make_way(scene, frame)
    choice, stack = await _choose(scene), scene.stack
    if scene.domain.flows and choice.is_fallback and not scene.tracker.state.loop:
        # Where flows do the work, no rule need say that an action is the last.
        stack.remove(frame)
        if scene.tracker.state.action == ACTION_LISTEN:
            stack.frames.append(pattern("cannot_handle", reason="cannot_handle_default"))
        return None
    if choice.action != ACTION_LISTEN:
        has_failed = await _perform_for_task(scene, choice)
        if not (has_failed or frame.context.get("only_follow_up")):
            return choice
    scene.stack.remove(frame)
    if scene.repertoire.has_stack:
        scene.stack.follow_loop(scene.tracker, scene.domain)
        loop, current = scene.tracker.state.loop, scene.stack.current
        if loop and current and (loop.rejected or loop.name != current.task):
            current.is_waiting = True  # A story of the project's has the floor.
    return choice


async def _make_way(scene: Scene, frame: Frame) -> None:
    """The open task steps back, unless the project has a rule for this very interruption."""
    task, message = OpenTask.current(scene), scene.tracker.latest_message
    is_own = task and message and scene.repertoire.has_own_rule(task.frame.task, message.intent)
    if task and frame.task and not is_own:
        scene.note("switch_task", task=task.frame.task, other=frame.task)
        task.set_aside()
    elif task and not is_own:
        task.pause()
    if scene.tracker.state.action != ACTION_LISTEN:  # Rules answer a message, not a repair.
        scene.log([ev.ActionExecuted(ACTION_LISTEN, hide_rule_turn=True)])
    if task and is_own:
        scene.log([ev.ActionExecutionRejected(task.frame.task)])
    events = await extract_slots(scene, scene.tracker)
    kept = task.own_slots if task and is_own else ()
    scene.log(e for e in events if not (isinstance(e, ev.SlotSet) and e.name in kept))


async def _perform_for_task(scene: Scene, choice: Choice) -> bool:
    """Returns whether a form's submission has failed. A second try skips what had succeeded."""
    frame, failures = scene.stack.current, len(scene.turn.failures)
    if not (frame and frame.status == "submitting" and choice.action in scene.domain.actions):
        await perform(scene, choice)
        return False
    runs = frame.runs.setdefault(choice.action, 0)
    if runs and frame.context.get("is_retried"):
        scene.log_action(choice)
        return False
    scene.work = (frame.id, choice.action, runs + 1)
    await perform(scene, choice)
    scene.work, frame.has_failed = None, len(scene.turn.failures) > failures
    if frame.has_failed:
        frame.context["is_retried"] = True
    else:
        frame.runs[choice.action] += 1
    return frame.has_failed


async def _choose(scene: Scene) -> Choice:
    tracker = scene.tracker
    with scene.turn.step("decide", "") as step:
        voted, votes = scene.ensemble.decide(tracker)
        choice = await detour(scene, voted) or voted
    step.name, step.place = choice.action, choice.place
    step.detail = {"winner": choice.policy, "votes": votes, **recorded(choice.reason)}
    is_after_flow = scene.domain.flows and tracker.state.action != ACTION_LISTEN
    scene.turn.fell_back |= is_fallback(scene, choice) and not is_after_flow
    if votes and tracker.state.action == ACTION_LISTEN:
        return replace(choice, events=(*choice.events, ev.UserFeaturization()))
    return choice


def _stop_endless_flow(scene: Scene) -> None:
    step = scene.turn.note("limit", "max_steps")
    step.error = f"The turn was stopped after {_MOST_STEPS} steps: a flow loops without waiting."
    if task := OpenTask.current(scene):
        task.drop()
    scene.stack.frames = [each for each in scene.stack.frames if each.is_task]
    scene.log(scene.say(phrases.APOLOGY))


def _end_turn(scene: Scene, *, is_cut_short: bool = False) -> None:
    turn, stack = scene.turn, scene.stack
    if is_cut_short:
        step = turn.note("limit", "max_actions")
        step.error = f"The turn was stopped after {limits().max_actions} actions."
    if turn.failures and not turn.replies:
        scene.log(scene.say(phrases.APOLOGY))
    elif turn.fell_back and scene.domain.flows and not turn.replies:
        scene.log(scene.say(Phrase("utter_cannot_handle")))
    if not scene.repertoire.has_stack:
        return
    for frame in [each for each in stack.frames if each.status == "submitting"]:
        OpenTask.of(scene, frame).note("failed" if is_cut_short else "finished")
        stack.remove(frame)
    store_stack(scene)
    if frames := [each for each in stack.frames if each.kind != "policies"]:
        shown = [
            {"kind": e.kind, "task": e.task, "status": e.status, "asked": e.asked}
            | {"step": e.path[-1][1] if e.path else None}
            for e in frames
        ]
        turn.note("stack", frames[-1].task.removeprefix(PATTERN_PREFIX), frames=shown)


def _is_paused(scene: Scene) -> bool:
    message = scene.tracker.latest_message
    return scene.tracker.state.paused and not (message and message.intent == "restart")
