"""Spending and earnings, by vendor and period."""

import re
from datetime import date, datetime, timedelta
from typing import Any

from dateutil.relativedelta import relativedelta

from sportello import Context, Invalid, action, validator

from .words import buttons, customer, dollars, pick, written

EVERYONE = {"en": "All vendors", "it": "Tutti gli esercenti"}
_TRANSACTIONS = {"en": ("transaction", "transactions"), "it": ("movimento", "movimenti")}
_ANY_VENDOR = re.compile(
    r"\b(all|any\w*|every\w*|overall|totale?|tutt\w|qualsiasi)\b", re.IGNORECASE
)
_LENGTHS = {
    "week": relativedelta(weeks=1),
    "month": relativedelta(months=1),
    "quarter": relativedelta(months=3),
    "year": relativedelta(years=1),
}


@action
def action_ask_vendor(ctx: Context) -> None:
    question = "utter_from_whom" if ctx.slots["search"] == "earnings" else "utter_at_which_vendor"
    ctx.respond(question, buttons=buttons([*_vendors(ctx), EVERYONE[ctx.language]], "vendor"))


@validator("vendor")
def known_vendor(ctx: Context, value: str) -> str:
    if vendor := pick(value, _vendors(ctx)):
        return vendor
    if _ANY_VENDOR.search(str(value)):
        return EVERYONE[ctx.language]
    raise Invalid(response="utter_unknown_vendor")


@validator("period")
def whole_period(ctx: Context, value: Any) -> dict[str, str]:
    """A point such as "last month" comes with its grain, which says how long it lasts."""
    if isinstance(value, dict):
        start = _day(value["from"]) if value.get("from") else date(2000, 1, 1)
        end = _day(value["to"]) if value.get("to") else date.today() + timedelta(days=1)
    else:
        details = (each.get("additional_info", {}) for each in ctx.entities)
        grain = next((each["grain"] for each in details if "grain" in each), "day")
        start = _day(value)
        if start > date.today() and grain == "month":  # "In May" means the last one here.
            start -= relativedelta(years=1)
        end = start + _LENGTHS.get(grain, relativedelta(days=1))
    if start > date.today():
        raise Invalid(response="utter_not_begun")
    return {"from": start.isoformat(), "to": max(end, start + timedelta(days=1)).isoformat()}


@action
def action_search(ctx: Context) -> None:
    vendor, period = ctx.slots["vendor"], ctx.slots["period"]
    start, end = _day(period["from"]), _day(period["to"])
    is_everyone = vendor in EVERYONE.values()
    vendors = _vendors(ctx) if is_everyone else [vendor]
    totals = [ctx.deps.total(customer(ctx), each, start, end) for each in vendors]
    count, cents = sum(each[0] for each in totals), sum(each[1] for each in totals)
    ctx.respond(
        f"utter_{ctx.slots['search']}",
        start=written(start, ctx.language),
        end=written(end - timedelta(days=1), ctx.language),
        total=dollars(cents, ctx.language),
        party=vendor.lower() if is_everyone else vendor,
        count=f"{count} {_TRANSACTIONS[ctx.language][count != 1]}",
    )


def _vendors(ctx: Context) -> list[str]:
    return list(ctx.deps.vendors(customer(ctx), earnings=ctx.slots["search"] == "earnings"))


def _day(moment: str) -> date:
    return datetime.fromisoformat(moment).date()
