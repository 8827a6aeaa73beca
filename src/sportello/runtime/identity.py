"""Binds a turn to the person whom the channel has verified, or to nobody."""

from collections.abc import Iterator
from contextlib import contextmanager

from sportello.core.domain import Domain
from sportello.core.events import Identified
from sportello.core.identity import Identity
from sportello.core.requests import Message, Request
from sportello.core.tracker import Tracker
from sportello.core.turn import Turn


@contextmanager
def identified(request: Request, tracker: Tracker, turn: Turn, domain: Domain) -> Iterator[None]:
    """A message brings its own identity. Other requests, such as reminders, keep the last one.

    It holds from before the session starts. A change is logged last, so that it outranks any
    `identity` event among those that the request appends.
    """
    recorded = tracker.identified
    event = _event(request.identity if isinstance(request, Message) else tracker.identity, domain)
    tracker.identify(event)
    yield
    if turn.events and not event == recorded == tracker.identified:
        tracker.add(event)
        turn.events.append(event)


def _event(identity: Identity | None, domain: Domain) -> Identified:
    claims = identity.claims | {"sub": identity.subject} if identity else {}
    slots = {
        name: slot.initial_value if (value := claims.get(str(slot.claim))) is None else value
        for name, slot in domain.identity_slots.items()
    }
    return (
        Identified(identity.subject, identity.claims, slots)
        if identity
        else Identified(slots=slots)
    )
