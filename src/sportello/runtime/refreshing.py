"""Gives a trained model other documents, and leaves the rest of it as it was tested.

The result is a file beside the trained one, `NAME_docs-TIME.sportello`. It takes that one's date,
so it comes after it and before any model that was trained later.
"""

import os
import re
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from sportello.core.errors import Place, Problem, Problems
from sportello.runtime.codes import NO_DOCUMENTS_FOUND
from sportello.runtime.model import Model
from sportello.runtime.model_file import SUFFIX
from sportello.runtime.training_cache import CACHE_FOLDER

_REFRESHED = re.compile(rf"_docs-[\d-]+(?={re.escape(SUFFIX)}$)")


@dataclass(frozen=True)
class Refreshed:
    path: Path
    """The model that was given, if no document differs."""
    added: list[str]
    changed: list[str]
    removed: list[str]
    warnings: list[Problem]


def trained_file(path: Path) -> Path:
    """The model that this one was refreshed from, or itself."""
    return path.with_name(_REFRESHED.sub("", path.name))


def refresh(
    folder: Path,
    path: Path,
    source: Path | None = None,
    saved_as: Path | None = None,
    progress: Callable[[str], None] = lambda _: None,
) -> Refreshed:
    """The documents are those of the project in `folder`, or those in the model `source`."""
    from sportello.answers.reading.folder import read_folder
    from sportello.answers.reindexing import changes, reindexed
    from sportello.guards.preview import warn_of_withheld
    from sportello.project.layout import located
    from sportello.project.loading import searched_folder

    model, problems = Model.load(path), Problems()
    config, own = model.config, model.index
    if own is None:
        message, fix = "The model has no documents to change.", "Train one that has some."
        raise NO_DOCUMENTS_FOUND.error(message, Place(path.name), fix)
    other = Model.load(source).index if source else None
    if source:
        passages, place = other.passages if other else [], Place(source.name)
    else:
        documents = searched_folder(folder) or located(folder, "documents")
        passages = read_folder(documents, problems, config.language, folder / CACHE_FOLDER)
        place = Place(documents.name)
    if not passages:
        message = "There is no document here with any text, so nothing was changed."
        raise NO_DOCUMENTS_FOUND.error(message, place, "To answer from none, train again.")
    found = changes(own.passages, passages)
    if not (any(found) or saved_as):
        return Refreshed(path, *found, problems.warnings)
    index = reindexed(own, passages, [other] if other else [], progress)
    pages = ((f"documents/{each.document.source}", each.text) for each in passages)
    warn_of_withheld(pages, config.settings, config.language, problems)
    problems.raise_errors()
    written = model.with_index(index).save(saved_as or _new_name(path))
    _date_like(written, path)
    return Refreshed(written, *found, problems.warnings)


def remove_other_refreshes(path: Path) -> None:
    """Of the same trained model, or a nightly refresh would fill the disk."""
    for other in path.parent.glob(f"*_docs-*{SUFFIX}"):
        is_outdated = other.name < path.name or path == trained_file(path)
        if trained_file(other) == trained_file(path) != other and is_outdated:
            with suppress(OSError):  # Windows keeps a file that a worker still has open.
                other.unlink()


def _new_name(path: Path) -> Path:
    now = time.time()
    stamp = f"{time.strftime('%Y%m%d-%H%M%S', time.gmtime(now))}-{int(now % 1 * 1000):03}"
    return path.with_name(f"{trained_file(path).stem}_docs-{stamp}{SUFFIX}")


def _date_like(path: Path, other: Path) -> None:
    dated = other.stat()
    os.utime(path, ns=(dated.st_atime_ns, dated.st_mtime_ns))
