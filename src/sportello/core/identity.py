"""Who is chatting, where the channel has proof of it."""

from dataclasses import dataclass, field

from sportello.core.jsontext import JsonObject

_PREFIX = "webchat:person:"
"""It starts like the web chat's other ids, which no caller may choose."""


@dataclass(frozen=True)
class Identity:
    subject: str
    """The owner's own id for the person: a token's `sub`."""
    claims: JsonObject = field(default_factory=dict)

    @property
    def conversation_id(self) -> str:
        """A person has one conversation, on all their devices."""
        return _PREFIX + self.subject


def subject_of(conversation_id: str) -> str | None:
    """The person whose conversation this is, if it is a signed-in one."""
    return conversation_id.removeprefix(_PREFIX) if conversation_id.startswith(_PREFIX) else None
