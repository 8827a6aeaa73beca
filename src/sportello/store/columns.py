"""Column types and SQL that mean the same on all three databases.

No dialect is imported here, since loading the unused ones would slow every start.
"""

import re
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.functions import FunctionElement

_TO_ESCAPE = re.compile("[\x00\x01]")
_ESCAPED = re.compile("\x01([01])")


class Key(sa.TypeDecorator[str]):
    """Up to 255 characters, compared exactly.

    MariaDB's text ignores case and trailing spaces, so there it is bytes. PostgreSQL's cannot
    hold NUL, so there NUL is escaped.
    """

    impl = sa.Text
    cache_ok = True

    def load_dialect_impl(self, dialect: sa.Dialect) -> Any:
        return sa.VARBINARY(1020) if dialect.name == "mysql" else sa.Text()

    def process_bind_param(self, value: str | None, dialect: sa.Dialect) -> Any:
        if value is None or dialect.name == "sqlite":
            return value
        if dialect.name == "mysql":
            return value.encode()
        return _TO_ESCAPE.sub(lambda found: f"\x01{ord(found[0])}", value)

    def process_result_value(self, value: Any, dialect: sa.Dialect) -> Any:
        if value is None or dialect.name == "sqlite":
            return value
        if dialect.name == "mysql":
            return value.decode()
        return _ESCAPED.sub(lambda found: chr(int(found[1])), value)


class Prose(sa.TypeDecorator[str]):
    """Text for people to read. PostgreSQL shows a NUL as the symbol for it."""

    impl = sa.String
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: sa.Dialect) -> str | None:
        return value.replace("\x00", "␀") if value and dialect.name == "postgresql" else value


def _spelled(kind: type, **spellings: str) -> None:
    for dialect, sql in spellings.items():
        compiles(kind, dialect)(lambda *_, sql=sql, **__: sql)


class LongProse(Prose):
    impl = sa.Text
    cache_ok = True


class Json(sa.Text):
    """JSON text of any length. It is kept as written, with NUL as an escape."""


class Outcome(sa.String): ...


class RowId(sa.BigInteger): ...


class Milliseconds(sa.Integer): ...


class Count(sa.Integer): ...


class Moment(sa.DateTime):
    """UTC to the millisecond, stored without a zone."""


class DatabaseTime(FunctionElement[float]):
    """Seconds since 1970 by the database's clock, so that workers need not agree on the time."""

    type = sa.Double()
    inherit_cache = True


_spelled(LongProse, mysql="MEDIUMTEXT")
_spelled(Json, mysql="LONGTEXT")
_spelled(Outcome, mysql="ENUM('generated', 'fast_reply', 'incomplete')")
_spelled(RowId, mysql="BIGINT UNSIGNED", sqlite="INTEGER")
_spelled(Milliseconds, mysql="INT UNSIGNED")
_spelled(Count, mysql="SMALLINT UNSIGNED")
_spelled(Moment, mysql="DATETIME(3)", postgresql="TIMESTAMP(3)")
_spelled(
    DatabaseTime,
    sqlite="((julianday('now') - 2440587.5) * 86400.0)",
    postgresql="date_part('epoch', clock_timestamp())",
    mysql="unix_timestamp(now(6))",
)

NOW = DatabaseTime()


@compiles(sa.schema.CreateTable, "mysql")
def _with_table_options(create: sa.schema.CreateTable, compiler: Any, **options: Any) -> str:
    statement = compiler.visit_create_table(create, **options).rstrip()
    return f"{statement} ENGINE=InnoDB CHARSET=utf8mb4 COLLATE=utf8mb4_unicode_ci"
