"""`sportello import`, `export` and `erase`."""

import json
from contextlib import closing

import pytest
import sqlalchemy as sa
from typer.testing import CliRunner

from sportello.cli import app
from sportello.core.turn import Step
from sportello.store import schema
from sportello.store.database import Database
from sportello.store.personal_data import erase, export_one, ids_starting
from sportello.store.queues import Inbox
from sportello.store.settings import StoreSettings
from tests.support.stored_turns import said, say, table

RASA_EVENTS = sa.Table(
    "events",
    sa.MetaData(),
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("sender_id", sa.String(255), nullable=False),
    sa.Column("timestamp", sa.Float),
    sa.Column("data", sa.Text),
)


@pytest.fixture(autouse=True)
def in_empty_project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments):
    return CliRunner().invoke(app, arguments)


def exported(*arguments):
    lines = map(json.loads, run("export", *arguments).stdout.splitlines())
    return {line["sender_id"]: line["events"] for line in lines}


def rasa_wrote(url, *rows):
    with closing(Database(url)) as rasa, rasa.writing() as connection:
        RASA_EVENTS.create(connection, checkfirst=True)
        for sender, event in rows:
            data = event if isinstance(event, str) else json.dumps(event)
            connection.execute(RASA_EVENTS.insert(), {"sender_id": sender, "data": data})


def slot(value, timestamp):
    return {"event": "slot", "timestamp": timestamp, "name": "city", "value": value}


def test_import_adds_only_what_is_new(database_url):
    rasa_wrote(database_url, ("anna", slot("北京", 1.5)), ("Anna", slot(float("nan"), 2.5)))
    assert "2 imported" in run("import", database_url).stdout
    rasa_wrote(database_url, ("anna", slot("Bari", 3.5)))
    assert "1 imported, 1 already here" in run("import", database_url).stdout
    assert exported() == {"anna": [slot("北京", 1.5), slot("Bari", 3.5)], "Anna": [slot(None, 2.5)]}


def test_the_tracker_store_is_both_source_and_target_by_default(tmp_path):
    (tmp_path / "endpoints.yml").write_text("tracker_store: {type: SQL}", encoding="utf-8")
    rasa_wrote("sqlite:///rasa.db", ("anna", slot("Bari", 1.5)))
    assert run("import").exit_code == 0
    assert exported("--database", "sqlite:///rasa.db") == {"anna": [slot("Bari", 1.5)]}


def test_bad_rows_and_conflicts_are_named_and_the_rest_is_imported():
    rasa_wrote("sqlite:///old.db", ("bruno", slot("Roma", 9.0)))
    run("import", "old.db")
    rows = [("anna", "{oops"), ("anna", {"event": "dance"}), ("anna", slot("Bari", 1.0))]
    rasa_wrote("sqlite:///rasa.db", *rows, ("bruno", slot("Pisa", 1.0)))
    first, second, conflict = map(str, run("import", "rasa.db").exception.problems)
    assert 'Row 1 (conversation "anna")' in first and "not valid JSON" in first
    assert "Row 2" in second and '"dance"' in second
    assert '[S609] Conversation "bruno"' in conflict
    assert exported() == {"anna": [slot("Bari", 1.0)], "bruno": [slot("Roma", 9.0)]}


def test_only_reminders_still_to_come_are_kept():
    reminder = {"event": "reminder", "timestamp": 1.0, "intent": "ring"}
    rasa_wrote(
        "sqlite:///rasa.db",
        ("past", reminder | {"date_time": "2020-01-01T00:00:00+00:00"}),
        ("future", reminder | {"date_time": "2999-01-01T00:00:00+00:00"}),
    )
    run("import", "rasa.db")
    assert "2 already here" in run("import", "rasa.db").stdout
    row = schema.conversations.c
    with closing(Database("sqlite:///.sportello/sportello.db")) as own, own.reading() as connection:
        assert connection.scalars(sa.select(row.id).where(row.wake_at > 0)).all() == ["future"]


def test_mistakes_are_explained():
    assert [
        run(*each).exception.code for each in (["export"], ["import"], ["import", "no.db"])
    ] == ["S610", "S607", "S610"]
    rasa_wrote("sqlite:///rasa.db", ("anna", slot("Bari", 1.0)))
    run("import", "rasa.db")
    assert run("import", ".sportello/sportello.db").exception.code == "S607"
    assert run("export", "--out", "no/such/folder.jsonl").exception.code == "S612"
    assert run("erase", "anna").stdout == 'Erased "anna": 1 rows.\n'
    assert run("erase", "anna").exception.code == "S611"
    assert run("export", "--conversation", "anna").exception.code == "S611"


def test_a_prefix_selects_one_account_s_conversations():
    ids = ["chat:ann:1", "chat:ann:2", "chat:anna:1"]
    rasa_wrote("sqlite:///rasa.db", *((each, slot("Bari", 1.0)) for each in ids))
    run("import", "rasa.db")
    assert list(exported("--prefix", "chat:ann:")) == ids[:2]
    assert run("erase", "--prefix", "").exit_code == 2
    assert run("erase", "--prefix", "chat:ann:").exit_code == 0
    assert list(exported()) == ids[2:]


async def test_one_person_is_exported_whole_and_erased_whole(store):
    database = store.database
    await say(store, "anna", "my secret", push=True, steps=[Step("repair", "handoff")])
    await Inbox(database).add("slack", "anna", "key", {"text": "my secret"})
    await say(store, "Anna", "someone else")

    assert ids_starting(database, "an") == ["anna"]
    found = export_one(database, "anna")
    assert found.pop("sender_id") == "anna"
    assert [len(rows) for rows in found.values()] == [3, 1, 1, 1, 1, 1]
    assert found["turns"][0]["record"]["text"] == found["log"][0]["question"] == "my secret"

    await erase(database, StoreSettings(), "anna")
    left = str([await table(database, each) for each in schema.metadata.tables.values()])
    assert "anna" not in left and "my secret" not in left
    assert export_one(database, "Anna")["log"][0]["question"] == "someone else"
    if database.path:
        assert not any(b"my secret" in file.read_bytes() for file in database.path.parent.iterdir())
    await say(store, "anna", "anew")
    assert await said(store, "anna") == ["anew"]
