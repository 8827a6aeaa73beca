"""Asks the readers what a message means, and keeps of their commands what the situation allows."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from itertools import takewhile

from sportello.core import commands as c
from sportello.core import events as ev
from sportello.core.commands import Command
from sportello.core.jsontext import JsonObject
from sportello.core.names import COMMAND_INTENTS, NLU_FALLBACK
from sportello.core.situation import (
    CHOICE,
    CONFIRMATION,
    Field,
    Option,
    Question,
    Reader,
    Situation,
    Task,
)
from sportello.core.tracker import Applied
from sportello.dialogue.detours import documents_come_first
from sportello.dialogue.readers import payloads
from sportello.dialogue.readers.weighing import Weighing, is_unsure, mapped
from sportello.dialogue.readers.words.reader import WordReader, is_typed, under
from sportello.dialogue.readers.words.vocabulary import COMMANDS
from sportello.dialogue.scene import Readers, Scene, supposing
from sportello.dialogue.second_thoughts import as_if_started, is_plain_miss, reconsidered
from sportello.dialogue.tasks import FlowTask, OpenTask
from sportello.dialogue.values import CheckFailedError
from sportello.dialogue.wording import shown, slot_title

_LIKELIER, _SURE = 0.55, 0.85
_DOCUMENTS = "documents"
_SWITCHES: dict[type[Command], str] = {
    c.Cancel: "cancel",
    c.GoBack: "go_back",
    c.Repeat: "repeat",
    c.Explain: "explain",
    c.Skip: "skip",
    c.Wait: "wait",
    c.AskWhich: "clarify",
}


def is_for_policies(scene: Scene, message: ev.UserUttered) -> bool:
    """Whether a story or a loop of the project's own is under way, and has the first claim."""
    loop, frame, intent = scene.tracker.state.loop, scene.stack.current, message.intent
    # To the tracker a form's answers are one step, so `action_back` would undo them all.
    has_answered = scene.tracker.state.message != scene.tracker.latest_message
    steps_back = message.text == payloads.BACK and loop and has_answered and scene.repair.enabled
    if intent in COMMAND_INTENTS and not steps_back:
        return True
    if loop:
        return loop.rejected or frame is None or frame.task != loop.name
    if scene.stack.frames or scene.stack.offer or intent in {None, NLU_FALLBACK}:
        return False
    if scene.repertoire.purpose(intent):
        return False
    choice = scene.ensemble.decide(supposing(scene.tracker, [message])).choice
    is_weak = choice.is_guess and (intent in COMMANDS or bool(scene.domain.flows))
    return not (choice.is_fallback or is_weak)


def situation_of(scene: Scene) -> Situation:
    stack, repertoire = scene.stack, scene.repertoire
    *others, task = [None, *(OpenTask.of(scene, each).describe() for each in stack.tasks)]
    question = None
    if offer := stack.offer:
        options = tuple(Option(each.get("label", ""), each["value"]) for each in offer["options"])
        field = Field(CONFIRMATION, "bool", options=options)
        field = replace(field, name=CHOICE, kind="choice") if offer["kind"] == "which" else field
        question = Question(offer["kind"], field, offer.get("text", ""), offer["about"])
    elif stack.top:
        question = OpenTask.of(scene, stack.top).question()
        if question and stack.top.is_pattern and question.field.kind == "bool":
            question = replace(question, kind="offer")
    scope, flows = {"slots": scene.slots(), "context": {}}, scene.domain.flows
    startable = tuple(
        each
        for name, each in repertoire.at_start.items()
        if name not in flows or flows[name].may_start(scope)
    )
    return Situation(scene.language, task, question, tuple(filter(None, others)), startable)


