"""Another bot's log: older tables, users who may only SELECT, TLS, and the command."""

import subprocess
import sys
from contextlib import closing
from uuid import uuid4

import httpx
import pytest
import sqlalchemy as sa

from sportello.core.errors import SportelloError
from sportello.monitor.log.tables import OPTIONAL_COLUMNS
from sportello.monitor.settings import MonitorSettings
from sportello.monitor.site import open_foreign_log
from sportello.runtime.accounts import Accounts
from sportello.store.database import Database
from sportello.store.schema import interactions
from tests.monitor import log_rows
from tests.monitor.harness import EVERYTHING, listed_total, monitoring, open_store, words
from tests.support.databases import KINDS, fresh_url, running_server
from tests.support.serving import serve

ROWS = log_rows.generate(60)


def old_log(kind, folder):
    """The URL, for a user who may only read, of a table without the last four columns."""
    folder.mkdir(exist_ok=True)
    url = fresh_url(kind, folder)
    kept = [column for column in interactions.c if column.name not in OPTIONAL_COLUMNS]
    table = sa.Table("old_log", sa.MetaData(), *(sa.Column(c.name, c.type) for c in kept))
    with closing(Database(url)) as database:
        table.create(database.engine)
        log_rows.insert(database, [{c.name: row[c.name] for c in kept} for row in ROWS], table)
    if kind == "sqlite":
        return url
    server, user = running_server(kind), f"reader_{uuid4().hex[:8]}"
    account = user if kind == "postgresql" else f"{user}@'127.0.0.1'"
    server.execute(f"CREATE USER {account}", f"GRANT SELECT ON old_log TO {account}", url=url)
    return server.url(url.rpartition("/")[2], user)


@pytest.mark.parametrize("kind", KINDS)
async def test_an_older_table_hides_tools_and_needs_only_select(admin, kind, tmp_path):
    settings = MonitorSettings(log_table="old_log")
    with closing(open_foreign_log(old_log(kind, tmp_path / "other"), settings)) as log:
        async with monitoring(admin.store, log=log) as client:
            summary, expected = await client.summary(EVERYTHING), log_rows.figures(ROWS)
            expected |= {key: None for key in expected if key.startswith("tools")}
            assert {key: summary[key] for key in expected} == pytest.approx(expected)
            turn = f"/interactions/{ROWS[0]['id']}"
            for path in ("/", "/trend", "/interactions", turn, f"{turn}/conversation"):
                assert "tool" not in words(await client.page(path, EVERYTHING)).lower(), path
            assert len((await client.page("/anomalies")).select("a.view")) == 6 + 1
            filtered = await client.page("/interactions", EVERYTHING, tools="yes")
            assert (listed_total(filtered), "left out: tools" in words(filtered)) == (
                len(ROWS),
                True,
            )
            export = await client.http.get("/interactions.csv", params=EVERYTHING)
            assert export.text.splitlines()[0].endswith('"recall_top_score","ts_zone","local_time"')
            assert (await client.http.post("/api/ingest")).status_code == 404


@pytest.mark.parametrize("kind", KINDS[1:])
async def test_required_tls_is_never_dropped(kind):
    settings = MonitorSettings(log_tls="require")
    with (
        closing(open_foreign_log(running_server(kind).new_database(), settings)) as log,
        pytest.raises(SportelloError, match="SSL"),
    ):
        await log.rows()


@pytest.mark.parametrize(
    ("url", "tls"),
    [
        ("mysql://reader@db.example.org/log", "require"),
        ("mysql://reader@localhost/log", "prefer"),
        ("postgresql://reader@db.example.org/log?sslmode=verify-full", "prefer"),
    ],
)
def test_a_remote_log_needs_tls_unless_its_url_decides(url, tls):
    """Nothing connects until the log is read."""
    with closing(open_foreign_log(url, MonitorSettings())) as log:
        assert log.database.options.tls == tls


async def test_a_query_over_the_time_limit_gets_a_clear_page(admin, tmp_path):
    url = old_log("sqlite", tmp_path / "other")
    with closing(Database(url)) as database, database.writing() as connection:
        copies = ", ".join(f"old_log AS copy{number}" for number in range(5))
        connection.exec_driver_sql(
            f"CREATE VIEW endless AS SELECT old_log.* FROM old_log, {copies}"
        )
    settings = MonitorSettings(log_table="endless", query_seconds=0.2)
    with closing(open_foreign_log(url, settings)) as log:
        async with monitoring(admin.store, log=log) as client:
            response = await client.http.get("/", params=EVERYTHING)
    assert (response.status_code, "Choose a shorter period" in response.text) == (504, True)


async def test_the_command_serves_a_summary_and_leaves_the_log_as_it_was(tmp_path):
    url, file = old_log("sqlite", tmp_path / "other"), tmp_path / "other" / "sportello.db"
    before = file.read_bytes()
    async with open_store(f"sqlite:///{tmp_path / '.sportello' / 'sportello.db'}") as store:
        await Accounts(store.database).add("bea", "correct horse battery", "admin")
    with serve(tmp_path, "--database", url, "--table", "old_log", command="monitor") as server:
        form = {"username": "bea", "password": "correct horse battery"}
        token = httpx.post(f"{server.url}/auth/token", data=form, timeout=60).json()["access_token"]
        summary = httpx.get(
            f"{server.url}/monitor/api/summary",
            params=EVERYTHING,
            headers={"Authorization": f"Bearer {token}"},
            timeout=60,
        )
    assert summary.json()["total"] == len(ROWS)
    assert file.read_bytes() == before


def test_the_command_names_a_missing_table(tmp_path):
    command = [
        sys.executable,
        "-m",
        "sportello",
        "monitor",
        "--database",
        old_log("sqlite", tmp_path),
    ]
    ran = subprocess.run(command, capture_output=True, text=True)
    assert ran.returncode == 1
    assert '[S860] The table "ril_interactions"' in ran.stderr
