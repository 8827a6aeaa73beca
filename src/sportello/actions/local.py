"""A project's own actions and operations, loaded into this process."""

import inspect
import re
from asyncio import CancelledError
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from copy import deepcopy
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from sportello.actions import native
from sportello.actions.codes import BAD_ACTION, DEPENDENCIES_FAILED, DUPLICATE_ACTION
from sportello.actions.connections import reaches_connection
from sportello.actions.functions import SlotValidators, TypedFunction
from sportello.actions.modules import ProjectModules, describe
from sportello.actions.operations import discovery
from sportello.actions.protocol import RequestEncoder, apply_reply
from sportello.actions.sdk import classes as sdk
from sportello.actions.sdk.classes import restore_dropped
from sportello.actions.tools import function_tool
from sportello.actions.workers import Workers, settle
from sportello.core.action import Action, ActionRejected, Context
from sportello.core.codes import ACTION_FAILED
from sportello.core.errors import Place, Problem, SportelloError
from sportello.core.jsontext import JsonObject, dumps, loads
from sportello.core.tool import Tool

_SDK_IMPORT = re.compile(rb"rasa_(core_)?sdk")
_DEPS = "@dependencies"


class LocalActions:
    def __init__(self, folder: Path, package: str | None, threads: int) -> None:
        self.actions: dict[str, Action] = {}
        self.webhooks: dict[str, Callable[[bytes], Awaitable[JsonObject]]] = {}
        """The actions that speak Rasa's protocol themselves: from a request to its reply."""
        self.tools: list[Tool] = []
        self._modules = ProjectModules(folder)
        self._code: dict[str, object] = {}
        self._validators: dict[str, SlotValidators] = {}
        self._encoder = RequestEncoder()
        self._deps: Any = None
        self._make_deps: Callable[[], Any] | None = None
        self._cleanup = AsyncExitStack()
        self._workers = Workers(threads, partial(self._load, package))

    @property
    def failures(self) -> list[Problem]:
        return self._modules.failures

    async def start(self) -> None:
        if self._make_deps:
            await self._workers.home.run(_DEPS, partial(self._open_deps, self._make_deps))
        self._workers.is_home_reserved = any(map(self._shares_connection, self._code))

    async def close(self) -> None:
        try:
            if self._make_deps:
                await self._workers.home.run(_DEPS, self._cleanup.aclose)
        finally:
            self._workers.stop()
            self._modules.close()

    def _load(self, package: str | None) -> None:
        with self._modules.active():
            modules = self._load_package(package) if package else []
            operations = list(discovery.import_operations(self._modules))
        modules += operations
        for module in operations:
            for code in discovery.operations_in(module):
                with self._adding(code):
                    name, kept, run = discovery.adapt(code)
                    self._add(name, kept, partial(self._run_apart, run=run))
        members = (each for module in modules for each in vars(module).values())
        for function in dict.fromkeys(filter(inspect.isfunction, members)):
            for mark in native.marks(function):
                with self._adding(function):
                    self._add_function(function, mark)

    def _load_package(self, package: str) -> list[ModuleType]:
        self._modules.claim(package)
        # rasa-sdk is slow to import, and native actions must not need it.
        if any(_SDK_IMPORT.search(file.read_bytes()) for file in self._modules.sources(package)):
            restore_dropped()
        earlier = sdk.action_classes()
        modules = list(self._modules.import_package(package))
        for kind in sdk.classes_of(modules, earlier):
            with self._adding(kind):
                if named := sdk.instantiate(kind):
                    self._add_class(*named)
        return modules

    def _add_class(self, name: str, instance: Any) -> None:
        async def webhook(request: bytes) -> JsonObject:
            reply: JsonObject = await self._run(name, partial(sdk.run, instance, request))
            return reply

        async def run(context: Context) -> None:
            apply_reply(context, await webhook(self._encoder.encode(context)))

        self._add(name, instance, run)
        self.webhooks[name] = webhook

    def _add_function(self, function: Callable[..., Any], mark: native.Mark) -> None:
        match mark:
            case native.ActionMark(name, is_tool):
                typed = TypedFunction(function, is_tool=is_tool)
                self._add(name, function, partial(self._run_apart, run=typed.run))
                if is_tool:
                    self.tools.append(function_tool(name, typed, self._run_apart))
            case native.ValidatorMark(name, slot):
                if name not in self._validators:
                    validators = self._validators[name] = SlotValidators()
                    run = partial(self._run_apart, run=validators.run)
                    self._add(name, validators.by_slot, run)
                self._validators[name].add(slot, function)
            case native.DependenciesMark():
                if self._make_deps:
                    raise TypeError(f"{self._make_deps.__name__} is the @dependencies already")
                self._make_deps = function

    def _add(self, name: str, code: object, action: Action) -> None:
        if name in self._code and not _extends(code, self._code[name]):
            message = f'"{name}" is defined twice; this one is used.'
            self.failures.append(DUPLICATE_ACTION.warning(message, self._place(code)))
        self.webhooks.pop(name, None)
        self.actions[name], self._code[name] = action, code

    @contextmanager
    def _adding(self, code: Any) -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            place = self._modules.place_of(error) or self._place(code)
            message = f"{code.__name__} cannot be used: {describe(error)}."
            self.failures.append(BAD_ACTION.warning(message, place))

    def _place(self, code: Any) -> Place | None:
        defined = code if inspect.isroutine(code) or inspect.isclass(code) else type(code)
        try:
            return self._modules.place(inspect.getfile(defined), inspect.getsourcelines(defined)[1])
        except (OSError, TypeError):
            return None

    async def _run_apart(self, context: Context, run: Callable[[Context], Awaitable[Any]]) -> Any:
        """Runs on a copy of the context, which code that outlives its time-out cannot spoil."""
        own = replace(context, deps=self._deps, messages=[], events=[])
        own.slots = deepcopy(context.slots)
        result = await self._run(context.action_name, partial(run, own))
        _require_json(own, result)
        context.messages.extend(own.messages)
        context.events.extend(own.events)
        return result

    async def _run(self, name: str, job: Callable[[], Awaitable[Any]]) -> Any:
        async def guarded() -> Any:
            try:
                return await job()
            except (ActionRejected, SportelloError, CancelledError):
                raise
            except BaseException as error:  # No signal reaches this thread: the code raised it.
                message = f'"{name}" raised {describe(error)}.'
                raise ACTION_FAILED.error(message, self._modules.place_of(error)) from error

        worker = self._workers.choose(name, partial(self._shares_connection, name))
        return await worker.run(name, guarded)

    def _shares_connection(self, name: str) -> bool:
        return reaches_connection(self._code.get(name), self._deps, self._modules.owns)

    async def _open_deps(self, make: Callable[[], Any]) -> None:
        try:
            if inspect.isasyncgenfunction(make):
                self._deps = await self._cleanup.enter_async_context(asynccontextmanager(make)())
            elif inspect.isgeneratorfunction(make):
                self._deps = self._cleanup.enter_context(contextmanager(make)())
            else:
                self._deps = await settle(make())
        except BaseException as error:
            place = self._modules.place_of(error) or self._place(make)
            message = f"{make.__name__} raised {describe(error)}."
            raise DEPENDENCIES_FAILED.error(message, place) from error


def _require_json(context: Context, result: object) -> None:
    """What cannot be stored must fail its action, and not the whole turn when it commits."""
    try:
        for parts in context.messages:  # Encoding would use up a generator of buttons.
            parts |= {key: list(v) for key, v in parts.items() if isinstance(v, Iterator)}
        events = [event.to_json() for event in context.events]
        loads(dumps([context.messages, events, None if isinstance(result, Iterator) else result]))
    except Exception as error:
        message = f'What "{context.action_name}" says or sets is not JSON: {describe(error)}.'
        raise ACTION_FAILED.error(message) from None


def _extends(code: object, earlier: object) -> bool:
    """Whether `code` is an instance of a subclass, which overrides its parent on purpose."""
    return type(earlier) in type(code).__mro__[1:]
