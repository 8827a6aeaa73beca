"""Which model is to be served. Commands and workers tell each other through the database."""

import time
from contextlib import suppress
from pathlib import Path

from sportello.core.errors import SportelloError
from sportello.core.record import Record
from sportello.runtime.codes import MODEL_CHANGED
from sportello.runtime.model import Model
from sportello.runtime.model_file import MODELS_FOLDER, models_in
from sportello.runtime.refreshing import refresh, remove_other_refreshes, trained_file
from sportello.store.database import Database
from sportello.store.values import Values

_PUBLISHED, _CHOSEN, _SERVED = "published_model", "chosen_model", "served_model"


class Notice(Record):
    path: str
    """Relative if it is within the project: machines may keep that in different places."""
    at: float
    keeps_documents: bool = False
    """Its documents are those that were being served, not those of the folder."""
    outranks: tuple[str, ...] = ()
    """The trained models that a server which starts later is not to take in its place."""


class Rollout:
    def __init__(self, folder: Path, database: Database) -> None:
        self._folder, self._values = folder, Values(database)

    async def publish(self, path: Path, *, for_good: bool, keeps_documents: bool) -> Notice:
        """Tells the workers to use this model. `for_good`, also those that start later."""
        notice = Notice(path=self._shared(path), at=time.time(), keeps_documents=keeps_documents)
        if for_good:
            return await self._choose(notice, models_in(self._folder / MODELS_FOLDER))
        await self._values.set(_PUBLISHED, notice.model_dump())
        return notice

    async def publish_refresh(self, path: Path) -> Notice:
        """It lasts, but it shuts out no model that was trained later."""
        return await self._choose(Notice(path=self._shared(path), at=time.time()), [path])

    async def published(self) -> Notice | None:
        return await self._notice(_PUBLISHED)

    async def require_no_change(self, since: Notice | None) -> None:
        """Or a refresh that took minutes would undo a change of model that came meanwhile."""
        if await self.published() != since:
            message = "The model was changed while the documents were being read."
            raise MODEL_CHANGED.error(message, fix="Refresh them again.")

    async def chosen_over(self, found: Path, *, is_named: bool) -> Notice | None:
        """The lasting choice, unless `found` has come since. A named file only gets refreshed."""
        if not (chosen := await self._notice(_CHOSEN)) or _mark(found) not in chosen.outranks:
            return None
        return None if is_named and trained_file(self._folder / chosen.path) != found else chosen

    async def note_served(self, path: Path) -> None:
        await self._values.set(
            _SERVED, Notice(path=self._shared(path), at=time.time()).model_dump()
        )

    async def served(self) -> Path | None:
        """What a server last started with, or was last told to use, if that file is here."""
        notices = filter(None, [await self._notice(_SERVED), await self.published()])
        last = max(notices, key=lambda notice: notice.at, default=None)
        return path if last and (path := self._folder / last.path).is_file() else None

    async def _choose(self, notice: Notice, rivals: list[Path]) -> Notice:
        earlier = await self._notice(_CHOSEN)
        marks = {*map(_mark, rivals), *(earlier.outranks if earlier else ())}
        await self._values.set(_CHOSEN, notice.model_dump() | {"outranks": sorted(marks)})
        await self._values.set(_PUBLISHED, notice.model_dump())
        remove_other_refreshes(self._folder / notice.path)
        return notice

    async def _notice(self, name: str) -> Notice | None:
        stored = await self._values.get(name)
        return Notice.model_validate(stored) if stored else None

    def _shared(self, path: Path) -> str:
        is_inside = path.is_relative_to(self._folder)
        return (path.relative_to(self._folder) if is_inside else path).as_posix()


def is_missing_refresh(folder: Path, notice: Notice) -> bool:
    """It was made on another machine, and this one has to make its own."""
    path = folder / notice.path
    return not path.exists() and trained_file(path).is_file()


def make_own_refresh(folder: Path, notice: Notice, served: Path | None) -> None:
    path = folder / notice.path
    is_same_model = served and served.is_file() and trained_file(served) == trained_file(path)
    nearest = served if served and is_same_model else trained_file(path)
    refresh(folder, nearest, served if notice.keeps_documents else None, path)
    remove_other_refreshes(path)


def _mark(path: Path) -> str:
    """Names a trained model on any machine. Some scripts give every model the same file name."""
    trained = trained_file(path)
    with suppress(SportelloError):
        return f"{trained.name} {Model.load(trained).id}"
    return trained.name
