"""Amounts of money, and the currency signs and codes that all languages share."""

from datetime import datetime
from typing import NamedTuple

from sportello.core.jsontext import JsonObject
from sportello.values.grammar import Readings, Rules, Term
from sportello.values.numerals import MINUS, Number, tidy

CENT = "cent"
UNKNOWN = "unknown"
_CODES = (
    "usd eur gbp chf cny jpy aud cad nzd hkd sgd twd inr pkr krw brl mxn ars clp rub uah pln czk "
    "huf sek nok dkk ron bgn hrk ils aed sar qar kwd egp ngn zar thb myr idr vnd btc"
)
_SYMBOLS = {"$": "$", "€": "EUR", "£": "£", "¢": CENT, "₹": "INR", "₩": "KRW", "₽": "RUB"}
_SIGNS = {
    "us$": "USD", "au$": "AUD", "ca$": "CAD", "nz$": "NZD", "hk$": "HKD", "nt$": "TWD",
    "r$": "BRL", "rmb": "CNY",
}  # fmt: skip


class Money(NamedTuple):
    value: float
    unit: str

    def readings(self) -> Readings:
        return ("amount-of-money", self), ("money", self)

    def describe(self, now: datetime) -> JsonObject:
        return {"type": "value", "unit": self.unit, "value": tidy(self.value)}


class MoneyRange(NamedTuple):
    low: float | None
    high: float | None
    unit: str

    def readings(self) -> Readings:
        return (("amount-of-money", self),)

    def describe(self, now: datetime) -> JsonObject:
        sides = {"from": self.low, "to": self.high}
        return {
            side: {"unit": self.unit, "value": tidy(value)}
            for side, value in sides.items()
            if value is not None
        } | {"type": "interval"}


def money_rules() -> Rules:
    """A language adds its own `<currency>` words, which follow the number, and its ranges."""
    rules = Rules()
    rules.terms("sign", _SIGNS | {code: code.upper() for code in _CODES.split()})
    rules.add("<sign> <number>", lambda unit, number: priced(number, unit))
    # A symbol between two numbers goes with the one it touches, else with the first.
    symbols = "".join(_SYMBOLS)
    prefix = rf"(?<!\d)(?:(?<!\d )|(?=.\d))([{symbols}])"
    rules.shape(prefix, lambda symbol: Term("prefix", _SYMBOLS[symbol]), symbols)
    rules.shape(rf"([{symbols}])(?!\d)", lambda symbol: Term("currency", _SYMBOLS[symbol]), symbols)
    rules.add("<prefix> <number>", lambda unit, number: priced(number, unit))
    before_sign = rf"{MINUS}(?=[a-z]{{0,2}}[{symbols}¥]|[a-z]{{3}} ?\d|[^\x00-\x7f])"
    rules.shape(before_sign, lambda: Term("debit", None), "-")
    rules.add("<debit> <money>", lambda _, money: owed(money))
    rules.add("<number> <sign>", priced)
    rules.add("<number> <currency>", priced)
    rules.add("<money> <money>", add_cents)
    rules.add("<money> <currency>", _name_dollars)
    rules.add("<money> <sign>", _name_dollars)
    return rules


def add_range_rules(rules: Rules, opening: str, joining: str) -> None:
    rules.add(f"{opening} <money> {joining} <money>", _between)
    rules.add(
        f"{opening} <amount> {joining} <money>",
        lambda low, high: _between(Money(low, high.unit), high),
    )


def priced(number: Number, unit: str) -> Money:
    return Money(number.value, unit)


def owed(money: Money) -> Money | None:
    return Money(-money.value, money.unit) if money.value > 0 else None


def add_cents(money: Money, cents: Money | int) -> Money | None:
    value, unit = (cents, CENT) if isinstance(cents, int) else cents
    if unit != CENT or money.unit == CENT or not isinstance(money.value, int) or value >= 100:
        return None
    return Money(money.value + value / (100 if money.value >= 0 else -100), money.unit)


def with_cents(whole: int, unit: str, cents: int) -> Money | None:
    """As in "20 dollars 50"."""
    return add_cents(Money(whole, unit), cents) if cents >= 10 else None


def at_least(money: Money) -> MoneyRange:
    return MoneyRange(money.value, None, money.unit)


def at_most(money: Money) -> MoneyRange:
    return MoneyRange(None, money.value, money.unit)


def up_to_amount(low: Money, high: float) -> MoneyRange | None:
    return _between(low, Money(high, low.unit))


def _between(low: Money, high: Money) -> MoneyRange | None:
    fits = low.unit == high.unit and low.value < high.value
    return MoneyRange(low.value, high.value, low.unit) if fits else None


def _name_dollars(money: Money, unit: str) -> Money | None:
    """As in "$20 USD" and "$20 dollars"."""
    is_dollar = unit in {"$", "USD", "CAD", "AUD", "NZD", "HKD", "SGD"}
    return Money(money.value, unit) if money.unit == "$" and is_dollar else None
