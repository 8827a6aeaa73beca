"""The chat API: conversations that belong to an account."""

from secrets import token_hex

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from sportello.core.domain import Domain
from sportello.core.jsontext import JsonObject
from sportello.core.names import REQUESTED_SLOT
from sportello.core.requests import Message
from sportello.core.turn import Turn
from sportello.server.bodies import Body, Metadata
from sportello.server.channels.formats import rest_messages
from sportello.server.channels.hub import CHAT_API_PREFIX
from sportello.server.codes import NOT_FOUND
from sportello.server.gate import client_address
from sportello.server.routes.auth import SignedIn
from sportello.server.routes.shapes import JsonRoute, Serving

router = APIRouter(prefix="/chatbot", tags=["Chat API"], route_class=JsonRoute)


class ChatMessage(Body):
    message: str
    session_id: str | None = Field(
        None, max_length=180, pattern=r"^[^\x00]*$", description="Leave it out to start a session."
    )
    metadata: Metadata = None
    message_id: str | None = Field(None, description="A repeat gets the first reply again.")


class AwaitedSlot(BaseModel):
    intent: str | None
    slot: str


class ChatReply(BaseModel):
    response: str
    session_id: str
    intent: str | None
    confidence: float | None
    entities: list[JsonObject]
    waiting_for_slot: AwaitedSlot | None
    messages: list[JsonObject] = Field(description="The replies as the REST channel gives them.")


@router.post("/message", summary="Send a message in one of the account's sessions")
async def message(
    request: Request, body: ChatMessage, account: SignedIn, service: Serving
) -> ChatReply:
    service.hub.admit(client_address(request))
    own = f"{CHAT_API_PREFIX}{account.username}:"
    session_id = body.session_id or own + token_hex(16)
    if session_id.startswith(CHAT_API_PREFIX) and not session_id.startswith(own):
        raise NOT_FOUND.error("This account has no such session.")
    # An id that the caller made up is theirs too, but only among their own sessions.
    conversation_id = own + session_id.removeprefix(own)
    turn = await service.assistant.handle(
        conversation_id,
        Message(body.message, body.metadata or {}, channel="chatbot", message_id=body.message_id),
    )
    return ChatReply(
        response=turn.reply_text,
        session_id=session_id,
        intent=turn.intent,
        confidence=turn.confidence,
        entities=turn.entities,
        waiting_for_slot=_awaited_slot(turn, service.assistant.model.domain),
        messages=rest_messages(session_id, turn.replies),
    )


def _awaited_slot(turn: Turn, domain: Domain) -> AwaitedSlot | None:
    if not (turn.active_loop and (slot := turn.slots.get(REQUESTED_SLOT))):
        return None
    decision = domain.decisions.get(turn.active_loop)
    return AwaitedSlot(intent=decision.intent if decision else None, slot=str(slot))
