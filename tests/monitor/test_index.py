"""The index must follow whatever is done to the log, by Sportello or by another program."""

import sqlite3
from contextlib import closing

import pytest

from sportello.monitor.log import listing
from sportello.store import search_index, trigrams
from sportello.store.search_index import forget_deleted, index_path
from tests.monitor import log_rows
from tests.monitor.harness import EVERYTHING, listed_ids, listed_total, monitoring, parsed, words

ROWS = log_rows.generate(100)
INSERT = (
    "INSERT INTO ril_interactions (id, ts, instance, user_id, outcome, question) "
    "VALUES ({}, '{}', 'other', 'zoe', 'generated', 'xylophone')"
)


def as_another_program(client, *statements):
    with closing(sqlite3.connect(client.database.path)) as connection, connection:
        for statement in statements:
            connection.execute(statement)


async def found(client, text):
    return listed_ids(parsed(await client.post("/interactions", **EVERYTHING, search=text)))


async def total(client, query=EVERYTHING):
    return (await client.summary(query))["total"]


async def test_appended_backfilled_changed_and_deleted_rows(admin):
    log_rows.insert(admin.database, ROWS)
    await admin.finish_index()
    assert await found(admin, "xylophone") == []
    first, second, last = ROWS[0]["id"], ROWS[1]["id"], ROWS[-1]["id"]
    as_another_program(
        admin,
        INSERT.format("NULL", "2025-06-03 10:00:00"),
        INSERT.format(5, "2025-06-02T10:00:00.5"),
        f"UPDATE ril_interactions SET question = 'Xylophone', "
        f"ts = '2025-06-01 10:00:00.000' WHERE id = {first}",
        f"DELETE FROM ril_interactions WHERE id IN ({second}, {last})",
    )
    for _ in ("before the days are counted again", "after"):
        assert await found(admin, "xylophone") == [last + 1, 5, first]
        assert await total(admin) == len(ROWS)
        for day in "123":
            moment = f"2025-06-0{day}T10:00"
            assert await total(admin, {"from": moment, "to": moment}) == 1
        await admin.finish_index()
    assert len(await admin.database.rows(search_index.log_changes.select())) == 1


@pytest.mark.parametrize("rare", [-1, 100], ids=["nothing is rare", "everything is"])
async def test_each_way_to_search_finds_the_same_rows(admin, monkeypatch, rare):
    monkeypatch.setattr(trigrams, "RARE_LETTERS", rare)
    monkeypatch.setattr(trigrams, "RARE_PIECE", rare)
    texts = ["q", "xq", "qx", "a qx b", "жq", "reset your password", "reset our password", "x"]
    rows = [
        row | {"question": "-", "llm_answer": None, "delivered": text}
        for row, text in zip(ROWS, texts, strict=False)
    ]
    log_rows.insert(admin.database, rows)
    for wanted in [*texts, "ж", "rd", "et your p", "set your passport", "-q"]:
        expected = [row["id"] for row in rows if wanted in row["delivered"]]
        assert sorted(await found(admin, wanted)) == expected, wanted


async def test_pages_are_right_while_the_index_is_far_behind(admin, monkeypatch):
    monkeypatch.setattr(search_index, "TEXTS_AT_ONCE", 5)
    monkeypatch.setattr(search_index, "ROWS_AT_ONCE", 30)
    log_rows.insert(admin.database, ROWS)
    as_another_program(admin, INSERT.format("NULL", "2025-06-03T10:00:00"))
    log = await admin.monitor.own_log()
    for _ in range(6):
        assert await total(admin) == len(ROWS) + 1
        assert await found(admin, "xylophone") == [ROWS[-1]["id"] + 1]
        await log.index_more()


async def test_a_log_restored_from_a_backup_is_indexed_again(admin, tmp_path):
    log_rows.insert(admin.database, ROWS[:10])
    as_another_program(admin, f"VACUUM INTO '{tmp_path / 'backup.db'}'")
    log_rows.insert(admin.database, ROWS[10:])
    await admin.finish_index()
    with (
        closing(sqlite3.connect(tmp_path / "backup.db")) as backup,
        closing(sqlite3.connect(admin.database.path)) as live,
    ):
        backup.backup(live)
    assert await total(admin) == 10


async def test_the_index_of_an_earlier_release_is_built_again(admin, caplog):
    log_rows.insert(admin.database, ROWS)
    await admin.finish_index()
    with closing(sqlite3.connect(index_path(admin.database.path))) as index:
        index.executescript(
            "PRAGMA user_version = 0; DROP TABLE facts; CREATE TABLE facts (id, ts);"
            "UPDATE day_counts SET turns = 999"
        )
    async with monitoring(admin.store) as upgraded:
        assert await total(upgraded) == len(ROWS)
    assert not caplog.records


async def test_a_damaged_index_costs_only_speed(admin, caplog):
    log_rows.insert(admin.database, ROWS)
    index_path(admin.database.path).write_bytes(b"not a database" * 100)
    async with monitoring(admin.store) as client:
        assert await total(client) == len(ROWS)
    assert "without its index" in caplog.text


async def test_indexing_and_reading_go_on_while_a_turn_holds_the_write_lock(admin):
    log_rows.insert(admin.database, ROWS)
    with closing(sqlite3.connect(admin.database.path)) as turn:
        await admin.summary()
        turn.execute(INSERT.format("NULL", "2025-06-03 10:00:00"))
        await admin.finish_index()
        assert await total(admin) == len(ROWS)


async def test_an_erased_text_leaves_no_trace_in_the_index(admin):
    as_another_program(admin, INSERT.format(1, "2025-06-03 10:00:00"))
    log_rows.insert(admin.database, ROWS)
    assert await found(admin, "xylophone") == [1]
    as_another_program(admin, "DELETE FROM ril_interactions WHERE user_id = 'zoe'")
    forget_deleted(admin.database)
    path = index_path(admin.database.path)
    content = b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*"))
    assert b"where is the vpn" in content
    assert not any(trace in content for trace in (b"xyl", b"zoe"))


async def test_a_search_with_too_many_matches_says_so_and_exports_them_all(admin, monkeypatch):
    monkeypatch.setattr(listing, "MAX_MATCHES", 3)
    log_rows.insert(admin.database, ROWS)
    page = parsed(await admin.post("/interactions", **EVERYTHING, search="vpn"))
    assert listed_total(page) == 3
    assert "only the latest 3" in words(page)
    link = page.find("a", string="Export CSV")["href"].removeprefix("/monitor")
    exported = (await admin.http.get(link)).text.count("Where is the VPN?")
    assert exported == sum(row["question"] == "Where is the VPN?" for row in ROWS)
