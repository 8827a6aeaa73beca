"""Rasa's routes about one conversation."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Path, Query, Response
from fastapi import Body as InBody
from fastapi.responses import PlainTextResponse
from pydantic import BeforeValidator, Field

from sportello.core import events as ev
from sportello.core import names, requests
from sportello.core.domain import Domain
from sportello.core.events import Event, event_from_json
from sportello.core.jsontext import JsonObject, dumps, loads
from sportello.core.limits import MAX_CONVERSATION_ID
from sportello.core.tracker import Tracker
from sportello.core.turn import Turn
from sportello.core.wire import tracker_json
from sportello.project.nlu_export import dump_yaml
from sportello.server.bodies import Body, JsonResponse
from sportello.server.channels.formats import rest_messages
from sportello.server.codes import BAD_REQUEST, NOT_FOUND, TURN_FAILED
from sportello.server.routes.shapes import JsonRoute, Serving
from sportello.server.service import Service

Verbosity = Literal["ALL", "AFTER_RESTART", "APPLIED", "NONE"]

_IMPLIED_ACTIONS = {names.ACTION_LISTEN, names.ACTION_SESSION_START}

router = APIRouter(
    prefix="/conversations/{conversation_id:path}", tags=["Conversations"], route_class=JsonRoute
)

ConversationId = Annotated[
    str, Path(min_length=1, max_length=MAX_CONVERSATION_ID, pattern=r"^[^\x00]*$")
]
Included = Annotated[Verbosity, Query(), BeforeValidator(str.upper)]
Until = Annotated[float | None, Query(description="Leave out events after this Unix time.")]
OutputChannel = Annotated[
    str | None, Query(description="Push the replies to this channel, or to the `latest` one.")
]


def up_to(events: Sequence[ev.Event], until: float | None) -> list[ev.Event]:
    return list(takewhile(lambda event: until is None or event.timestamp <= until, events))


def tracker_state(
    conversation_id: str, events: Sequence[ev.Event], domain: Domain, verbosity: Verbosity
) -> JsonObject:
    tracker = Tracker(conversation_id, events)
    if verbosity == "APPLIED":
        events = [entry.event for entry in tracker.applied]
    elif verbosity == "AFTER_RESTART":
        events = list(takewhile(lambda each: not isinstance(each, ev.Restarted), events[::-1]))[
            ::-1
        ]
    shown = None if verbosity == "NONE" else [event.to_json() for event in events]
    return tracker_json(tracker, domain) | {"events": shown}


def stories_yaml(conversation_id: str, events: Sequence[ev.Event], all_sessions: bool) -> str:
    sessions: list[list[ev.Event]] = [[]]
    for event in events:
        if isinstance(event, ev.SessionStarted | ev.Restarted):
            sessions.append([])
        sessions[-1].append(event)
    told = [steps for each in sessions[0 if all_sessions else -1 :] if (steps := [*_steps(each)])]
    stories = [
        {"story": conversation_id + (f", story {number}" if len(told) > 1 else ""), "steps": steps}
        for number, steps in enumerate(told, 1)
    ]
    return dump_yaml(loads(dumps({"version": "3.1", "stories": stories})))


def _steps(session: list[ev.Event]) -> Iterator[JsonObject]:
    for entry in Tracker("", session).applied:
        match entry.event:
            case ev.UserUttered(intent=str()) as message:
                yield _message_step(message)
            case ev.ActionExecuted(name=name) if entry.action and name not in _IMPLIED_ACTIONS:
                yield {"action": name}
            case ev.SlotSet(name=name, value=value) if not name.startswith("sportello."):
                yield {"slot_was_set": [{name: value}]}
            case ev.ActiveLoop(name=loop):
                yield {"active_loop": loop}


def _message_step(message: ev.UserUttered) -> JsonObject:
    was_typed = not (message.is_external or (message.text or "/").startswith("/"))
    entities = [{each["entity"]: each.get("value")} for each in message.entities]
    step = {"intent": message.intent, "user": was_typed and message.text, "entities": entities}
    return {key: value for key, value in step.items() if value}


class Trigger(Body):
    name: str = Field(min_length=1)
    entities: JsonObject | list[JsonObject] | None = None


class ActionChoice(Body):
    name: str = Field(min_length=1)
    policy: str | None = None
    confidence: float | None = Field(None, ge=0, le=1)


class LoggedMessage(Body):
    text: str
    sender: Literal["user"]
    parse_data: JsonObject | None = None


class Conversation:
    """The conversation that a request is about."""

    def __init__(self, service: Service, conversation_id: str) -> None:
        self.id, self.assistant, self._channels = (
            conversation_id,
            service.assistant,
            service.channels,
        )

    async def events(self) -> list[Event]:
        return await self.assistant.store.events(self.id)

    async def existing_events(self) -> list[Event]:
        if events := await self.events():
            return events
        raise NOT_FOUND.error("Conversation ID not found.")

    async def handle(self, request: requests.Request) -> Turn:
        turn = await self.assistant.handle(self.id, request)
        if turn.outcome == "incomplete":
            raise TURN_FAILED.error("The turn failed. The server's log has the cause.")
        return turn

    async def state(self, verbosity: Verbosity) -> JsonObject:
        return self.state_after(await self.events(), verbosity)

    def state_after(self, events: list[Event], verbosity: Verbosity) -> JsonObject:
        return tracker_state(self.id, events, self.assistant.model.domain, verbosity)

    async def outlet(self, name: str | None) -> dict[str, Any]:
        """A request's `channel` and `push`. Where nothing can be pushed, replies are returned."""
        if name == "latest":
            heard = (await self.assistant.tracker(self.id)).last_heard
            name = heard.input_channel if heard else None
        channel = self._channels.get(name or "")
        return {"channel": name, "push": True} if channel and channel.can_push else {}

    async def result(self, turn: Turn, verbosity: Verbosity) -> Response:
        body: JsonObject = {"tracker": await self.state(verbosity)}
        if not turn.push:
            body["messages"] = rest_messages(self.id, turn.replies)
        return JsonResponse(body)


