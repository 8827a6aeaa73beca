"""A monitor in this process, and a client that uses it as a browser would."""

from contextlib import asynccontextmanager
from dataclasses import dataclass

import httpx
from bs4 import BeautifulSoup
from starlette.applications import Starlette
from starlette.routing import Mount

from sportello.monitor.app import Monitor
from sportello.monitor.live import LiveBot
from sportello.monitor.sessions import Sessions
from sportello.monitor.visit import SESSION_COOKIE
from sportello.runtime.accounts import Account, Accounts
from sportello.runtime.assistant import Assistant
from sportello.runtime.model import Model
from sportello.store.accounts import AccountTable
from sportello.store.conversations import SqlStore
from sportello.store.opening import open_database
from sportello.store.settings import StoreSettings
from tests.support.databases import fresh_url

EVERYTHING = {"period": "custom", "from": "2025-01-01T00:00", "to": "2025-12-31T23:59"}


@dataclass
class Client:
    http: httpx.AsyncClient
    monitor: Monitor
    store: SqlStore
    accounts: Accounts
    token: str = ""

    @property
    def database(self):
        return self.store.database

    async def become(self, name, role):
        """Skips the password, whose hash is slow on purpose."""
        await AccountTable(self.database).add(name, "no password", role)
        self.token = await self.accounts.issue_token(Account(name, role))
        session = await Sessions(self.database, self.accounts).open(Account(name, role), 30)
        self.http.cookies.set(SESSION_COOKIE, session)

    async def page(self, path, query=None, **more):
        response = await self.http.get(path, params={**(query or {}), **more} or None)
        assert response.status_code == 200, response.text
        return parsed(response)

    async def post(self, path, **fields):
        csrf = parsed(await self.http.get("/sign-in")).select_one("[name=csrf]")["value"]
        return await self.http.post(path, data={"csrf": csrf, **fields})

    async def summary(self, query=None):
        headers = {"Authorization": f"Bearer {self.token}"}
        response = await self.http.get("/api/summary", params=query, headers=headers)
        assert response.status_code == 200, response.text
        return response.json()

    async def finish_index(self):
        log = await self.monitor.own_log()
        while await log.index_more():
            pass


def parsed(response):
    return BeautifulSoup(response.text, "html.parser")


def words(element):
    return " ".join(element.get_text(" ").split())


def listed_ids(page):
    return [int(link["href"].rpartition("/")[2]) for link in page.select("td.exchange a")]


def listed_total(page):
    count = page.select_one("#count")
    return int(words(count).rpartition(" ")[2].replace(",", "")) if count else 0


@asynccontextmanager
async def open_store(url):
    settings = StoreSettings(database=url, sqlite_fsync=False)
    store = SqlStore(open_database(settings), settings)
    try:
        yield store
    finally:
        await store.close()
        store.database.close()


@asynccontextmanager
async def monitoring(store, scheme="http", **parts):
    accounts = Accounts(store.database)
    monitor = Monitor(store, accounts, **parts)
    transport = httpx.ASGITransport(Starlette(routes=[Mount("/monitor", monitor)]))
    base = f"{scheme}://sportello.test/monitor"
    async with (
        monitor,
        httpx.AsyncClient(transport=transport, base_url=base, follow_redirects=True) as http,
    ):
        client = Client(http, monitor, store, accounts)
        await client.become("ada", "admin")
        yield client


@asynccontextmanager
async def running(model, folder, **options):
    async def publish(path):
        await assistant.use(Model.load(path))

    async with (
        open_store(fresh_url("sqlite", folder)) as store,
        Assistant(model, folder=folder, store=store, **options) as assistant,
        monitoring(store, bot=LiveBot(assistant, folder, publish)) as client,
    ):
        client.assistant = assistant
        yield client
