"""The web chat: its page, its widget, and the turns of the conversation that a key opens."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Header, Query, Request, Response
from fastapi.responses import FileResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import Field

from sportello.core.events import BotUttered, Restarted, UserUttered
from sportello.core.identity import Identity
from sportello.core.jsontext import JsonObject
from sportello.core.names import LANGUAGE_SLOT, PREFERRED_LANGUAGE
from sportello.core.requests import AppendEvents, Message
from sportello.core.turn import Turn
from sportello.languages import LANGUAGES, closest, table
from sportello.runtime import handover
from sportello.server.bodies import Body
from sportello.server.channels.formats import buttons_of, cards_as_replies, plain_text
from sportello.server.channels.hub import WEB_CHAT_PREFIX
from sportello.server.channels.webchat import WebChatChannel, WebChatSettings
from sportello.server.codes import BAD_IDENTITY, BAD_REQUEST, NOT_FOUND
from sportello.server.gate import client_address
from sportello.server.pages import STATIC, page
from sportello.server.routes.shapes import JsonRoute, Serving
from sportello.server.signed_in import verify

router = APIRouter(prefix="/chat", tags=["Web chat"], route_class=JsonRoute)

_site_token = HTTPBearer(scheme_name="site-token", auto_error=False)

_THUMBS: dict[str | None, Literal[1, -1] | None] = {"up": 1, "down": -1, None: None}
_FRESH_START = {"is_new_conversation": True}
_THUMB_NAMES: dict[int | None, str | None] = {value: name for name, value in _THUMBS.items()}


class WebMessage(Body):
    text: str
    message_id: str | None = Field(None, description="A repeat gets the first turn again.")
    language: str | None = Field(None, description="The site's, if it names one.")


class Feedback(Body):
    feedback: Literal["up", "down"] | None


async def _channel(service: Serving) -> WebChatChannel:
    if not isinstance(channel := service.channels.get(WebChatChannel.name), WebChatChannel):
        raise NOT_FOUND.error("The web chat is off.", fix='Add "webchat:" to credentials.yml.')
    return channel


Chat = Annotated[WebChatChannel, Depends(_channel)]


async def _identity(
    request: Request,
    chat: Chat,
    token: Annotated[HTTPAuthorizationCredentials | None, Depends(_site_token)],
) -> Identity | None:
    """A token that fails is an error, never an anonymous visit."""
    settings = chat.settings.identity
    # Beside a key, and with no `identity` set up, the header is that of a proxy's own sign-in.
    if token and (settings or "X-Conversation-Key" not in request.headers):
        return verify(token.credentials, settings)
    if settings and settings.required:
        raise BAD_IDENTITY.error("This chat is only for people who are signed in.")
    return None


SignedIn = Annotated[Identity | None, Depends(_identity)]


async def _conversation_id(
    identity: SignedIn,
    x_conversation_key: Annotated[
        str | None,
        Header(pattern="^[0-9a-f]{64}$", description="Without a token: 32 random bytes."),
    ] = None,
) -> str:
    """A hash, so that reading the id in the log or the monitor does not give the key away."""
    if identity:
        return identity.conversation_id
    if not x_conversation_key:
        raise BAD_REQUEST.error("X-Conversation-Key is missing, and so is a token.")
    return WEB_CHAT_PREFIX + sha256(x_conversation_key.encode()).hexdigest()[:32]


ConversationId = Annotated[str, Depends(_conversation_id)]


@router.get("", summary="Show the chat page")
async def chat_page(request: Request, chat: Chat, lang: str = "") -> Response:
    named, settings = chat.hub.assistant.model.config.languages, chat.settings
    language = closest(lang, (*named, *LANGUAGES)) or _preferred(request, named) or named[0]
    words = {each: _words(each, settings) for each in (language, *named)}
    return page(
        "chat.html",
        framed_by=settings.sites,
        language=language,
        labels=words[language],
        words=words,
        needs_sign_in=bool(settings.identity and settings.identity.required),
    )


@router.get("/widget.js", summary="Give the script that puts the chat on another site")
async def widget(_: Chat) -> Response:
    return FileResponse(STATIC / "widget.js", media_type="text/javascript")


@router.post("/turns", summary="Send a message")
async def send(
    request: Request,
    body: WebMessage,
    chat: Chat,
    conversation_id: ConversationId,
    identity: SignedIn,
) -> JsonObject:
    chat.hub.admit(client_address(request))
    named = chat.hub.assistant.model.config.languages
    languages = {
        LANGUAGE_SLOT: closest(body.language, named),
        PREFERRED_LANGUAGE: _preferred(request, named),
    }
    metadata = {key: each for key, each in languages.items() if each and len(named) > 1}
    message = Message(
        body.text, metadata, channel=chat.name, message_id=body.message_id, identity=identity
    )
    return _shown(await chat.hub.assistant.handle(conversation_id, message))


@router.get("/turns", summary="Give the turns after a cursor, or wait for one")
async def turns(
    chat: Chat,
    conversation_id: ConversationId,
    after: Annotated[int, Query(ge=0, lt=2**53)] = 0,
    wait: bool = False,
) -> JsonObject:
    found = await chat.hub.turns.of(conversation_id, after=after)
    if wait and not found:
        await chat.wait_for_turn(conversation_id, after)
        found = await chat.hub.turns.of(conversation_id, after=after)
    begun = [at for at, each in enumerate(found) if _is_fresh_start(each.turn)]
    found = found[begun[-1] :] if begun else found
    # Replies to the API's own requests went to the caller, and were not meant for the person.
    ours = [each for each in found if each.turn.push or _typed_text(each.turn)]
    return {
        "turns": [_shown(each.turn, each.feedback) for each in ours],
        "cursor": found[-1].id if found else after,
        "is_new": bool(begun),
    }


@router.post("/leave", status_code=204, summary="End the conversation, to begin another")
async def leave(
    request: Request, chat: Chat, conversation_id: ConversationId, identity: SignedIn
) -> None:
    """An operator is told. Someone who is signed in keeps their id, so theirs is restarted."""
    if await chat.handovers.current(conversation_id):
        await chat.hub.assistant.handle(conversation_id, handover.LEAVE)
    if identity:
        chat.hub.admit(client_address(request))
        restart = AppendEvents([Restarted(metadata=_FRESH_START)], channel=chat.name)
        await chat.hub.assistant.handle(conversation_id, restart)


@router.put("/turns/{turn_id}/feedback", status_code=204, summary="Give a thumb, or take it back")
async def rate(turn_id: str, body: Feedback, chat: Chat, conversation_id: ConversationId) -> None:
    if not await chat.hub.turns.set_feedback(conversation_id, turn_id, _THUMBS[body.feedback]):
        raise NOT_FOUND.error("The conversation has no such turn.")


def _preferred(request: Request, named: Sequence[str]) -> str | None:
    accepted = (
        each.split(";")[0] for each in request.headers.get("accept-language", "").split(",")
    )
    return next(filter(None, (closest(each, named) for each in accepted)), None)


def _words(language: str, settings: WebChatSettings) -> JsonObject:
    own = settings.translation.get(closest(language, list(settings.translation)) or "", settings)
    words = table(language, "chat") or table("en", "chat")
    return words | {
        "title": own.title or settings.title or words["title"],
        "greeting": own.greeting or settings.greeting or words["greeting"],
        "suggestions": own.suggestions or settings.suggestions,
    }


def _is_fresh_start(turn: Turn) -> bool:
    return any(isinstance(e, Restarted) and e.metadata == _FRESH_START for e in turn.events)


def _typed_text(turn: Turn) -> str | None:
    was_typed = any(isinstance(each, UserUttered) and not each.is_external for each in turn.events)
    return turn.text if was_typed else None


def _shown(turn: Turn, feedback: int | None = None) -> JsonObject:
    """Only what was said: slots, intents and scores are not the visitor's business."""
    replies = [each for reply in turn.replies for each in (reply, *cards_as_replies(reply))]
    return {
        "id": turn.id,
        "message_id": turn.message_id,
        "text": _typed_text(turn),
        "replies": [_shown_reply(reply) for reply in replies],
        "feedback": _THUMB_NAMES[feedback],
        "language": turn.language,
    }


def _shown_reply(reply: BotUttered) -> JsonObject:
    return {
        "text": plain_text(reply),
        "image": reply.data.get("image"),
        "buttons": [button._asdict() for button in buttons_of(reply)],
        "from_operator": "operator" in reply.metadata,
        "is_verbatim": reply.is_verbatim,
    }
