"""Chinese amounts of money. Like Duckling, these rules give 元 and 块 the general unit "$"."""

from sportello.values.chinese.numbers import MEASURES
from sportello.values.grammar import same
from sportello.values.money import (
    CENT,
    Money,
    add_cents,
    add_range_rules,
    at_least,
    at_most,
    money_rules,
    owed,
)


def _with_tenths(whole: int, rest: int) -> Money | None:
    """三块五 is 3.50."""
    return add_cents(Money(whole, "$"), rest * 10 if rest < 10 else rest)


RULES = money_rules()
rule = RULES.add

RULES.terms("sign", {"¥|人民币": "CNY", "港币": "HKD", "新? 台币": "TWD"})
RULES.terms(
    "currency",
    {
        "元|圆|块|块钱|元钱|蚊": "$",
        "元|块 人民币": "CNY",
        "美元|美金|美刀": "USD",
        "欧元|欧": "EUR",
        "英镑": "GBP",
        "日元|日圆|日币": "JPY",
        "港元": "HKD",
        "韩元": "KRW",
        "澳元": "AUD",
        "加元": "CAD",
        "新加坡元|新币": "SGD",
        "瑞士? 法郎": "CHF",
        "卢布": "RUB",
        "比特币|个比特币": "BTC",
        "泰铢": "THB",
        "分钱|美分|仙": CENT,
    },
)
rule("<amount> 多 <currency>", Money)
rule("<sign> <amount> 元|圆|块", lambda unit, amount: Money(amount, unit))
rule("<int> 角|毛|毫 钱?", lambda tenths: Money(tenths * 10, CENT) if tenths < 10 else None)
rule("<int> 角|毛 <int> 分|分钱?", lambda tenths, cents: Money(tenths * 10 + cents, CENT))
rule("<int> 块|元 <int>", _with_tenths, not_before=f"<currency> <sign> <grain> 号 点 {MEASURES}")
rule("<money> 零? <int> 分", add_cents)
rule("<money> 零|又 <money>", add_cents)
rule("<money> 半", lambda money: add_cents(money, 50))
rule("负 <money>", owed)
rule("大约|大概|约 <money>", same)
rule("<money> 整|左右", same)
RULES.doubt("一块|一角|一毛|三角|五角")

add_range_rules(RULES, "从?", "到|至|-|~")
rule("至少|最少|超过|多于|高于|大于|不少于|不低于|起码 <money>", at_least)
rule("<money> 以上", at_least)
rule("最多|至多|不到|少于|低于|小于|不超过|不多于 <money>", at_most)
rule("<money> 以下|以内|之内", at_most)
