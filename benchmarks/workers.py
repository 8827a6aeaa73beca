"""What a turn costs the database, and whether stored conversations make it dearer.

    python -m benchmarks.workers [postgresql] [size] [--turns 3000]

`postgresql`: throughput and database work per turn, with one server and with two.
`size`: turn time and memory on SQLite, empty and with 100,000 conversations stored.
"""

import argparse
import asyncio
import random
import statistics
import tempfile
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import psutil
import sqlalchemy as sa

from benchmarks import cluster
from sportello.store import schema
from sportello.store.database import Database
from tests.support import counter_bot

CLIENTS = 16
STORED = 100_000
DATABASE_WORK = sa.text("SELECT pg_current_wal_lsn() - '0/0', pg_database_size(current_database())")


async def load(http, servers, senders, clients):
    """Sends a message to each of `senders`, by turns to each server. Gives each one's seconds."""
    waiting, seconds = iter(enumerate(senders)), []

    async def client():
        for number, sender in waiting:
            text, began = counter_bot.message("note", f"t{number}"), time.perf_counter()
            reply = await cluster.send(http, servers[number % len(servers)], sender, text)
            seconds.append(time.perf_counter() - began)
            assert reply == (200, [f"noted t{number}"]), reply

    await asyncio.gather(*(client() for _ in range(clients)))
    return seconds


def people(name, turns):
    """Conversations of ten turns, in a seeded random order."""
    senders = [f"{name}-{number // 10}" for number in range(turns)]
    return random.Random(0).sample(senders, turns)


def cpu_seconds(pid):
    parent, total = psutil.Process(pid), 0
    for process in (parent, *parent.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


async def on_postgresql(http, bot, turns):
    for count in (1, 2):
        with ExitStack() as stack:
            url, postgres = stack.enter_context(cluster.database("postgresql", bot))
            database = stack.enter_context(closing(Database(url)))
            servers = [stack.enter_context(cluster.server(bot, url)) for _ in range(count)]
            await asyncio.gather(*(server.ready(http) for server in servers))
            await load(http, servers, people("warm", 200), CLIENTS)
            before = await counters(database, postgres, servers)
            await load(http, servers, people("load", turns), CLIENTS)
            after = await counters(database, postgres, servers)
        seconds, own, theirs, wal, size = (
            float(new - old) / turns for old, new in zip(before, after, strict=True)
        )
        print(
            f"{count} on PostgreSQL: {1 / seconds:.0f} turns/s. Per turn: server CPU "
            f"{own * 1000:.2f} ms, database CPU {theirs * 1000:.2f} ms, "
            f"WAL {wal / 1000:.1f} kB, stored {size / 1000:.1f} kB",
            flush=True,
        )


async def counters(database, postgres, servers):
    own = sum(cpu_seconds(server.process.pid) for server in servers)
    [work] = await database.rows(DATABASE_WORK)
    return time.perf_counter(), own, cpu_seconds(postgres.process.pid), *work


def multiply(url):
    """Copies the one stored conversation, with its log, until there are `STORED`."""
    with closing(Database(url)) as database, database.writing() as connection:
        owners = {
            schema.conversations: "id",
            schema.events: "conversation_id",
            schema.interactions: "user_id",
            schema.turns: "conversation_id",
        }
        for table, owner in owners.items():
            rows = [row._asdict() for row in connection.execute(table.select())]
            for start in range(1, STORED, 1000):
                copies = [
                    row | ({"id": n + 1} if "id" in row else {}) | {owner: f"person-{n}"}
                    for n in range(start, min(start + 1000, STORED))
                    for row in rows
                ]
                connection.execute(table.insert(), copies)


async def by_size(http, bot, turns):
    """Both servers run side by side and take turns, so that they meet the same noise."""
    urls = [f"sqlite:///{bot / name}.db" for name in ("empty", "full")]
    with cluster.server(bot, urls[1]) as seeding:
        await seeding.ready(http)
        await load(http, [seeding], ["person-0"], 1)
    multiply(urls[1])
    with cluster.server(bot, urls[0]) as empty, cluster.server(bot, urls[1]) as full:
        await asyncio.gather(empty.ready(http), full.ready(http))
        chosen = random.Random(0).sample(range(STORED), turns // 10) * 10
        senders = [f"person-{number}" for number in chosen for _ in (empty, full)]
        seconds = await load(http, [empty, full], senders, 1)
        for index, (name, server) in enumerate((("0", empty), (f"{STORED:,}", full))):
            median = statistics.median(seconds[index::2]) * 1000
            memory = psutil.Process(server.process.pid).memory_info().rss / 1e6
            print(f"{name} conversations stored: median turn {median:.2f} ms, {memory:.0f} MB")


async def main():
    parts = {"postgresql": on_postgresql, "size": by_size}
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("parts", nargs="*", metavar="|".join(parts))
    parser.add_argument("--turns", type=int, default=3000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bot = counter_bot.train_bot(Path(folder))
        async with cluster.session() as http:
            for name in options.parts or parts:
                await parts[name](http, bot, options.turns)


if __name__ == "__main__":
    asyncio.run(main())