async def _conversation(service: Serving, conversation_id: ConversationId) -> Conversation:
    return Conversation(service, conversation_id)


About = Annotated[Conversation, Depends(_conversation)]


@router.get("/tracker", summary="Give the conversation's state and events")
async def tracker(
    about: About, include_events: Included = "AFTER_RESTART", until: Until = None
) -> Response:
    events = await about.events() or (await about.handle(requests.AppendEvents([]))).events
    return JsonResponse(about.state_after(up_to(events, until), include_events))


@router.post("/tracker/events", summary="Append one event or several")
async def append_events(
    about: About,
    body: Annotated[JsonObject | list[JsonObject], InBody()],
    include_events: Included = "AFTER_RESTART",
    output_channel: OutputChannel = None,
    execute_side_effects: Annotated[bool, Query(description="Push the `bot` events.")] = False,
) -> Response:
    events = [event_from_json(each) for each in (body if isinstance(body, list) else [body])]
    if not events:
        raise BAD_REQUEST.error("The body holds no event.")
    outlet = await about.outlet(output_channel) if execute_side_effects else {}
    await about.handle(requests.AppendEvents(events, **outlet))
    return JsonResponse(await about.state(include_events))


@router.put("/tracker/events", summary="Replace all events")
async def replace_events(
    about: About, body: list[JsonObject], include_events: Included = "AFTER_RESTART"
) -> Response:
    await about.handle(requests.AppendEvents([*map(event_from_json, body)], replace=True))
    return JsonResponse(await about.state(include_events))


@router.get("/story", summary="Give it as a test story", response_class=PlainTextResponse)
async def story(about: About, until: Until = None, all_sessions: bool = False) -> str:
    return stories_yaml(about.id, up_to(await about.existing_events(), until), all_sessions)


@router.post("/messages", summary="Add a message without answering it")
async def add_message(
    about: About, body: LoggedMessage, include_events: Included = "AFTER_RESTART"
) -> Response:
    event_from_json({"event": "user", "parse_data": body.parse_data})  # Refuses a malformed one.
    await about.handle(requests.Message(body.text, parse_data=body.parse_data, log_only=True))
    return JsonResponse(await about.state(include_events))


@router.post("/predict", summary="Tell which action would come next")
async def predict(about: About) -> Response:
    await about.existing_events()
    return JsonResponse(await about.assistant.predict(about.id))


@router.post("/execute", summary="Run one action")
async def execute(
    about: About,
    body: ActionChoice,
    include_events: Included = "AFTER_RESTART",
    output_channel: OutputChannel = None,
) -> Response:
    await about.existing_events()
    outlet = await about.outlet(output_channel)
    turn = await about.handle(requests.RunAction(body.name, body.policy, body.confidence, **outlet))
    return await about.result(turn, include_events)


@router.post("/trigger_intent", summary="Act as if the person had expressed an intent")
async def trigger_intent(
    about: About,
    body: Trigger,
    include_events: Included = "AFTER_RESTART",
    output_channel: OutputChannel = None,
) -> Response:
    outlet = await about.outlet(output_channel)
    turn = await about.handle(requests.TriggerIntent(body.name, body.entities, **outlet))
    return await about.result(turn, include_events)
