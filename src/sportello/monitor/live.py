"""What the Try, Review and Inbox pages need of the running assistant."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path

from sportello.runtime.assistant import Assistant


@dataclass(frozen=True)
class LiveBot:
    assistant: Assistant
    folder: Path
    publish: Callable[[Path], Awaitable[None]]
    """Puts a newly trained model file to use in every worker."""