async def read(
    scene: Scene, situation: Situation, message: ev.UserUttered
) -> tuple[ev.UserUttered, list[Command]]:
    """The commands, and the message under the intent that they take it for."""
    offer, commands = scene.stack.offer, await _ask_readers(scene, situation, message)
    if any(each.reader == _DOCUMENTS for each in commands):
        # What a question names must not fill the slots of a later task.
        message = replace(message, parse_data=message.parse_data | {"entities": []})
    option, commands = _picked(scene, situation, offer, commands)
    if option and offer and "intent" in option:
        kept = [{"entity": name, "value": value} for name, value in offer["entities"].items()]
        # It is read again, as the intent that it picked and with the earlier values.
        scene.stack.offer, scene.readers = None, Readers()
        return await read(scene, situation_of(scene), under(option["intent"], message, kept))
    top = scene.stack.top
    is_forced = top and top.kind == "flow" and FlowTask(scene, top).takes_only_answers
    if top and is_forced and not message.is_external:
        commands = [e for e in commands if isinstance(e, c.SetSlot) and e.slot == top.asked]
        slot = scene.domain.slots.get(top.asked or "")
        if slot and not commands and any(each.type == "from_text" for each in slot.mappings):
            commands = [c.SetSlot(slot.name, message.text, reader=WordReader.name)]
    allowed = _Rules(scene, situation).allowed(commands)
    if option:
        allowed = [*map(c.command_from_json, option["commands"]), *allowed]
    elif not allowed:
        allowed = [c.NotUnderstood()]
    return _as_meant(scene, message, allowed)


async def _ask_readers(
    scene: Scene, situation: Situation, message: ev.UserUttered
) -> list[Command]:
    """Cheapest first. A language model has the last word, but only where it is asked."""

    async def ask(reader: Reader | None, situation: Situation = situation) -> list[Command]:
        if reader is None:
            return []
        with scene.turn.step("read", reader.name) as step:
            found = await reader.read(situation, message)
        commands = [replace(each, reader=each.reader or reader.name) for each in found]
        step.name = commands[0].reader if commands else reader.name
        step.detail = {"commands": [each.to_json() for each in commands]}
        step.detail["question"] = situation.question and situation.question.field.name
        if not commands and reader is not llm:
            scene.turn.steps.remove(step)
        return commands

    async def can_answer() -> bool:
        outside, heard = scene.outside, [message]
        return outside.has_documents and await outside.can_answer(supposing(scene.tracker, heard))

    given, learned, llm = scene.readers if is_typed(message) else Readers()
    words = WordReader(scene.repertoire, scene.values, can_answer)
    commands = await ask(payloads.PayloadReader(scene.stack.offer)) or await ask(given)
    if commands:
        return commands
    commands = await ask(Weighing(words, learned, scene.repertoire) if learned else words)
    commands = reconsidered(scene, situation, message, commands) if is_typed(message) else commands
    if learned and (supposed := as_if_started(scene, situation, commands)):
        start, within = supposed
        values = mapped(await ask(learned, within), message, scene.repertoire)
        if values and all(isinstance(e, c.SetSlot) and e.confidence >= _SURE for e in values):
            return [*start, *values]
    if await _is_for_documents(scene, message, commands, can_answer):
        commands = [c.AnswerQuestion(reader=_DOCUMENTS)]
        scene.turn.note("read", _DOCUMENTS, commands=[each.to_json() for each in commands])
    elif llm and (llm.is_always_asked or is_unsure(commands)):
        second = await ask(llm)
        # It knows the tasks, but not the project's rules and stories.
        is_lost = all(
            isinstance(e, c.AnswerQuestion | c.SmallTalk | c.NotUnderstood) for e in second
        )
        has_rule = any(isinstance(each, c.AnswerQuestion) and each.intent for each in commands)
        if not (is_lost and has_rule) and second and _Rules(scene, situation).allows_all(second):
            return mapped(second, message, scene.repertoire)
    return commands


