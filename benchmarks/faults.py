"""Breaks things under load, then counts acknowledged turns that were lost, doubled or torn.

    python -m benchmarks.faults [--database sqlite postgresql mariadb] [--turns 10000]

Two servers share one database. While clients talk to both, a server is killed again and again,
the database crashes, and the action server hangs. With SQLite, the crash is both servers killed
at once, and the disk also fills. Exits with 1 unless all three counts are 0.
"""

import argparse
import asyncio
import random
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import psutil

from benchmarks import cluster
from benchmarks.faults_audit import audit
from tests.support import counter_bot

KINDS = ("sqlite", "postgresql", "mariadb")
ACTION_TIMEOUT = 2
SHARED_CONVERSATIONS = 4


class FaultRun:
    def __init__(self, http, servers, actions, database_server, turns):
        self.http, self.servers, self.actions = http, servers, actions
        self.database_server, self.turns = database_server, turns
        self.random = random.Random(0)
        self.acknowledged, self.statuses = {}, Counter()
        self.sent = 0
        self.faults_are_over = False

    async def client(self, number):
        while len(self.acknowledged) < self.turns or not self.faults_are_over:
            self.sent += 1
            # A quarter of the messages go to the few conversations that everyone is in.
            era, pick = self.sent // 400, self.random.randrange(4 * SHARED_CONVERSATIONS)
            sender = (
                f"shared-{era}-{pick}" if pick < SHARED_CONVERSATIONS else f"own-{era}-{number}"
            )
            intent, token = self.random.choice(("note", "count")), f"t{self.sent}"
            # Most messages have an id and are sent until answered. The others get one try.
            message_id = token if self.random.random() < 0.8 else None
            while await self.send(sender, counter_bot.message(intent, token), message_id) != 200:
                await asyncio.sleep(0.2)
                if not message_id:
                    break

    async def send(self, sender, text, message_id=None, server=None):
        server = server or self.random.choice(self.servers)
        status, replies = await cluster.send(self.http, server, sender, text, message_id)
        self.statuses[status] += 1
        if status == 200:
            self.acknowledged[sender, text] = replies
        return status

    async def inject(self, kills):
        """Spreads the faults evenly over the run, with turns going through between them."""
        faults = [self.kill_server] * kills
        faults.insert(kills // 2, self.crash_database)
        faults.insert(kills // 3, self.hang_actions)
        if not self.database_server and hasattr(psutil, "RLIMIT_FSIZE"):
            faults.insert(-1, self.fill_disk)
        for number, fault in enumerate(faults, 1):
            mark = max(number * self.turns // (len(faults) + 1), len(self.acknowledged) + 20)
            while len(self.acknowledged) < mark:
                await asyncio.sleep(0.01)
            await fault()
        self.faults_are_over = True

    async def kill_server(self):
        await self._kill([self.random.choice(self.servers)])

    async def crash_database(self):
        if self.database_server:
            await asyncio.to_thread(self.database_server.restart)
        else:
            await self._kill(self.servers)

    async def hang_actions(self):
        process = psutil.Process(self.actions.process.pid)
        process.suspend()
        await asyncio.sleep(ACTION_TIMEOUT + 0.5)
        process.resume()

    async def fill_disk(self):
        """A file size limit of nothing makes every write of the servers fail."""
        processes = [psutil.Process(server.process.pid) for server in self.servers]
        usual = processes[0].rlimit(psutil.RLIMIT_FSIZE)
        for process in processes:
            process.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))
        for number, server in enumerate(self.servers):
            text = counter_bot.message("note", f"full{number}")
            status = await self.send("full-disk", text, server=server)
            assert status == 503, f"A full disk gave {status}."
        for process in processes:
            process.rlimit(psutil.RLIMIT_FSIZE, usual)

    async def _kill(self, servers):
        for server in servers:
            server.kill()
        for server in servers:
            server.start()
        await asyncio.gather(*(server.ready(self.http) for server in servers))


async def run_faults(kind, folder, *, turns=10_000, clients=32, kills=10, lease_seconds=5):
    with ExitStack() as stack:
        actions = stack.enter_context(cluster.action_server(folder / "action-server"))
        url, database_server = stack.enter_context(cluster.database(kind, folder))
        bot = counter_bot.train_bot(folder / "bot", f"{actions.url}/webhook")
        settings = {"action_timeout": ACTION_TIMEOUT, "lease_seconds": lease_seconds}
        servers = [stack.enter_context(cluster.server(bot, url, **settings)) for _ in range(2)]
        async with cluster.session() as http:
            await asyncio.gather(*(each.ready(http) for each in (*servers, actions)))
            run = FaultRun(http, servers, actions, database_server, turns)
            async with asyncio.TaskGroup() as group:
                group.create_task(run.inject(kills))
                for number in range(clients):
                    group.create_task(run.client(number))
        logs = "".join(server.log.read_text(encoding="utf-8") for server in servers)
        return audit(url, run.acknowledged) | {
            "refused with 503": run.statuses.pop(503, 0),
            "connections failed": run.statuses.pop(0, 0),
            "other statuses": run.statuses.total() - run.statuses[200],
            "tracebacks": logs.count("Traceback (most recent call last)"),
        }


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--database", nargs="+", choices=[*KINDS, "mysql"], default=KINDS)
    parser.add_argument("--turns", type=int, default=10_000)
    parser.add_argument("--kills", type=int, default=10)
    options, damaged = parser.parse_args(), 0
    for kind in options.database:
        with tempfile.TemporaryDirectory() as folder:
            run = run_faults(kind, Path(folder), turns=options.turns, kills=options.kills)
            counts = asyncio.run(run)
        print(f"{kind}: " + ", ".join(f"{name} {n}" for name, n in counts.items()), flush=True)
        damaged += counts["lost"] + counts["doubled"] + counts["torn"]
    sys.exit(bool(damaged))


if __name__ == "__main__":
    main()
