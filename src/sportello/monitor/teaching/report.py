"""What a new model makes of the lessons and of the project's tests."""

from typing import Literal

from sportello.core.record import Record

Fault = Literal[
    "refused", "failed", "duplicate", "misread", "taken", "withheld",
    "other_page", "not_found", "no_answer", "no_reply",
]  # fmt: skip


class Replay(Record):
    lesson: str
    message: str
    taught: str
    reply: str = ""
    is_verbatim: bool = False
    withheld: tuple[str, ...] = ()
    """The project's actions that would have run."""
    fault: Fault | None = None
    culprit: str = ""
    """The intent, guard, page or action behind the fault."""
    detail: str = ""
    is_new: bool = True
    """The model before this one was not checked on it, or failed."""

    @property
    def key(self) -> tuple[str, str, str]:
        return self.lesson, self.message, self.taught


class FailedTest(Record):
    name: str
    place: str
    expected: str
    found: str
    passed_before: bool = False


class Report(Record):
    model: str = ""
    """The new model's file, from the project's folder. Empty if training failed."""
    errors: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    faulty_code: tuple[str, ...] = ()
    """What a server that started now would complain of, such as a syntax error in an action."""
    replays: tuple[Replay, ...] = ()
    documents_intent: str | None = None
    """An intent whose messages go to the documents."""
    tests: int = 0
    unfinished_tests: int = 0
    """They passed up to a withheld action, and need it to go on."""
    failed_tests: tuple[FailedTest, ...] = ()

    @property
    def is_worse(self) -> bool:
        return any(test.passed_before for test in self.failed_tests)

    @property
    def is_sound(self) -> bool:
        return not (self.faulty_code or self.failed_tests or any(r.fault for r in self.replays))
