import pytest

from sportello.actions.connections import reaches_connection

HEAD = "import asyncio, functools, sqlite3, sqlalchemy as sa, sqlalchemy.orm\n"
MEMORY = "sqlite3.connect(':memory:')"


@pytest.mark.parametrize(
    ("code", "is_shared"),
    [
        (f"db = {MEMORY}\ndef run(): db.commit()", True),
        (f"db = {MEMORY}\ndef run(): return 1", False),
        (f"def run(): {MEMORY}.close()", False),
        (f"dbs = {{'a': {MEMORY}.cursor()}}\ndef run(): return [dbs[x] for x in 'a']", True),
        (f"db = functools.cache(lambda: {MEMORY})\ndb()\ndef run(): db()", True),
        (f"class Base: db = {MEMORY}\nclass It(Base): pass\nrun = It()", True),
        ("session = sa.orm.Session()\ndef run(): session.commit()", True),
        ("engine = sa.create_engine('sqlite://')\ndef run(): engine.connect()", True),
        ("engine = sa.create_engine('sqlite:///a.db')\ndef run(): engine.connect()", False),
        ("lock = asyncio.Lock()\nasync def run(): await lock.acquire()", True),
    ],
)
def test_code_is_tied_to_a_thread_only_by_what_it_uses(code, is_shared):
    module = {"__name__": "project"}
    exec(HEAD + code, module)
    assert reaches_connection(module["run"], None, "project".__eq__) == is_shared
