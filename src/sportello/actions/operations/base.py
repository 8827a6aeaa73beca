"""The base of operations that are written as classes."""

from abc import ABC, abstractmethod
from typing import Any


class Operation(ABC):
    """A rule runs it by its `name`, with two underscores in front."""

    name: str
    session_manager: Any
    entity_manager: Any

    def __init__(self, session_manager: Any = None, entity_manager: Any = None) -> None:
        self.session_manager = session_manager
        self.entity_manager = entity_manager

    @abstractmethod
    def execute(self, intent_name: str, slots: dict[str, Any]) -> Any:
        """Returns a text, or `{"response": text, "slots": {...}, "metadata": {...}}`."""
