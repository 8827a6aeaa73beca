"""Spending and earnings, by vendor and period."""

import re
from datetime import date, datetime, timedelta
from typing import Any

from dateutil.relativedelta import relativedelta

from sportello import Context, Invalid, action, validator

from .words import buttons, customer, dollars, pick

EVERYONE = "All vendors"
_ANY_VENDOR = re.compile(r"\b(all|any\w*|every\w*|overall|total)\b", re.IGNORECASE)
_LENGTHS = {
    "week": relativedelta(weeks=1),
    "month": relativedelta(months=1),
    "quarter": relativedelta(months=3),
    "year": relativedelta(years=1),
}


@action
def action_ask_vendor(ctx: Context) -> None:
    question = "From whom?" if ctx.slots["search"] == "earnings" else "At which vendor?"
    ctx.say(question, buttons=buttons([*_vendors(ctx), EVERYONE], "vendor"))


@validator("vendor")
def known_vendor(ctx: Context, value: str) -> str:
    if vendor := pick(value, _vendors(ctx)):
        return vendor
    if _ANY_VENDOR.search(str(value)):
        return EVERYONE
    raise Invalid(f"I found no {ctx.slots['search']} under that name.")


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
        raise Invalid("That period has not begun yet.")
    return {"from": start.isoformat(), "to": max(end, start + timedelta(days=1)).isoformat()}


@action
def action_search(ctx: Context) -> None:
    vendor, period = ctx.slots["vendor"], ctx.slots["period"]
    start, end = _day(period["from"]), _day(period["to"])
    vendors = _vendors(ctx) if vendor == EVERYONE else [vendor]
    totals = [ctx.deps.total(customer(ctx), each, start, end) for each in vendors]
    count, cents = sum(each[0] for each in totals), sum(each[1] for each in totals)
    vendor = vendor.lower() if vendor == EVERYONE else vendor
    verb = "earned {} from" if ctx.slots["search"] == "earnings" else "spent {} at"
    ctx.say(
        f"From {start:%d %B %Y} to {end - timedelta(days=1):%d %B %Y} you "
        f"{verb.format(dollars(cents))} {vendor}, in {count} transaction{'s' * (count != 1)}."
    )


def _vendors(ctx: Context) -> list[str]:
    return list(ctx.deps.vendors(customer(ctx), earnings=ctx.slots["search"] == "earnings"))


def _day(moment: str) -> date:
    return datetime.fromisoformat(moment).date()
