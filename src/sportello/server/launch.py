"""What `sportello run` and `sportello monitor` call: check the set-up, then serve."""

import asyncio
import logging
import sys
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from starlette.types import ASGIApp
from uvicorn.config import STARTUP_FAILURE

from sportello.core.errors import Problems, SportelloError
from sportello.monitor.app import Monitor
from sportello.runtime.accounts import Accounts
from sportello.server.app import assistant_app, monitor_app
from sportello.server.gate import Running
from sportello.server.listening import bind, run_here, run_workers, url_of
from sportello.server.logs import configure_logs
from sportello.server.models import starting_model
from sportello.server.plan import ServingPlan, make_plan
from sportello.server.service import Service
from sportello.server.settings import ServerSettings
from sportello.store.opening import open_database

logger = logging.getLogger(__name__)


def serve(
    folder: Path,
    settings: ServerSettings,
    *,
    database: str | None = None,
    announce: Callable[[str], None] = lambda _: None,
) -> None:
    """Serves the project until a signal comes. `announce` gets the URL once requests are taken."""
    configure_logs(settings)
    problems = Problems()
    try:
        plan = make_plan(folder, settings, database, problems)
    finally:
        for problem in problems.warnings:
            logger.warning("%s", problem)
    with bind(settings) as listener, closing(open_database(plan.store)) as opened:
        url = url_of(listener, settings)
        is_named = bool(settings.model) and not (folder / str(settings.model)).is_dir()
        plan = replace(
            plan, model=asyncio.run(starting_model(folder, opened, plan.model, is_named))
        )
        if settings.workers == 1:
            start = partial(run_here, assistant_app(Service(plan, opened)))
        else:
            opened.close()  # It was opened here so that only one process migrates it.
            start = partial(run_workers, partial(_worker_app, plan))
        channels = ", ".join(each.kind.name for each in plan.channels) or "none"
        logger.info("Serving %s at %s (channels: %s)", plan.model.name, url, channels)
        if plan.has_web_chat:
            logger.info("Chat: %s/chat  Monitor: %s/monitor", url, url)
        announce(url)
        start(listener, settings)


def _worker_app(plan: ServingPlan) -> ASGIApp:
    configure_logs(plan.settings)
    try:
        return assistant_app(Service(plan, open_database(plan.store)))
    except SportelloError as error:
        logger.error("%s", error)
        sys.exit(STARTUP_FAILURE)


def serve_monitor(
    monitor: Monitor, accounts: Accounts, settings: ServerSettings, running: Running
) -> None:
    """Serves the monitor alone, inside `async with running()`, until a signal comes."""
    settings = settings.model_copy(update={"workers": 1})
    configure_logs(settings)
    with bind(settings) as listener:
        app = monitor_app(monitor, accounts, settings, running)
        logger.info("Monitor: %s/monitor", url_of(listener, settings))
        run_here(app, listener, settings)
