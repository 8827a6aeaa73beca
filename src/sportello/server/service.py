"""One worker's assistant, channels and background work, from start to drain."""

import asyncio
import logging
import signal
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from typing import Any

from sportello.core.turn import Turn
from sportello.monitor.app import Monitor
from sportello.monitor.live import LiveBot
from sportello.runtime.accounts import Accounts
from sportello.runtime.assistant import Assistant
from sportello.runtime.model import Model
from sportello.server.channels.couriers import InboxCourier, OutboxCourier
from sportello.server.channels.hub import Hub
from sportello.server.listening import STOP_SIGNALS
from sportello.server.metrics import count_turn
from sportello.server.models import ModelSwitch
from sportello.server.plan import ServingPlan
from sportello.server.tasks import keep_running
from sportello.store.conversations import SqlStore
from sportello.store.database import Database

logger = logging.getLogger(__name__)


class Service:
    def __init__(self, plan: ServingPlan, database: Database) -> None:
        self.settings, self.database = plan.settings, database
        self.store = SqlStore(database, plan.store)
        self.assistant = Assistant(
            Model.load(plan.model), folder=plan.folder, store=self.store, endpoints=plan.endpoints
        )
        self.accounts = Accounts(database)
        self.models = ModelSwitch(self.assistant, database, plan.made_at)
        bot = LiveBot(self.assistant, plan.folder, self.models.publish)
        self.monitor = Monitor(self.store, self.accounts, bot=bot)
        self.hub = Hub(self.assistant, database, plan.settings)
        self.channels = {e.kind.name: e.kind(e.settings, self.hub) for e in plan.channels}
        for name, channel in self.channels.items():
            if channel.knows_senders:
                self.hub.identifying_channels.add(name)
            if channel.id_prefix:
                self.hub.id_prefixes[name] = channel.id_prefix
        self.assistant.listeners.append(self._count)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            stack.push_async_callback(self.store.close)
            for line in await self.store.start():
                logger.info("%s", line)
            await self.models.catch_up()
            await stack.enter_async_context(self.assistant)
            await stack.enter_async_context(self.monitor)
            stack.push_async_callback(self.hub.caller.close)
            for problem in self.assistant.problems:
                logger.warning("%s", problem)
            await stack.enter_async_context(self._background())
            _on_stop_signal(self.hub.draining.set)
            yield

    @asynccontextmanager
    async def _background(self) -> AsyncIterator[None]:
        couriers = [InboxCourier(self.hub, self.channels), OutboxCourier(self.hub, self.channels)]
        jobs = [each.run for each in couriers] + [each.run for each in self.channels.values()]
        tasks = [asyncio.create_task(keep_running(job)) for job in (*jobs, self.models.follow)]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            for courier in couriers:
                await courier.finish()

    def _count(self, turn: Turn) -> None:
        # REST callers can name any channel, and each name would be a new time series.
        count_turn(turn, turn.channel if turn.channel in self.channels else "other")


def _on_stop_signal(callback: Callable[[], None]) -> None:
    """uvicorn tells an app of the stop only after its requests end, and long polls would not."""
    loop = asyncio.get_running_loop()

    def notify(uvicorns: Any, *arguments: Any) -> None:
        loop.call_soon_threadsafe(callback)
        uvicorns(*arguments)

    for each in STOP_SIGNALS:
        signal.signal(each, partial(notify, signal.getsignal(each)))
