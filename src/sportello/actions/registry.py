"""Finds the code behind an action's name."""

from pathlib import Path
from typing import TYPE_CHECKING, Self

from sportello.actions.settings import ActionEndpoint
from sportello.core.action import Action
from sportello.core.errors import Problems
from sportello.core.section import Section
from sportello.core.tool import Tool

if TYPE_CHECKING:
    from sportello.actions.remote import ActionServer


class ActionRegistry:
    def __init__(self) -> None:
        self.tools: list[Tool] = []
        self._server: ActionServer | None = None

    @classmethod
    def load(cls, folder: Path, endpoints: Section, problems: Problems) -> Self:
        registry = cls()
        section = endpoints.child("action_endpoint")
        endpoint = section.read(ActionEndpoint, problems)
        if endpoint.url:
            from sportello.actions.remote import ActionServer

            registry._server = ActionServer(endpoint, folder, section.place("url"))
        return registry

    def find(self, name: str) -> Action | None:
        return self._server.run if self._server else None

    async def start(self) -> None:
        """Makes the project's dependencies."""

    async def close(self) -> None:
        if self._server:
            await self._server.close()
