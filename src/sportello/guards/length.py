"""The `message_length` guard."""

from sportello.core.reasons import Reason
from sportello.guards import phrases
from sportello.guards.guard import Finding, Guard, Setup, Span, Subject
from sportello.guards.settings import LengthOptions


class MessageLength(Guard):
    verdict = "message_length"
    refusal = phrases.TOO_LONG

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._limit = setup.options.read(LengthOptions, setup.problems).limit

    def check(self, subject: Subject) -> Finding | None:
        length = len(subject.text)
        if length <= self._limit:
            return None
        # Cutting inside an address or a number would hide its first half from later guards.
        space = subject.text.rfind(" ", max(0, self._limit - 40), self._limit + 1)
        rest = Span(space if space > 0 else self._limit, length, "")
        return Finding(Reason("too_long", length=f"{length:,}", limit=f"{self._limit:,}"), [rest])
