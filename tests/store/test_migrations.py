import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic.script import ScriptDirectory

from sportello.core.errors import SportelloError
from sportello.store import migrate, schema
from sportello.store.database import Database
from sportello.store.opening import open_database
from sportello.store.settings import StoreSettings
from tests.support.databases import fresh_url
from tests.support.stored_turns import say, table


def layout(database):
    with database.reading() as connection:
        inspector = sa.inspect(connection)
        found = {
            name: (
                repr(inspector.get_columns(name)).replace(" ", ""),
                inspector.get_pk_constraint(name)["constrained_columns"],
                sorted(
                    (each["name"], each["column_names"]) for each in inspector.get_indexes(name)
                ),
            )
            for name in schema.metadata.tables
        }
        if database.path:
            written = "SELECT name, sql FROM sqlite_master WHERE tbl_name != 'sportello_version'"
            statements = connection.exec_driver_sql(written)
            # ALTER TABLE spaces a new column differently.
            found["sql"] = {name: "".join((sql or "").split()) for name, sql in statements}
        return found, sorted(inspector.get_table_names())


def test_the_migrations_build_the_same_tables_as_a_first_start(
    database, database_url, tmp_path_factory
):
    url = fresh_url(database_url.partition(":")[0], tmp_path_factory.mktemp("migrated"))
    with closing(Database(url)) as migrated:
        with migrated.writing() as connection:
            migrate.upgrade(connection)
            assert connection.scalar(migrate.version.select()) == migrate.REVISIONS[-1]
        assert layout(migrated) == layout(database)


def test_every_revision_is_listed():
    revisions = ScriptDirectory(str(migrate.MIGRATIONS)).walk_revisions()
    assert tuple(each.revision for each in revisions)[::-1] == migrate.REVISIONS


async def test_first_starts_at_the_same_moment(database_url):
    with ThreadPoolExecutor(4) as threads:
        opened = list(threads.map(open_database, [StoreSettings(database=database_url)] * 4))
    assert await table(opened[0], migrate.version) == [(migrate.REVISIONS[-1],)]
    for each in opened:
        each.close()


async def test_a_newer_database_is_refused_by_name(database, open_store):
    await database.change(migrate.version.update().values(version_num="0999"))
    with pytest.raises(SportelloError, match=r"S602.*0999.*newer release"):
        open_store()


async def test_another_logger_s_table_is_adopted_once_it_has_every_column(database_url, open_store):
    with closing(Database(database_url)) as other:
        await other.write(schema.interactions.create)
        await other.change(sa.text("ALTER TABLE ril_interactions DROP COLUMN tools_used"))
        with pytest.raises(SportelloError, match="S603") as refusal:
            open_store()
        await other.change(sa.text(refusal.value.problems[0].fix.partition("run: ")[2]))
        await say(open_store(), "anna")
        assert [row.user_id for row in await table(other, schema.interactions)] == ["anna"]


def test_starting_loads_neither_alembic_nor_another_database_s_code(tmp_path):
    script = (
        "import sys, sportello.store.conversations\n"
        "from sportello.store.opening import StoreSettings, open_database\n"
        "for _ in 'ab': open_database(StoreSettings())\n"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output(
        [sys.executable, "-c", script], cwd=tmp_path, text=True
    ).split()
    assert "sqlalchemy.dialects.sqlite" in loaded
    assert not {"alembic", "sqlalchemy.dialects.postgresql", "sqlalchemy.dialects.mysql"} & {
        *loaded
    }


async def test_an_upgrade_marks_the_turns_that_are_there(database, open_store):
    await say(open_store(), "anna", fell_back=True)
    await database.change(schema.turns.update().values(origin=None, result=None))
    await database.change(migrate.version.update().values(version_num="0001"))
    migrate.migrate(database)
    [row] = await table(database, schema.turns)
    assert (row.origin, row.result, row.read_by_llm) == ("person", "not_understood", False)
