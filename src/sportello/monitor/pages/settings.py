"""The Settings page."""

import secrets
from collections.abc import Mapping
from functools import cache
from typing import Any
from zoneinfo import available_timezones

import sqlalchemy as sa
from pydantic import ValidationError
from starlette.responses import Response

from sportello.core.environment import EnvironmentSettings
from sportello.core.errors import SportelloError
from sportello.core.jsontext import JsonObject
from sportello.monitor.ingest import INGEST_KEY_DIGEST, digest
from sportello.monitor.log.tables import OPTIONAL_COLUMNS
from sportello.monitor.settings import MonitorSettings, is_locked
from sportello.monitor.site import open_foreign_log
from sportello.monitor.visit import Visit
from sportello.store.housekeeping import count_expired
from sportello.store.settings import LogSettings
from sportello.store.urls import parse_url

_DISPLAY = ("time_zone", "default_period", "slow_ms")
_CONNECTION = ("log_url", "log_table", "log_tls", "log_ca")
_OWNERS: dict[str, type[EnvironmentSettings]] = {
    **dict.fromkeys((*_DISPLAY, *_CONNECTION, "log_password", "ingest_key"), MonitorSettings),
    **dict.fromkeys(LogSettings.model_fields, LogSettings),
}


async def show(visit: Visit) -> Response:
    if visit.query.get("done") == "saved":
        visit.notify(visit.gettext("The settings were saved."))
    return await _form(visit)


async def submit(visit: Visit) -> Response:
    """Either button checks every field, and connects to a new log. `test` saves nothing."""
    site = visit.site
    saved = await site.saved()
    typed = _typed(visit, _DISPLAY + (() if site.fixed_log else _CONNECTION))
    for_log = {} if site.fixed_log else _typed(visit, tuple(LogSettings.model_fields))
    for_log |= {name: name in visit.form for name in for_log if name.startswith("log_tool")}
    faults = _faults(MonitorSettings, typed) | _faults(LogSettings, for_log)
    try:
        proposed = saved | typed | ({} if site.fixed_log else _connection(visit, typed, saved))
    except SportelloError as error:
        faults["log_url"] = visit.explain(error)
    is_test = visit.field("do") == "test"
    if not faults and (is_test or _moves_the_log(saved, proposed)):
        try:
            missing = await _missing_columns(visit, site.settings_from(proposed))
        except SportelloError as error:
            cause = visit.explain(error)
            if is_test:
                visit.notify(visit.gettext("The connection failed: %(cause)s", cause=cause), "bad")
                return await _form(visit, typed | for_log)
            faults["log_url"] = cause
    if faults:
        visit.notify(visit.gettext("Nothing was saved. Check the marked fields."), "bad")
        return await _form(visit, typed | for_log, faults)
    if is_test:
        visit.notify(visit.gettext("The connection works, and the table can be read."))
        if missing:
            notice = visit.gettext("It is an older table, without %(columns)s.", columns=missing)
            visit.notify(notice, "warn")
        return await _form(visit, typed | for_log)
    checked = LogSettings.load(**for_log)
    is_agreed = visit.field("delete_before") == str(checked.retention_days)
    if for_log and not is_agreed and (doomed := await _turns_lost(visit, checked.retention_days)):
        return await _form(visit, typed | for_log, doomed=doomed)
    await site.save(proposed)
    if for_log:
        await site.store.log.save_settings(checked.model_dump(include=set(for_log)))
    return visit.redirect("/settings", done="saved")


async def renew_ingest_key(visit: Visit) -> Response:
    """The form names the key that it replaces, so sending it again by a reload changes nothing."""
    if visit.field("replaces") != await _key_mark(visit):
        notice = visit.gettext("The key that was made last still holds. It is not shown again.")
        visit.notify(notice, "warn")
        return await _form(visit)
    key = secrets.token_urlsafe(32)
    await visit.site.values.set(INGEST_KEY_DIGEST, digest(key))
    return await _form(visit, new_key=key)


