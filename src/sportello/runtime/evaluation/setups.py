"""What a test conversation starts from: its clock, its slots, and the actions that are stubbed."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from sportello.actions.protocol import apply_reply
from sportello.core.action import Context
from sportello.core.codes import ACTION_FAILED
from sportello.core.domain import Domain
from sportello.core.errors import Place, Problems, SportelloError, did_you_mean
from sportello.core.events import event_from_json
from sportello.core.identity import Identity
from sportello.core.jsontext import JsonObject
from sportello.project.nodes import YamlMap, plain, skipping
from sportello.runtime.evaluation.codes import BAD_SETUP

_CLOCK_SLOT = "mocked_datetime"


@dataclass(frozen=True)
class Stub:
    """An action that gives a reply written in the test, as an action server would."""

    reply: JsonObject
    place: Place

    async def __call__(self, context: Context) -> None:
        if error := self.reply.get("error"):
            message = f'The stub of "{context.action_name}" failed: {error}'
            raise ACTION_FAILED.error(message, self.place)
        apply_reply(context, self.reply)


@dataclass(frozen=True)
class Setup:
    now: datetime | None = None
    slots: Mapping[str, Any] = field(default_factory=dict)
    stubs: Mapping[str, Stub] = field(default_factory=dict)
    identity: Identity | None = None


@dataclass
class Shared:
    """The top-level keys of a test file, over those of each `conftest.yml` above it."""

    domain: Domain | None = None
    """Where it is known, the names of slots and actions are checked against it."""
    now: datetime | None = None
    fixtures: dict[str, list[YamlMap]] = field(default_factory=dict)
    metadata: dict[str, JsonObject] = field(default_factory=dict)
    stubs: dict[str, Stub] = field(default_factory=dict)
    """By `action`, or by `test name::action`."""

    def add(self, file: YamlMap, problems: Problems) -> None:
        with skipping(problems):
            self.now = _moment(file, "now") or self.now
            for entry, name in _named(file, "fixtures"):
                self.fixtures[name] = _one_or_more(entry, name)
            for entry, name in _named(file, "metadata") if "stories" not in file else ():
                self.metadata[name] = entry.value(name)
            stubs = file.mapping("stub_custom_actions")
            self.stubs |= {name: self._stub(stubs, name, problems) for name in stubs}

    def setup(self, name: str, test: YamlMap | None = None) -> Setup:
        stubs = {key: each for key, each in self.stubs.items() if "::" not in key}
        own = (key for key in self.stubs if key.startswith(f"{name}::"))
        stubs |= {key.rpartition("::")[2]: self.stubs[key] for key in own}
        if test is None:
            return Setup(self.now, stubs=stubs)
        now, slots = self.now, dict[str, Any]()
        for fixture in test.names("fixtures"):
            _require("fixture", fixture, self.fixtures, test.place("fixtures"))
            for entry in self.fixtures[fixture]:
                now = _moment(entry, _CLOCK_SLOT) or now
                slots |= {slot: entry.value(slot) for slot in self._slots_in(entry)}
        return Setup(_moment(test, "now") or now, slots, stubs, _identity(test))

    def metadata_of(self, entry: YamlMap) -> JsonObject:
        if isinstance(entry.get("metadata"), YamlMap | None):
            return dict(plain(entry.mapping("metadata")))
        name = entry.name("metadata")
        _require("metadata", name, self.metadata, entry.place("metadata"))
        if not isinstance(self.metadata[name], dict):
            raise entry.wrong("metadata", 'the name of a mapping of "key: value" lines')
        return self.metadata[name]

    def _slots_in(self, entry: YamlMap) -> Iterator[str]:
        for name in entry:
            if self.domain and name in self.domain.identity_slots:
                message = f'The slot "{name}" holds a verified claim, so no fixture can set it.'
                fix = 'Give the test "identity: {sub: ...}", with the claim.'
                raise BAD_SETUP.error(message, entry.place(name), fix)
            if self.domain is None or name in self.domain.all_slots:
                yield name
            elif name != _CLOCK_SLOT:
                _require("slot", name, self.domain.all_slots, entry.place(name))

    def _stub(self, stubs: YamlMap, key: str, problems: Problems) -> Stub:
        entry, place, action = stubs.mapping(key), stubs.place(key), key.rpartition("::")[2]
        entry.warn_of_unknown_keys(("events", "responses", "error"), problems)
        entry.mappings("responses")
        for event in entry.mappings("events"):
            try:
                event_from_json(plain(event))
            except SportelloError as error:
                fault = error.problems[0]
                problems.error(BAD_SETUP, fault.message, event.place(), fault.fix)
        if self.domain and action not in self.domain.action_names:
            # A misspelt stub would let the real action run, so a near miss is an error.
            fix = did_you_mean(action, self.domain.actions.keys() - stubs.keys())
            report = problems.error if fix else problems.warn
            report(BAD_SETUP, f'The domain has no action "{action}" to stub.', place, fix)
        return Stub(plain(entry), place)


@contextmanager
def clock_at(now: datetime | None) -> Iterator[None]:
    """Sets the whole process's clock, so that the project's own actions see it too. It runs on."""
    if now is None:
        yield
        return
    import time_machine

    hours, rest = divmod(now.utcoffset() or timedelta(), timedelta(hours=1))
    if now.tzinfo and not rest and -12 <= hours <= 14:
        # Only a named zone becomes the local one, and then "today" is the same on any machine.
        moment: datetime | float = now.astimezone(ZoneInfo(f"Etc/GMT{-hours:+d}"))
    else:
        moment = now.timestamp()
    with time_machine.travel(moment):
        yield


def _identity(test: YamlMap) -> Identity | None:
    if not (entry := test.mapping("identity")):
        return None
    return Identity(entry.name("sub"), {key: entry.value(key) for key in entry if key != "sub"})


def _moment(entry: YamlMap, key: str) -> datetime | None:
    try:
        return datetime.fromisoformat(text) if (text := entry.text(key)) else None
    except ValueError:
        raise entry.wrong(key, "a date and time such as 2031-06-05T10:00") from None


def _one_or_more(entry: YamlMap, key: str) -> list[YamlMap]:
    return [entry.mapping(key)] if isinstance(entry.get(key), YamlMap) else entry.mappings(key)


def _named(file: YamlMap, key: str) -> list[tuple[YamlMap, str]]:
    return [(entry, name) for entry in _one_or_more(file, key) for name in entry]


def _require(kind: str, name: str, known: Collection[str], place: Place) -> None:
    if name not in known:
        fix = did_you_mean(name, known, "Define it, or mend the name.")
        raise BAD_SETUP.error(f'Unknown {kind} "{name}".', place, fix)
