"""Balances, transfers and card payments."""

import re
from datetime import date
from pathlib import Path
from typing import Any

from sportello import Context, Invalid, action, dependencies, validator

from .ledger import CARDS, PAYEES, InsufficientFundsError, Ledger
from .words import buttons, customer, dollars, pick, written

MINIMUM_PAYMENT = 2_500
_ANY_CARD = re.compile(r"\b(cards?|cart[ae])\b", re.IGNORECASE)


@dependencies
def ledger() -> Ledger:
    return Ledger(Path(__file__).parent.parent / "ledger.db")


@action
def action_balance(ctx: Context) -> None:
    cards = [card for card in CARDS if card.lower() in ctx.text.lower()]
    if not cards and not _ANY_CARD.search(ctx.text):
        balance = ctx.deps.balance(customer(ctx))
        ctx.respond("utter_balance", total=dollars(balance, ctx.language))
        return
    for card in cards or CARDS:
        owed = -ctx.deps.balance(customer(ctx), card)
        ctx.respond("utter_card_balance", total=dollars(owed, ctx.language), party=card)


@action
def action_payees(ctx: Context) -> None:
    ctx.respond("utter_payees", names=", ".join(PAYEES))


@action
def action_ask_payee(ctx: Context) -> None:
    ctx.respond("utter_who_for", buttons=buttons(PAYEES, "payee"))


@validator("payee")
def known_payee(ctx: Context, value: str) -> str:
    if payee := pick(value, PAYEES):
        return payee
    raise Invalid(response="utter_unknown_payee")


@validator("amount")
def affordable_amount(ctx: Context, value: Any) -> Any:
    if value in ("minimum", "full balance"):
        return value
    if value < 0.01:
        raise Invalid(response="utter_need_more")
    if value * 100 > (balance := ctx.deps.balance(customer(ctx))):
        raise Invalid(response="utter_too_much", total=dollars(balance, ctx.language))
    return round(value, 2)


@action
def action_transfer(ctx: Context) -> None:
    cents = round(ctx.slots["amount"] * 100)
    _pay(ctx, ctx.slots["payee"], cents, date.today(), "utter_sent")


@action
def action_pay_card(ctx: Context) -> None:
    card, amount = ctx.slots["card"], ctx.slots["amount"]
    owed = max(-ctx.deps.balance(customer(ctx), card), 0)
    parts = {"minimum": min(MINIMUM_PAYMENT, owed), "full balance": owed}
    day = date.fromisoformat(ctx.slots["date"])
    cents = parts[amount] if amount in parts else round(amount * 100)
    _pay(ctx, card, cents, day, "utter_card_paid")


def _pay(ctx: Context, party: str, cents: int, day: date, done: str) -> None:
    try:
        # The key makes this safe to run twice: after a crash, or for a message delivered again.
        party, cents = ctx.deps.pay(customer(ctx), party, cents, day, ctx.idempotency_key)
    except InsufficientFundsError:
        ctx.respond("utter_no_funds")
        return
    total, when = dollars(cents, ctx.language), written(day, ctx.language)
    ctx.respond(done if cents else "utter_nothing_owed", total=total, party=party, day=when)