async def _is_for_documents(
    scene: Scene,
    message: ev.UserUttered,
    found: list[Command],
    can_answer: Callable[[], Awaitable[bool]],
) -> bool:
    """They come before a guess at what to do, but not before an answer to the open question."""
    guesses = c.StartTask | c.AnswerQuestion | c.AskWhich | c.SmallTalk | c.NotUnderstood
    is_guess = not found or isinstance(found[0], guesses) or found[0].is_doubtful
    text, task = message.text or "", OpenTask.current(scene)
    # Between tasks, the policies take what was not understood to the documents.
    is_lost = task and scene.repertoire.repair.questions and all(map(is_plain_miss, found))
    if (
        found
        and (is_lost or _is_unlike_its_examples(scene, found[0], message))
        and await can_answer()
    ):
        return True
    # Just after the opening hours, "and on Saturday?" is not the day of the booking.
    asks_on = task and task.frame.follows_aside and text.endswith(("?", "？"))
    is_button = scene.outside.is_documents_button(text, scene.tracker)
    return bool(is_guess or asks_on or is_button) and await documents_come_first(scene, message)


def _is_unlike_its_examples(scene: Scene, command: Command, message: ev.UserUttered) -> bool:
    """A task was read into the message, though the intents know that task and did not find it."""
    if not isinstance(command, c.StartTask) or command.intent:
        return False
    is_found = message.intent in scene.repertoire.opening_intents.get(command.task, ())
    return bool(scene.repertoire.examples.get(command.task)) and not is_found


def _picked(
    scene: Scene, situation: Situation, offer: JsonObject | None, commands: list[Command]
) -> tuple[JsonObject | None, list[Command]]:
    """The option of an offer that the commands choose, and the rest of them."""
    if not (offer and situation.question):
        return None, commands
    field = situation.question.field
    answers = [each for each in commands if isinstance(each, c.SetSlot) and each.slot == field.name]
    if not answers:
        return None, commands
    rest = [each for each in commands if each not in answers]
    try:
        value = scene.values.read(answers[0].value, field)
    except CheckFailedError:
        value = None
    option = next((each for each in offer["options"] if each["value"] == value), None)
    # Between tasks that were likely already, the likelier will do.
    is_sure = answers[0].confidence >= (_LIKELIER if offer["about"] == "task" else c.DOUBT)
    has_news = any(isinstance(each, c.SetSlot) for each in rest)
    # "No, Rosa" and "yes, but 60" answer the task, not the offer.
    if not is_sure or option is None or (has_news and offer["about"] != "resume"):
        return None, rest or [c.NotUnderstood(holds_no_answer=option is not None)]
    return (None if has_news and value is False else option), rest


def _as_meant(
    scene: Scene, message: ev.UserUttered, commands: list[Command]
) -> tuple[ev.UserUttered, list[Command]]:
    """Rules and stories go by the intent, so the first command that needs one gives it."""
    for number, command in enumerate(commands):
        if not isinstance(command, c.StartTask | c.AnswerQuestion) or command.is_doubtful:
            continue
        if isinstance(command, c.StartTask) and not command.intent:
            is_waiting = any(each.task == command.task for each in scene.stack.tasks)
            if is_waiting or command.task in scene.domain.flows:
                continue
            intents = scene.repertoire.opening_intents[command.task]
            ranked = [each["name"] for each in message.parse_data.get("intent_ranking") or ()]
            intent = next(each for each in (*ranked, *intents) if each in intents)
            commands[number] = command = replace(command, intent=intent)
        if command.intent:
            is_same = command.intent == message.intent
            return (message if is_same else under(command.intent, message)), commands
    return message, commands


