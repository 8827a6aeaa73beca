"""Balances, transfers and card payments."""

from datetime import date
from pathlib import Path
from typing import Any

from sportello import Context, Invalid, action, dependencies, validator

from .ledger import CARDS, PAYEES, InsufficientFundsError, Ledger
from .words import buttons, customer, dollars, pick

MINIMUM_PAYMENT = 2_500


@dependencies
def ledger() -> Ledger:
    return Ledger(Path(__file__).parent.parent / "ledger.db")


@action
def action_balance(ctx: Context) -> None:
    cards = [card for card in CARDS if card.lower() in ctx.text.lower()]
    if not cards and "card" not in ctx.text.lower():
        ctx.say(f"You have {dollars(ctx.deps.balance(customer(ctx)))} in your account.")
        return
    for card in cards or CARDS:
        ctx.say(f"You owe {dollars(-ctx.deps.balance(customer(ctx), card))} on {card}.")


@action
def action_payees(ctx: Context) -> None:
    ctx.say(f"You can send money to {', '.join(PAYEES)}.")


@action
def action_ask_payee(ctx: Context) -> None:
    ctx.say("Who is it for?", buttons=buttons(PAYEES, "payee"))


@validator("payee")
def known_payee(ctx: Context, value: str) -> str:
    if payee := pick(value, PAYEES):
        return payee
    raise Invalid("That is not one of your payees.")


@validator("amount")
def affordable_amount(ctx: Context, value: Any) -> Any:
    if value in ("minimum", "full balance"):
        return value
    if value < 0.01:
        raise Invalid("I need an amount above zero.")
    if value * 100 > (balance := ctx.deps.balance(customer(ctx))):
        raise Invalid(f"You have only {dollars(balance)}.")
    return round(value, 2)


@action
def action_transfer(ctx: Context) -> None:
    cents = round(ctx.slots["amount"] * 100)
    _pay(ctx, ctx.slots["payee"], cents, date.today(), "I have sent {} to {}.")


@action
def action_pay_card(ctx: Context) -> None:
    card, amount = ctx.slots["card"], ctx.slots["amount"]
    owed = max(-ctx.deps.balance(customer(ctx), card), 0)
    parts = {"minimum": min(MINIMUM_PAYMENT, owed), "full balance": owed}
    day = date.fromisoformat(ctx.slots["date"])
    done = "I will pay {} towards your {} card on " + f"{day:%d %B}."
    _pay(ctx, card, parts[amount] if amount in parts else round(amount * 100), day, done)


def _pay(ctx: Context, party: str, cents: int, day: date, done: str) -> None:
    try:
        # The key makes this safe to run twice: after a crash, or for a message delivered again.
        party, cents = ctx.deps.pay(customer(ctx), party, cents, day, ctx.idempotency_key)
        ctx.say(done.format(dollars(cents), party) if cents else f"You owe nothing on {party}.")
    except InsufficientFundsError:
        ctx.say("There is not enough money in your account, so I have paid nothing.")
