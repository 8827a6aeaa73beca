"""Vectors kept on disk between trainings, so that only new texts are encoded."""

import logging
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from hashlib import sha256
from pathlib import Path

import numpy as np

from sportello.text.arrays import Floats

logger = logging.getLogger(__name__)


class VectorCache:
    """One SQLite file. Texts are kept as hashes only, and arrays as flat float32."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def read(self, kind: str, texts: Sequence[str]) -> dict[str, Floats]:
        found: dict[str, Floats] = {}
        with self._tolerating_faults(), self._open() as database:
            for text in texts:
                query = "SELECT array FROM vectors WHERE key = ?"
                if row := database.execute(query, (_key(kind, text),)).fetchone():
                    found[text] = np.frombuffer(row[0], "<f4")
        return found

    def write(self, kind: str, vectors: Mapping[str, Floats]) -> None:
        rows = ((_key(kind, text), each.astype("<f4").tobytes()) for text, each in vectors.items())
        with self._tolerating_faults(), self._open() as database:
            database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", rows)

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self._path)) as database, database:
            database.execute(
                "CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, array BLOB)"
            )
            yield database

    @contextmanager
    def _tolerating_faults(self) -> Iterator[None]:
        """A damaged or read-only cache costs time, but must not stop a training."""
        try:
            yield
        except (sqlite3.Error, OSError, ValueError) as error:
            logger.warning("The cache %s cannot be used (%s). Delete it.", self._path, error)


def _key(kind: str, text: str) -> bytes:
    return sha256(f"{kind}\n{text}".encode(errors="replace")).digest()
