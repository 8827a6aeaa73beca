"""A project's own pipeline components."""

import asyncio
import inspect
import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from typing import Any, Protocol

from sportello.core.errors import Place, Problems, SportelloError, did_you_mean
from sportello.core.files import subfolder, with_folder
from sportello.core.jsontext import Files, JsonObject, dumps, loads
from sportello.core.limits import limits
from sportello.core.plugins import find_component
from sportello.nlu.codes import COMPONENT_FAILED, UNUSABLE_COMPONENT
from sportello.nlu.joint import MODELS
from sportello.nlu.rasa_names import BUILT_IN
from sportello.project.examples import NluData
from sportello.project.model import Component

logger = logging.getLogger(__name__)

_GROUP = "components"
_PORTING = (
    "To port it, make it a plain class with __init__(self, options) and process(self, parse): "
    "see docs/understanding.md. Tokenizers and featurizers need no port."
)


class PipelineComponent(Protocol):
    """One that learns also has `train(data: NluData) -> Files` and `load(files: Files)`."""

    def __init__(self, options: JsonObject) -> None: ...

    def process(self, parse: JsonObject) -> Any:
        """Changes the parse in place. It may be `async`."""


class OwnComponent:
    """Keeps the owner's code from breaking a turn, or blocking other conversations."""

    def __init__(self, name: str, options: JsonObject, learned: Files) -> None:
        self._name = name
        self._options = options
        self._learned = learned
        self._instance: PipelineComponent = find_component(name, _GROUP, {})(deepcopy(options))
        if load := getattr(self._instance, "load", None):
            load(learned)

    @classmethod
    def train(cls, entry: Component, data: NluData, problems: Problems) -> "OwnComponent | None":
        """`None`, with a warning, for a component that cannot run here."""
        found = _find(entry, problems)
        if found is None:
            return None
        with _blaming(entry.name, entry.options.place()):
            options = entry.options.data
            learned = found(deepcopy(options)).train(data) if hasattr(found, "train") else None
            return cls(entry.name, options, dict(learned or {}))

    async def process(self, parse: JsonObject) -> JsonObject:
        """The changed parse, or the same one if the component fails."""
        changed = deepcopy(parse)
        try:
            async with asyncio.timeout(limits().action_timeout):
                result = await asyncio.to_thread(self._instance.process, changed)
                if inspect.isawaitable(result):
                    await result
            _check_shape(changed)
        except Exception:
            logger.exception('[%s] "%s" failed on a message.', COMPONENT_FAILED.id, self._name)
            return parse
        return changed

    def to_files(self) -> Files:
        entry = dumps({"name": self._name, "options": self._options})
        return {"entry.json": entry} | with_folder("learned", self._learned)

    @classmethod
    def from_files(cls, files: Mapping[str, bytes]) -> "OwnComponent":
        entry = loads(files["entry.json"])
        with _blaming(entry["name"]):
            return cls(entry["name"], entry["options"], dict(subfolder(files, "learned")))


def _find(entry: Component, problems: Problems) -> Any:
    fix = _PORTING
    try:
        found = find_component(entry.name, _GROUP, {})
    except SportelloError as error:
        cause = error.problems[0].message
        fix = did_you_mean(entry.name, sorted(BUILT_IN | MODELS.keys()), _PORTING)
    else:
        if not inspect.isclass(found) or not hasattr(found, "process"):
            cause = "It is not a class with a process method."
        elif hasattr(found, "create") or any(_is_rasas(base) for base in found.__mro__):
            cause = "It is written for Rasa's own classes."
        else:
            return found
    message = f'The component "{entry.name}" is skipped. {cause}'
    problems.warn(UNUSABLE_COMPONENT, message, entry.options.place(), fix)
    return None


def _is_rasas(base: type) -> bool:
    return base.__module__.startswith("rasa.")


def _check_shape(parse: JsonObject) -> None:
    if not isinstance(parse["intent"]["confidence"], int | float) or "name" not in parse["intent"]:
        raise TypeError("The intent needs a name and a confidence.")
    if not all({"entity", "value"} <= entity.keys() for entity in parse["entities"]):
        raise TypeError('Each entity needs the keys "entity" and "value".')


@contextmanager
def _blaming(name: str, place: Place | None = None) -> Iterator[None]:
    try:
        yield
    except SportelloError:
        raise
    except Exception as error:
        message = f'The component "{name}" raised {type(error).__name__}: {error}.'
        raise COMPONENT_FAILED.error(message, place) from error
