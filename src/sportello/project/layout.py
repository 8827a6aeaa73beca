"""Which files make up a project. Nothing here opens one."""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from sportello.core.errors import Place, Problems, did_you_mean
from sportello.core.spelling import within_slips
from sportello.languages import pattern
from sportello.project.codes import MISSING_PATH, NEAR_MISS

YAML = (".yml", ".yaml")
DATA = (*YAML, ".md", ".json")
KNOWLEDGE_ROOTS = ("knowledge", "training_data")
KNOWLEDGE_PARTS = ("intents", "responses", "rules", "conversations")

_SETTINGS = ("config", "domain", "endpoints", "credentials")
_FOLDERS = ("data", "domain", "documents", *KNOWLEDGE_ROOTS)
_SETTINGS_ENDINGS = (*YAML, *(first + extra for first in YAML for extra in (".txt", *YAML)))
"""Where Windows hides a file's ending, a second one is easily added."""
_LOOKS_LIKE_DATA = re.compile(r"\.(ya?ml|json)\b|^(nlu|stories|rules|flows)(\.|$)", re.IGNORECASE)
_NOT_MEANT = re.compile(
    r"^\.|~$|\b(py|bak|backup|old|orig|off|disabled|example|sample|template|dist)\b", re.IGNORECASE
)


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
        data_paths = [named(folder, path) for path in data] or [located(folder, "data")]
        roots = [located(folder, root) for root in KNOWLEDGE_ROOTS]
        parts = [located(root, part) for root in roots for part in KNOWLEDGE_PARTS]
        knowledge = () if domain or data else files_in(parts, YAML)
        embeddings = [located(root, "embeddings.txt") for root in roots] if knowledge else []
        documents = located(folder, "documents")
        return cls(
            folder=folder,
            config=config_file(folder, config),
            domain=files_in([domain] if domain else [], YAML),
            data=() if knowledge else files_in(data_paths, DATA),
            embeddings=files_in(embeddings, (".txt",)),
            knowledge=knowledge,
            documents=documents if documents.is_dir() else None,
        )

    @property
    def is_project(self) -> bool:
        return bool(self.domain or self.data or self.knowledge or self.documents)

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
    siblings = [each.name for each in _entries((folder / path).parent)]
    fix = did_you_mean(path.name, siblings, "Check the path.")
    raise MISSING_PATH.error("There is no such file or folder.", Place(path.as_posix()), fix)


def settings_file(folder: Path, stem: str, given: Path | None = None) -> Path | None:
    if given:
        return named(folder, given)
    names = (stem + ending for ending in _SETTINGS_ENDINGS)
    return next(filter(Path.is_file, (located(folder, name) for name in names)), None)


def located(folder: Path, name: str) -> Path:
    """`folder / name` in any case, so that a project is the same on Linux as where it was made."""
    for part in name.split("/"):
        alike = (each for each in _entries(folder) if each.name.lower() == part.lower())
        folder = folder / part if (folder / part).exists() else next(alike, folder / part)
    return folder


def warn_of_near_misses(layout: Layout, problems: Problems) -> None:
    for path, fix in dict(_near_misses(layout)).items():
        if path not in layout.files and not _NOT_MEANT.search(path.name):
            problems.warn(NEAR_MISS, "This is not read.", Place(shown(layout.folder, path)), fix)


def warn_of_unread_documents(folder: Path, problems: Problems) -> None:
    """Only for a project that wants documents and has none: in others, docs/ is for developers."""
    like_documents = re.compile(pattern("answers", "like_documents"), re.IGNORECASE)
    for path in _entries(folder):
        if like_documents.fullmatch(path.name) and any(_walk([path])):
            message = "This is not read, and the project has no documents to answer from."
            problems.warn(NEAR_MISS, message, Place(path.name), "Move its files to documents/.")


def _near_misses(layout: Layout) -> Iterator[tuple[Path, str]]:
    folder = layout.folder
    in_use = {"config": layout.config, "domain": next(iter(layout.domain), None)}
    for path in _entries(folder):
        if path.is_dir():
            for name in _FOLDERS:
                found = located(folder, name)
                is_twin = path.name.lower() == name and not path.samefile(found)
                if is_twin or (not found.is_dir() and _is_close(path.name, name)):
                    yield path, f"Move its files to {found.name}/."
            continue
        for stem in _SETTINGS:
            usual = settings_file(folder, stem)
            if usual and path.name.lower().removeprefix(stem) in _SETTINGS_ENDINGS:
                if not path.samefile(usual):
                    yield path, f"{usual.name} is read in its place. Keep one."
            elif not (usual or in_use.get(stem)) and _is_close(
                re.split(r"[. (]", path.name)[0], stem
            ):
                yield path, f"Name it {stem}.yml."
    roots = (located(folder, root) for root in KNOWLEDGE_ROOTS)
    parts = [located(root, part) for root in roots for part in KNOWLEDGE_PARTS]
    for path in _walk([located(folder, "data"), located(folder, "domain"), *parts]):
        if path.suffix.lower() not in DATA and _LOOKS_LIKE_DATA.search(path.name):
            yield path, "End its name with .yml."


def _is_close(written: str, name: str) -> bool:
    return bool(within_slips(written.lower().strip(), [name], 1))


def _entries(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError:
        return []


def config_file(folder: Path, given: Path | None = None) -> Path | None:
    return settings_file(folder, "config", given) or settings_file(folder / "config", "config")


def files_in(paths: Iterable[Path], suffixes: Collection[str]) -> tuple[Path, ...]:
    """The files that are named, and those of the given kinds in the folders, hidden ones aside."""
    found = [
        file
        for path in paths
        for file in ([path] if path.is_file() else _walk([path]))
        if file == path or file.suffix.lower() in suffixes
    ]
    return tuple({path.resolve(): path for path in found}.values())


def _walk(paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        for root, folders, files in os.walk(path, followlinks=True):
            folders[:] = sorted(name for name in folders if not name.startswith((".", "__")))
            yield from (Path(root, name) for name in sorted(files) if not name.startswith("."))


def _default_domain(folder: Path) -> Path | None:
    split = located(folder, "domain")
    return settings_file(folder, "domain") or (split if split.is_dir() else None)