def _typed(visit: Visit, names: tuple[str, ...]) -> JsonObject:
    """An empty field asks for the default."""
    free = (name for name in names if not is_locked(_OWNERS[name], name))
    return {name: visit.field(name).strip() or None for name in free}


def _faults(owner: type[EnvironmentSettings], values: JsonObject) -> dict[str, str]:
    try:
        owner(**{name: value for name, value in values.items() if value is not None})
    except ValidationError as error:
        return {str(fault["loc"][0]): "" for fault in error.errors()}
    return {}


def _connection(visit: Visit, typed: JsonObject, saved: JsonObject) -> JsonObject:
    """The address without its password, and the password encrypted."""
    if not typed.get("log_url"):
        return {"log_password": None}
    url = parse_url(typed["log_url"])
    address = _without_password(url)
    password = visit.field("log_password") or url.password or url.query.get("password")
    if password:
        return {"log_url": address, "log_password": visit.site.cipher.encrypt(str(password))}
    # The saved password is never sent to another address.
    kept = saved.get("log_password") if saved.get("log_url") == address else None
    return {"log_url": address, "log_password": kept}


def _without_password(url: sa.URL) -> str:
    bare = url._replace(drivername=url.get_backend_name(), password=None)
    return bare.difference_update_query(["password", "passwd"]).render_as_string()


def _moves_the_log(saved: JsonObject, proposed: JsonObject) -> bool:
    """Only then must it be reachable: while it is down, the other settings can still be saved."""
    names = (*_CONNECTION, "log_password")
    return bool(proposed.get("log_url")) and any(saved.get(n) != proposed.get(n) for n in names)


async def _missing_columns(visit: Visit, settings: MonitorSettings) -> str:
    """Raises if the log cannot be read at all."""
    opened = None
    try:
        if settings.log_url and not visit.site.fixed_log:
            opened = open_foreign_log(settings.log_url, settings)
        log = opened or visit.site.fixed_log or visit.site.own_log
        await log.database.ping()
        rows = await log.rows()
    finally:
        if opened:
            opened.close()
    return ", ".join(name for name in OPTIONAL_COLUMNS if name not in rows)


async def _turns_lost(visit: Visit, days: int) -> int:
    store = visit.site.store
    await store.log.refresh()
    is_shorter = 0 < days < (store.log.settings.retention_days or days + 1)
    return await count_expired(store.database, days) if is_shorter else 0


async def _key_mark(visit: Visit) -> str:
    return str(await visit.site.values.get(INGEST_KEY_DIGEST) or "")[:12]


async def _form(
    visit: Visit,
    typed: JsonObject | None = None,
    faults: Mapping[str, str] | None = None,
    new_key: str | None = None,
    doomed: int = 0,
) -> Response:
    site = visit.site
    await site.store.log.refresh()
    values: dict[str, Any] = visit.settings.model_dump(include={*_DISPLAY, *_CONNECTION})
    values |= site.store.log.settings.model_dump(include=set(LogSettings.model_fields))
    values |= typed or {}
    values["log_url"] = _shown_url(values["log_url"])
    locked = {
        name: owner.variable(name) for name, owner in _OWNERS.items() if is_locked(owner, name)
    }
    if "log_url" in locked:
        locked["log_password"] = MonitorSettings.variable("log_password")
    return await visit.render(
        "settings.html",
        422 if faults else 200,
        values=values,
        faults=faults or {},
        locked=locked,
        zones=_zones(),
        has_password=bool(visit.settings.log_password),
        key_mark=await _key_mark(visit),
        doomed=doomed,
        new_key=new_key,
    )


def _shown_url(text: str | None) -> str | None:
    """An address that cannot be read may still hold a password, so it is not shown."""
    try:
        return text and _without_password(parse_url(text))
    except SportelloError:
        return None


@cache
def _zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})
