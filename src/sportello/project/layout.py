"""Which files make up a project. Nothing here opens one."""

import os
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from sportello.core.errors import Place, did_you_mean
from sportello.project.codes import MISSING_PATH

YAML = (".yml", ".yaml")
DATA = (*YAML, ".md", ".json")
KNOWLEDGE_ROOTS = ("knowledge", "training_data")
KNOWLEDGE_PARTS = ("intents", "responses", "rules", "conversations")


@dataclass(frozen=True)
class Layout:
    folder: Path
    config: Path | None
    domain: tuple[Path, ...]
    data: tuple[Path, ...]
    embeddings: tuple[Path, ...]
    """Plain text for training word vectors."""
    knowledge: tuple[Path, ...]
    documents: Path | None

    @classmethod
    def find(
        cls, folder: Path, config: Path | None, domain: Path | None, data: Sequence[Path]
    ) -> "Layout":
        domain = named(folder, domain) if domain else _default_domain(folder)
        data_paths = [named(folder, path) for path in data] or [folder / "data"]
        roots = [folder / root for root in KNOWLEDGE_ROOTS]
        parts = [root / part for root in roots for part in KNOWLEDGE_PARTS]
        knowledge = () if domain or data else files_in(parts, YAML)
        embeddings = [root / "embeddings.txt" for root in roots] if knowledge else []
        return cls(
            folder=folder,
            config=settings_file(folder, "config", config),
            domain=files_in([domain] if domain else [], YAML),
            data=() if knowledge else files_in(data_paths, DATA),
            embeddings=files_in(embeddings, (".txt",)),
            knowledge=knowledge,
            documents=folder / "documents" if (folder / "documents").is_dir() else None,
        )

    @property
    def files(self) -> tuple[Path, ...]:
        config = [self.config] if self.config else []
        found = (*config, *self.domain, *self.data, *self.embeddings, *self.knowledge)
        return tuple(dict.fromkeys(found))


def shown(folder: Path, path: Path) -> str:
    """A path as messages give it: from the project's folder, with forward slashes."""
    root, full = Path(os.path.normpath(folder.absolute())), Path(os.path.normpath(path.absolute()))
    return (full.relative_to(root) if full.is_relative_to(root) else path).as_posix()


def named(folder: Path, path: Path) -> Path:
    """A path that the user gave, from the project's folder or else the current one."""
    for candidate in (folder / path, path):
        if candidate.exists():
            return candidate
    parent = (folder / path).parent
    siblings = [each.name for each in parent.iterdir()] if parent.is_dir() else []
    fix = did_you_mean(path.name, siblings, "Check the path.")
    raise MISSING_PATH.error("There is no such file or folder.", Place(path.as_posix()), fix)


def settings_file(folder: Path, stem: str, given: Path | None = None) -> Path | None:
    if given:
        return named(folder, given)
    return next(filter(Path.is_file, (folder / (stem + suffix) for suffix in YAML)), None)


def files_in(paths: Iterable[Path], suffixes: Collection[str]) -> tuple[Path, ...]:
    """The files that are named, and those of the given kinds in the folders, hidden ones aside."""
    found = []
    for path in paths:
        if path.is_file():
            found.append(path)
        for root, folders, files in os.walk(path, followlinks=True):
            folders[:] = sorted(name for name in folders if not name.startswith((".", "__")))
            visible = (Path(root, name) for name in sorted(files) if not name.startswith("."))
            found += [file for file in visible if file.suffix.lower() in suffixes]
    return tuple({path.resolve(): path for path in found}.values())


def _default_domain(folder: Path) -> Path | None:
    split = folder / "domain"
    return settings_file(folder, "domain") or (split if split.is_dir() else None)
