"""Files tickets in a SQLite file. Replace `file_ticket` with a call to your ticket system."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sportello import Context, action

DATABASE = Path(__file__).resolve().parents[1] / ".sportello" / "tickets.db"


@action
def action_file_ticket(ctx: Context, description: str, urgency: str, email: str) -> None:
    number = file_ticket(ctx.idempotency_key, description, urgency, email)
    ctx.respond("utter_ticket_filed", number=f"IT-{number:04}")


def file_ticket(key: str, description: str, urgency: str, email: str) -> int:
    """The same key gives the same ticket, so a turn that is redone files nothing twice."""
    DATABASE.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(DATABASE)) as database, database:
        database.execute(
            "CREATE TABLE IF NOT EXISTS tickets "
            "(number INTEGER PRIMARY KEY, key TEXT UNIQUE, description, urgency, email)"
        )
        row = (key, description, urgency, email)
        database.execute("INSERT OR IGNORE INTO tickets VALUES (NULL, ?, ?, ?, ?)", row)
        (number,) = database.execute("SELECT number FROM tickets WHERE key = ?", (key,)).fetchone()
    return int(number)