class _Rules:
    """Whoever made a command, it is dropped if the situation or a setting does not allow it."""

    def __init__(self, scene: Scene, situation: Situation) -> None:
        self._scene, self._situation = scene, situation
        self._task = situation.task
        on_stack = (*situation.set_aside, *filter(None, [situation.task]))
        self._startable = {each.name: each for each in (*situation.startable, *on_stack)}

    def allowed(self, commands: Sequence[Command]) -> list[Command]:
        kept: list[Command] = []
        for command in commands:
            if self._allows(command):
                kept.append(command)
            else:
                self._scene.note("not_allowed", command=str(command))
                kept.append(c.NotUnderstood(words=self._words_of(command)))
        is_all_left_out = all(isinstance(each, c.NotUnderstood) for each in kept)
        return kept[:1] if is_all_left_out else kept

    def allows_all(self, commands: Sequence[Command]) -> bool:
        return all(map(self._allows, commands))

    def _allows(self, command: Command) -> bool:
        repair, is_busy = self._scene.repair, self._situation.task is not None
        match command:
            case c.StartTask(task=name):
                is_other = is_busy and self._situation.task is not self._startable.get(name)
                self._task = (
                    self._startable.get(name) if repair.switch_tasks or not is_other else None
                )
                return self._task is not None
            case c.SetSlot():
                return self._may_set(command)
            case c.AskWhich(options=options):
                known = self._startable.keys() | self._scene.domain.intents.keys()
                return repair.clarify and len(options) > 0 and known.issuperset(options)
            case c.AnswerQuestion():
                return repair.questions or not is_busy or self._is_projects_own(command.intent)
            case c.GoBack(ask_where=True):
                return repair.correct
        return bool(getattr(repair, _SWITCHES.get(type(command), ""), True))

    def _is_projects_own(self, intent: str | None) -> bool:
        task = self._situation.task
        return task is not None and self._scene.repertoire.has_own_rule(task.name, intent)

    def _may_set(self, command: c.SetSlot) -> bool:
        scene, question, task = self._scene, self._situation.question, self._task
        if command.slot in scene.domain.identity_slots:
            return False
        is_button = command.reader == payloads.PayloadReader.name
        if is_button and command.slot in scene.domain.slots and self._was_offered(command):
            return not (task and command.slot in self._unasked(task))
        is_open = task is self._situation.task
        is_asked = is_open and question is not None and question.field.name == command.slot
        field = task.field(command.slot) if task else None
        if not (is_asked or field):
            return False
        flow = scene.stack.top.task if is_asked and scene.stack.top else task and task.name
        is_typed_in_flow = flow in scene.repertoire.flows and not is_button
        if is_typed_in_flow and scene.repertoire.is_controlled(command.slot, str(flow)):
            return False
        if is_asked or not (is_open and task and field):
            return is_asked or scene.repair.early_answers or command.reader == WordReader.name
        if field.value is not None:
            return scene.repair.correct
        return scene.repair.early_answers or command.slot == task.asked

    def _unasked(self, task: Task) -> set[str]:
        flows = self._scene.repertoire
        steps = flows.collects(task.name) if task.name in flows.flows else {}
        return {name for name, step in steps.items() if step.ask_before_filling} - {task.asked}

    def _was_offered(self, command: c.SetSlot) -> bool:
        """Anybody can type a payload, so only the assistant's own buttons set just any slot."""
        tasks, entries = self._scene.repertoire.tasks, list(reversed(self._scene.tracker.applied))
        owners = {name for name, each in tasks.items() if each.field(command.slot)}
        if owners and not (self._task and self._task.name in owners):
            # An old button of another task would answer its question in advance, the next time.
            entries = list(takewhile(_is_of_last_turn, entries))
        replies = [each.event for each in entries if isinstance(each.event, ev.BotUttered)][:5]
        return any(e.get("payload") == command.words for each in replies for e in each.buttons)

    def _words_of(self, command: Command) -> str:
        if isinstance(command, c.SetSlot):
            title = slot_title(self._scene.domain, command.slot)
            typed = "" if command.words.startswith("/") else command.words
            return typed or (title if command.value is None else shown(command.value))
        if isinstance(command, c.StartTask):
            task = self._scene.repertoire.tasks.get(command.task)
            return command.words or (task.title if task else command.task)
        return ""


def _is_of_last_turn(entry: Applied) -> bool:
    return not (entry.continues_loop or isinstance(entry.event, ev.UserUttered))
