"""Runs the guards in order. The first block decides, and a guard that crashes refuses."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from inspect import isawaitable
from pathlib import Path

from sportello.core.errors import Problems
from sportello.core.phrases import Phrase
from sportello.core.reasons import Reason, recorded
from sportello.core.section import Section
from sportello.core.slots import Slot
from sportello.core.turn import Step, Turn
from sportello.guards import phrases
from sportello.guards.codes import GUARD_CRASHED
from sportello.guards.guard import Finding, Guard, Stage, Subject, masked
from sportello.guards.loading import Armed, load_guards, read_settings
from sportello.guards.settings import GuardSettings

CRASH_VERDICT = "guard_error"
_UNCHECKED = "[unchecked]"


@dataclass(frozen=True, slots=True)
class InputCheck:
    text: str
    """For understanding."""
    stored_text: str
    """For events and the log."""
    refusal: Phrase | None = None


@dataclass(frozen=True, slots=True)
class OutputCheck:
    text: str
    refusal: Phrase | None = None


@dataclass
class _Pass:
    text: str
    hid_personal_data: bool = False
    verdict: str | None = None
    refusal: Phrase | None = None

    def block(self, verdict: str, refusal: Phrase) -> None:
        if self.verdict is None:
            self.verdict, self.refusal = verdict, refusal


class Guards:
    def __init__(self, armed: Sequence[Armed] = (), settings: GuardSettings | None = None) -> None:
        self._armed = armed
        self._timeout = settings.timeout if settings else None
        self._stores_everything = bool(settings and settings.store_personal_data)

    @classmethod
    def load(cls, settings: Section, language: str, folder: Path, problems: Problems) -> "Guards":
        """`settings` is the whole of config.yml. Without a `guards:` key, nothing is checked."""
        chosen = read_settings(settings, problems)
        if chosen is None:
            return cls()
        return cls(load_guards(chosen, settings, language, folder, problems), chosen)

    async def check_input(
        self, text: str, turn: Turn, asked: Sequence[Slot] = (), for_operator: bool = False
    ) -> InputCheck:
        """An operator may have asked for personal data, so then it is masked and not refused."""
        done = await self._run("input", Subject(text, asked=asked), turn, for_operator)
        turn.input_verdict = done.verdict
        return InputCheck(done.text, text if self._stores_everything else done.text, done.refusal)

    async def check_output(self, text: str, turn: Turn, sources: Sequence[str]) -> OutputCheck:
        done = await self._run("output", Subject(text, sources=sources), turn)
        turn.output_verdict = turn.output_verdict or done.verdict
        if done.hid_personal_data and not self._stores_everything:
            turn.generated = done.text
        return OutputCheck(done.text, done.refusal)

    async def _run(
        self, stage: Stage, subject: Subject, turn: Turn, for_operator: bool = False
    ) -> _Pass:
        done = _Pass(subject.text)
        turn.guards_ran = turn.guards_ran or bool(self._armed)
        for guard, mode in self._armed:
            if guard.stage != stage or (done.verdict and not guard.finds_personal_data):
                continue
            is_lenient = for_operator and guard.finds_personal_data and mode == "block"
            with turn.step("guard", guard.verdict, stage=stage) as step:
                try:
                    if finding := await self._ask(guard, replace(subject, text=done.text)):
                        _apply(guard, "mask" if is_lenient else mode, finding, done, step)
                except Exception as error:  # Whatever went wrong, the text was not checked.
                    _refuse_unchecked(guard, error, done, step)
        return done

    async def _ask(self, guard: Guard, subject: Subject) -> Finding | None:
        finding = guard.check(subject)
        if not isawaitable(finding):
            return finding
        async with asyncio.timeout(self._timeout):
            return await finding


def _apply(guard: Guard, mode: str, finding: Finding, done: _Pass, step: Step) -> None:
    step.detail |= {"verdict": guard.verdict, "mode": mode, **recorded(finding.reason)}
    if mode == "mask" or (mode == "block" and guard.finds_personal_data):
        done.text = masked(done.text, finding.spans)
        done.hid_personal_data |= guard.finds_personal_data
    if mode == "block":
        general = phrases.REFUSED if guard.stage == "input" else phrases.WITHHELD
        done.block(guard.verdict, guard.refusal or general)


def _refuse_unchecked(guard: Guard, error: Exception, done: _Pass, step: Step) -> None:
    # An exception's message may quote the text, so only its type is recorded.
    step.error = str(GUARD_CRASHED.error(f"{type(guard).__name__} raised {type(error).__name__}."))
    step.detail |= {"verdict": CRASH_VERDICT, "mode": "block", **recorded(Reason("guard_failed"))}
    done.block(CRASH_VERDICT, phrases.UNCHECKED)
    if guard.finds_personal_data:
        done.text, done.hid_personal_data = _UNCHECKED, True
