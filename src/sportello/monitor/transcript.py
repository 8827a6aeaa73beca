"""A conversation as its people saw it: a pressed button by its title, not by its payload."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from sportello.core import events as ev
from sportello.monitor.log.entries import LoggedTurn


class Said(NamedTuple):
    speaker: str
    text: str
    operator: str | None = None
    is_verbatim: bool = True


def transcript(events: Iterable[ev.Event], unmasked: Mapping[str, str]) -> Iterator[Said]:
    """`unmasked` has, by message id, what the person wrote before a guard masked it."""
    titles: dict[str, str] = {}
    for event in events:
        match event:
            case ev.UserUttered(text=str(text)) if not event.is_external:
                yield Said("person", unmasked.get(event.message_id or "") or titles.get(text, text))
            case ev.BotUttered(text=str(text)) | ev.AgentUttered(text=str(text)):
                operator = event.metadata.get("operator")
                is_verbatim = isinstance(event, ev.AgentUttered) or event.is_verbatim
                yield Said("operator" if operator else "bot", text, operator, is_verbatim)
        if isinstance(event, ev.BotUttered):
            titles |= _titles(event)


def questions(entries: Sequence[LoggedTurn]) -> dict[int, str]:
    """By row, for the turns of one conversation in their order."""
    titles: dict[str, str] = {}
    found = {}
    for entry in entries:
        if entry.question is not None:
            found[entry.id] = titles.get(entry.question, entry.question)
        for reply in entry.turn.replies if entry.turn else ():
            titles |= _titles(reply)
    return found


def _titles(reply: ev.BotUttered) -> dict[str, str]:
    offered = {str(each.get("payload")).strip(): str(each.get("title")) for each in reply.buttons}
    return {payload: title for payload, title in offered.items() if payload.startswith("/")}
