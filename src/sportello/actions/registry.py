"""Finds the code behind an action's name."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Self

from sportello.actions.codes import NO_ACTIONS
from sportello.actions.operations.built_in import BuiltInOperations
from sportello.actions.operations.files import operation_files
from sportello.actions.settings import ActionEndpoint, ToolSettings
from sportello.core.action import Action, Context
from sportello.core.codes import ACTION_FAILED
from sportello.core.errors import Problems, SportelloError, did_you_mean
from sportello.core.jsontext import JsonObject
from sportello.core.section import Section
from sportello.core.tool import Tool

if TYPE_CHECKING:
    from sportello.actions.local import LocalActions
    from sportello.actions.remote import ActionServer

DEFAULT_PACKAGE = "actions"


class ActionRegistry:
    """The project's own code comes first, then the built-in operations, then the action server."""

    def __init__(self, built_in: BuiltInOperations) -> None:
        self.tools: list[Tool] = []
        self.local: LocalActions | None = None
        self.stubs: Mapping[str, Action] = {}
        """What a test runs in place of the actions and tools of these names."""
        self._built_in = built_in
        self._server: ActionServer | None = None

    @classmethod
    def load(cls, folder: Path, endpoints: Section, problems: Problems) -> Self:
        """Imports only what this project uses, which keeps start-up short."""
        section = endpoints.child("action_endpoint")
        endpoint = section.read(ActionEndpoint, problems)
        registry = cls(BuiltInOperations(endpoints.child("nominatim"), problems))
        if endpoint.url:
            from sportello.actions.remote import ActionServer

            registry._server = ActionServer(endpoint, folder, section.place("url"))
        package = endpoint.actions_module or (None if endpoint.url else _default_package(folder))
        if package or operation_files(folder):
            from sportello.actions.local import LocalActions

            registry.local = LocalActions(folder, package, endpoint.threads)
            registry.tools += registry.local.tools
            problems.extend(registry.local.failures, as_warnings=True)
        registry._add_tools(endpoints.child("tools"), problems)
        registry.tools = [registry._with_stub(tool) for tool in registry.tools]
        return registry

    @property
    def names(self) -> Collection[str]:
        """The project's actions that run in this process."""
        return self.local.actions.keys() if self.local else ()

    def find(self, name: str) -> Action | None:
        own = self.local.actions.get(name) if self.local else None
        return own or self._built_in.find(name) or (self._server.run if self._server else None)

    def missing(self, name: str) -> SportelloError:
        """Says why `find` has nothing by this name."""
        message = f'There is no code for the action "{name}".'
        if self.local and self.local.failures:
            cause = self.local.failures[0]
            return ACTION_FAILED.error(f"{message} {cause.message}", cause.place, cause.fix)
        advice = (
            f"Add a function action_{name[2:]} to a file in operations/."
            if name.startswith("__")
            else "Write it in actions/, or name its server as action_endpoint in endpoints.yml."
        )
        return ACTION_FAILED.error(message, fix=did_you_mean(name, self.names, advice))

    async def start(self) -> None:
        if self.local:
            await self.local.start()

    async def close(self) -> None:
        local, self.local = self.local, None
        for part in (self._server, self._built_in, local):
            if part:
                await part.close()

    def _with_stub(self, tool: Tool) -> Tool:
        async def call(context: Context, arguments: JsonObject) -> str:
            if stub := self.stubs.get(tool.name):
                from sportello.actions.tools import action_tool

                settings = ToolSettings(description=tool.description)
                return await action_tool(tool.name, stub, settings).call(context, {})
            return await tool.call(context, arguments)

        return replace(tool, call=call)

    def _add_tools(self, section: Section, problems: Problems) -> None:
        for name in section.data:
            from sportello.actions.tools import action_tool

            settings = section.child(name).read(ToolSettings, problems)
            if action := self.find(name):
                self.tools.append(action_tool(name, action, settings))
            else:
                fix = did_you_mean(name, self.names)
                problems.warn(NO_ACTIONS, f'"{name}" is not an action.', section.place(name), fix)


def _default_package(folder: Path) -> str | None:
    package = folder / DEFAULT_PACKAGE
    has_code = package.with_suffix(".py").is_file() or any(package.rglob("*.py"))
    return DEFAULT_PACKAGE if has_code else None
