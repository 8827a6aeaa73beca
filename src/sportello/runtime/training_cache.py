"""Keeps each stage's last result, so that training redoes only what changed."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import TypeAdapter

from sportello.core.errors import Problem, SportelloError
from sportello.core.files import subfolder, with_folder
from sportello.core.jsontext import Files, dumps
from sportello.runtime.model_file import ModelFile, write_model_file
from sportello.text.encoders import Encoders

CACHE_FOLDER = Path(".sportello", "cache")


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
    path: Path, fingerprint: str | None, encoders: Encoders, train: Callable[[], Stage]
) -> Stage:
    """With no fingerprint, the stage is always trained. A reused one adds its `encoders`."""
    with suppress(SportelloError, KeyError, ValueError):  # A missing or damaged cache is a miss.
        kept = ModelFile(path)
        if kept["fingerprint"].decode() == fingerprint:
            summary = TypeAdapter(Summary).validate_json(kept["summary.json"])
            if all(encoders.include(name) == was for name, was in summary.encoders.items()):
                return Stage(dict(subfolder(kept, "files")), summary)
    stage = train()
    about = {"fingerprint": (fingerprint or "").encode(), "summary.json": dumps(stage.summary)}
    with suppress(SportelloError):  # A read-only project still trains.
        write_model_file(path, about | with_folder("files", stage.files))
    return stage
