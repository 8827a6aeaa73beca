"""What is kept of a trained stage beside its files, so that reusing it says the same."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import TypeAdapter

from sportello.core.errors import Problem, SportelloError
from sportello.core.files import subfolder, with_folder
from sportello.core.jsontext import Files, dumps
from sportello.text.encoders import Encoders
from sportello.text.stage_cache import StageCache

CACHE_FOLDER = Path(".sportello", "cache")

_SUMMARY = "summary.json"


@dataclass
class Summary:
    notes: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    encoders: dict[str, str] = field(default_factory=dict)
    """The checksum of each encoder that the stage used."""


@dataclass
class Stage:
    files: Files
    summary: Summary


def reused_or_trained(
    cache: StageCache, name: str, fingerprint: str, encoders: Encoders, train: Callable[[], Stage]
) -> Stage:
    """A reused stage adds its `encoders`."""
    shape = TypeAdapter(Summary)

    def compute() -> Files:
        stage = train()
        return with_folder("files", stage.files) | {_SUMMARY: dumps(stage.summary)}

    def has_same_encoders(files: Files) -> bool:
        with suppress(SportelloError, ValueError):  # Training says what is wrong, if it still is.
            used = shape.validate_json(files[_SUMMARY]).encoders
            return all(encoders.include(each) == was for each, was in used.items())
        return False

    files = cache.run(name, fingerprint, compute, has_same_encoders)
    return Stage(dict(subfolder(files, "files")), shape.validate_json(files[_SUMMARY]))
