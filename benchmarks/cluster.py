"""Real processes for the storage benchmarks: a database, Rasa's action server, and servers."""

import asyncio
import os
import subprocess
import sys
from contextlib import contextmanager

import aiohttp

from tests.support import counter_bot
from tests.support.database_servers import SERVERS
from tests.support.folders import write_files
from tests.support.serving import free_port


class Service:
    """`python -m <arguments> -p PORT`, which can be killed and started again on its port."""

    def __init__(self, folder, *arguments, env=None):
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        self.log = folder / f"{port}.log"
        self._folder, self._env = folder, os.environ | (env or {})
        self._command = [sys.executable, "-m", *arguments, "-p", str(port)]

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self._command, cwd=self._folder, env=self._env, stdout=log, stderr=log
            )

    def kill(self):
        self.process.kill()
        self.process.wait()

    async def ready(self, http):
        while self.process.poll() is None:
            try:
                async with http.get(f"{self.url}/health"):
                    return
            except aiohttp.ClientError:
                await asyncio.sleep(0.1)
        raise RuntimeError(self.log.read_text(encoding="utf-8"))


def action_server(folder):
    """rasa-sdk in a single process, so that suspending it hangs the actions."""
    write_files(folder, {"actions.py": counter_bot.ACTIONS, "serve_actions.py": _SERVE_ACTIONS})
    return Service(folder, "serve_actions")


_SERVE_ACTIONS = """
    import sys

    from rasa_sdk.endpoint import create_app
    from rasa_sdk.executor import ActionExecutor

    executor = ActionExecutor()
    executor.register_package("actions")
    create_app(executor).run("127.0.0.1", int(sys.argv[-1]), single_process=True, access_log=False)
    """


def server(bot, database_url, **settings):
    env = {f"SPORTELLO_{name.upper()}": str(value) for name, value in settings.items()}
    return Service(bot, "sportello", "run", "--database", database_url, env=env)


@contextmanager
def database(kind, folder):
    """Its URL, and its server with the usual durability; SQLite has none."""
    if kind == "sqlite":
        yield f"sqlite:///{folder / 'sportello.db'}", None
        return
    with SERVERS[kind](durable=True) as running:
        yield running.new_database(), running


def session():
    return aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=120))


async def send(http, service, sender, text, message_id=None):
    """The status and the replies' texts. The status is 0 when the connection failed."""
    body = {"sender": sender, "message": text, "message_id": message_id}
    try:
        async with http.post(f"{service.url}/webhooks/rest/webhook", json=body) as response:
            if response.status != 200:
                return response.status, []
            return 200, [reply.get("text") for reply in await response.json()]
    except (aiohttp.ClientError, TimeoutError):
        return 0, []
