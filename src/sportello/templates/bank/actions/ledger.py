"""The bank's books, in SQLite. Amounts are cents. Each new customer gets a sample history."""

import random
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

CHECKING = "checking"
CARDS = ("Everyday", "Travel", "Rewards")
PAYEES = ("Anna", "Ben", "Carla", "Dev", "Emma")

_SAMPLE_VENDORS = {
    # Vendor: days between entries, and the range of their amounts.
    "Payroll": (30, 210_000, 210_000),
    "Marketplace": (17, 1_500, 9_000),
    "Interest": (30, 100, 400),
    "Greengrocer": (4, -9_000, -3_000),
    "Corner Cafe": (2, -1_200, -300),
    "City Transit": (7, -3_500, -2_500),
    "Bookshop": (19, -4_500, -1_200),
}

_SCHEMA = """
CREATE TABLE IF NOT EXISTS entries (
    customer TEXT NOT NULL, account TEXT NOT NULL, kind TEXT NOT NULL, party TEXT NOT NULL,
    cents INTEGER NOT NULL, day TEXT NOT NULL, key TEXT, UNIQUE (key, account)
);
CREATE INDEX IF NOT EXISTS entries_by_customer ON entries (customer, party, day);
"""


class InsufficientFundsError(Exception):
    pass


@dataclass
class Ledger:
    path: Path

    def balance(self, customer: str, account: str = CHECKING) -> int:
        with self._books(customer) as books:
            return _balance(books, customer, account)

    def vendors(self, customer: str, *, earnings: bool) -> list[str]:
        with self._books(customer) as books:
            rows = books.execute(
                "SELECT DISTINCT party FROM entries"
                " WHERE customer = ? AND kind = 'vendor' AND (cents > 0) = ? ORDER BY party",
                (customer, earnings),
            )
            return [party for (party,) in rows]

    def total(self, customer: str, vendor: str, start: date, end: date) -> tuple[int, int]:
        """The number and the sum of a vendor's entries from `start` up to, not including, `end`."""
        with self._books(customer) as books:
            count, cents = books.execute(
                "SELECT count(*), coalesce(sum(cents), 0) FROM entries"
                " WHERE customer = ? AND party = ? AND day >= ? AND day < ?",
                (customer, vendor, start.isoformat(), end.isoformat()),
            ).fetchone()
            return count, abs(cents)

    def pay(self, customer: str, party: str, cents: int, day: date, key: str) -> tuple[str, int]:
        """Pays a person or a card, once for each key. Returns whom that key paid, and how much."""
        with self._books(customer) as books:
            earlier = books.execute(
                "SELECT party, -cents FROM entries WHERE key = ? AND account = ?", (key, CHECKING)
            ).fetchone()
            if earlier:
                return earlier[0], earlier[1]
            if cents > _balance(books, customer, CHECKING):
                raise InsufficientFundsError
            sides = [(CHECKING, party, -cents), *([(party, CHECKING, cents)] * (party in CARDS))]
            books.executemany(
                "INSERT INTO entries VALUES (?, ?, 'payment', ?, ?, ?, ?)",
                [(customer, *side, day.isoformat(), key) for side in sides],
            )
            return party, cents

    @contextmanager
    def _books(self, customer: str) -> Iterator[sqlite3.Connection]:
        """One transaction, which no other process can interleave with."""
        with closing(sqlite3.connect(self.path, timeout=10)) as books, books:
            books.executescript(_SCHEMA + "BEGIN IMMEDIATE;")
            if not books.execute(
                "SELECT 1 FROM entries WHERE customer = ?", (customer,)
            ).fetchone():
                books.executemany(
                    "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, NULL)",
                    [(customer, *entry) for entry in _sample_history(customer)],
                )
            yield books


def _balance(books: sqlite3.Connection, customer: str, account: str) -> int:
    query = "SELECT coalesce(sum(cents), 0) FROM entries WHERE customer = ? AND account = ?"
    return int(books.execute(query, (customer, account)).fetchone()[0])


def _sample_history(customer: str) -> Iterator[tuple[str, str, str, int, str]]:
    chance, today = random.Random(customer), date.today()
    for vendor, (every, low, high) in _SAMPLE_VENDORS.items():
        for days_ago in range(1, 400, every):
            day = today - timedelta(days=days_ago)
            yield CHECKING, "vendor", vendor, chance.randint(low, high), day.isoformat()
    yield CHECKING, "statement", CHECKING, -chance.randint(0, 1_200_000), today.isoformat()
    for card in CARDS:
        yield card, "statement", card, -chance.randint(20_000, 90_000), today.isoformat()
