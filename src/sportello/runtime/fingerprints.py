"""Hashes that tell what changed since the last training."""

import hashlib
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from sportello.core.jsontext import dumps
from sportello.project.layout import files_in, located
from sportello.project.model import Project
from sportello.version import __version__


def of_sources(folder: Path, files: Iterable[Path], searched: Path | None = None) -> str:
    root = searched or located(folder, "documents")
    documents = sorted(path for path in root.rglob("*") if path.is_file())
    sources = (*files, *documents, *(question_tables(folder) if documents else ()))
    return _hash(__version__, [(_name(path, folder), _digest(path)) for path in sources])


def question_tables(folder: Path) -> tuple[Path, ...]:
    """The test questions, which set the thresholds of a project that has documents."""
    return files_in([located(folder, "tests")], (".csv", ".tsv"))


def of_understanding(project: Project) -> str:
    config, domain = project.config, project.domain
    return _hash(
        __version__,
        config.languages,
        config.pipeline,
        config.settings,
        project.nlu,
        list(domain.entities),
        bool(domain.intents),
        project.teaches_intents,
    )


def of_dialogue(project: Project) -> str:
    domain = project.domain
    return _hash(
        __version__,
        project.config.policies,
        project.stories,
        project.rules,
        [
            each.model_dump(exclude={"place", "title", "translation"})
            for each in domain.intents.values()
        ],
        [each.model_dump(exclude={"place"}) for each in domain.entities.values()],
        [
            each.model_dump(exclude={"place": True, "mappings": {"__all__": {"place"}}})
            for each in domain.slots.values()
        ],
        sorted(domain.action_names),
        sorted(domain.forms),
    )


def of_files(files: Mapping[str, bytes]) -> str:
    return _hash([(name, hashlib.sha256(files[name]).hexdigest()) for name in sorted(files)])


def _digest(path: Path) -> str:
    """A document that cannot be read is named by training, and does not stop it."""
    with suppress(OSError), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
    return ""


def _name(path: Path, folder: Path) -> str:
    same_drive = path.resolve().drive == folder.resolve().drive
    return Path(os.path.relpath(path, folder)).as_posix() if same_drive else path.as_posix()


def _hash(*parts: object) -> str:
    return hashlib.sha256(dumps(parts)).hexdigest()[:32]
