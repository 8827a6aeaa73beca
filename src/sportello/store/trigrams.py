"""Finds any piece of a logged text. Its tables are kept in the file of `search_index`."""

import re
import sys
import unicodedata
from typing import Any

import sqlalchemy as sa

SCHEMA = (
    "CREATE TABLE IF NOT EXISTS texts (id INTEGER PRIMARY KEY, body)",
    "CREATE VIRTUAL TABLE IF NOT EXISTS trigrams USING fts5"
    "(body, content=texts, content_rowid=id, columnsize=0, tokenize='trigram case_sensitive 1')",
    "CREATE VIRTUAL TABLE IF NOT EXISTS trigram_uses USING fts5vocab(trigrams, instance)",
)
SAMPLED_TEXTS = 300
RARE_LETTERS = 0.2
"""One or two letters that a larger share of the texts hold are sooner found by reading those."""
RARE_PIECE = 0.05
TYPOGRAPHIC = {"'": "‘’ʼ", '"': "“”„", "-": "‐–—"}
"""What phones and word processors put in place of a typed mark. A search takes them as equal."""

_AS_TYPED = {ord(mark): typed for typed, marks in TYPOGRAPHIC.items() for mark in marks}
_IGNORED = re.compile("[\x00-\x08\u0300-\u036f]")
_IDEOGRAPH = re.compile("[\u2e80-\U0010ffff]")
_PADDING, _SEPARATOR = "\x01", "\x02"
_SHORT_PIECE, _LONG_PIECE = 6, 12

_texts = sa.table("texts", sa.column("id"), sa.column("body"))
_trigrams = sa.table("trigrams", sa.column("rowid"), sa.column("body"))
_uses = sa.table("trigram_uses", sa.column("term"), sa.column("doc"))


def fold(text: object) -> str | None:
    """The text without case and accents, as the log's collation on MariaDB compares it."""
    if text is None:
        return None
    return _IGNORED.sub("", unicodedata.normalize("NFKD", str(text)).casefold())


def as_typed(text: str) -> str:
    return text.translate(_AS_TYPED)


def body(*texts: object) -> str:
    """What is indexed of a row. The ending makes its last letters each begin a trigram."""
    return _SEPARATOR.join(map(_searchable, dict.fromkeys(texts))) + 2 * _SEPARATOR


def add(connection: sa.Connection, condition: str) -> None:
    """Indexes the log's rows that meet `condition`. The connection has `body` as a function."""
    run, texts = connection.exec_driver_sql, "body(question, llm_answer, delivered)"
    run(f"INSERT INTO texts SELECT id, {texts} FROM ril_interactions WHERE {condition}")
    run(f"INSERT INTO trigrams (rowid, body) SELECT id, body FROM texts WHERE {condition}")


def remove(connection: sa.Connection, condition: str) -> None:
    connection.exec_driver_sql(
        "INSERT INTO trigrams (trigrams, rowid, body) "
        f"SELECT 'delete', id, body FROM texts WHERE {condition}"
    )
    connection.exec_driver_sql(f"DELETE FROM texts WHERE {condition}")


def clear(connection: sa.Connection) -> None:
    connection.exec_driver_sql("DELETE FROM texts")
    connection.exec_driver_sql("INSERT INTO trigrams (trigrams) VALUES ('delete-all')")


def merge(connection: sa.Connection, pages: int) -> bool:
    """Says whether there was anything to merge. Negative `pages` start a merge of everything."""
    run = connection.exec_driver_sql
    before = run("SELECT total_changes()").scalar_one()
    run("INSERT INTO trigrams (trigrams, rank) VALUES ('merge', ?)", (pages,))
    return bool(run("SELECT total_changes()").scalar_one() - before > 1)


def search(
    connection: sa.Connection, query: sa.Select[Any], facts: sa.FromClause, wanted: str
) -> sa.Select[Any]:
    """Narrows a query of `facts` to the rows whose texts hold `wanted`, the latest first."""
    text = _searchable(wanted)
    holds_text = sa.exists().where(_texts.c.id == facts.c.id, sa.func.instr(_texts.c.body, text))
    if len(text) < 3:
        sample = _sample(connection)
        if sum(text in each for each in sample) >= RARE_LETTERS * len(sample):
            return query.where(holds_text).order_by(facts.c.ts.desc())
        begin_with_text = _uses.c.term.between(text, text + 2 * chr(sys.maxunicode))
        found = sa.select(_uses.c.doc).where(begin_with_text)
        return query.where(facts.c.id.in_(found)).order_by(facts.c.id.desc())
    piece = text if len(text) <= _SHORT_PIECE + 2 else _rare_piece(text, _sample(connection))
    if piece != text:
        query = query.where(holds_text)
    phrase = '"{}"'.format(piece.replace('"', '""'))
    # The `+ 0` keeps SQLite from walking the period and asking the trigrams about each row.
    query = query.where(_trigrams.c.body.op("MATCH")(phrase), facts.c.id == _trigrams.c.rowid + 0)
    return query.order_by(_trigrams.c.rowid.desc())


def _searchable(text: object) -> str:
    """Folded, with each ideograph padded to a trigram, since Chinese words are shorter."""
    folded = fold(text) or ""
    if folded.isascii():
        return folded
    return _IDEOGRAPH.sub(rf"{_PADDING}\g<0>{_PADDING}", as_typed(folded))


def _rare_piece(text: str, sample: list[str]) -> str:
    """The piece by which to find candidates. Each trigram of it costs, and so does each find."""
    count = _SEPARATOR.join(sample).count

    def rarest(size: int) -> str:
        starts = range(max(len(text) - size, 0) + 1)
        return min((text[start : start + size] for start in starts), key=count)

    short = rarest(_SHORT_PIECE)
    return short if count(short) <= RARE_PIECE * len(sample) else rarest(_LONG_PIECE)


def _sample(connection: sa.Connection) -> list[str]:
    """Texts from all over the log. They choose the way to search, and never change its result."""
    first, last = (
        connection.scalar(sa.select(end(_texts.c.id))) or 0 for end in (sa.func.min, sa.func.max)
    )
    spread = range(first, last + 1, (last - first) // SAMPLED_TEXTS + 1)
    beginning = sa.func.substr(_texts.c.body, 1, 1000)
    return list(connection.scalars(sa.select(beginning).where(_texts.c.id.in_(spread))))
