"""English amounts of money."""

from sportello.values.grammar import ANY_WORD, same
from sportello.values.money import (
    CENT,
    UNKNOWN,
    Money,
    add_cents,
    add_range_rules,
    at_least,
    at_most,
    money_rules,
    owed,
    up_to_amount,
    with_cents,
)
from sportello.values.numerals import tidy

RULES = money_rules()
rule = RULES.add

RULES.terms("sign", {"¥": "JPY", "rs .?": "INR"})
RULES.terms(
    "currency",
    {
        "dollar|dollars": "$",
        "us|u.s.|american dollar|dollars": "USD",
        "canadian dollar|dollars": "CAD",
        "australian dollar|dollars": "AUD",
        "new_zealand dollar|dollars": "NZD",
        "hong_kong dollar|dollars": "HKD",
        "singapore dollar|dollars": "SGD",
        "euro|euros": "EUR",
        "pound|pounds|quid": "£",
        "british_pound|british_pounds|pounds_sterling|pound_sterling|sterling": "GBP",
        "swiss? franc|francs": "CHF",
        "japanese? yen": "JPY",
        "chinese? yuan|renminbi": "CNY",
        "indian? rupee|rupees": "INR",
        "korean won": "KRW",
        "ruble|rubles|rouble|roubles": "RUB",
        "shekel|shekels": "ILS",
        "dirham|dirhams": "AED",
        "ringgit|ringgits": "MYR",
        "zloty|zlotys": "PLN",
        "baht": "THB",
        "reais": "BRL",
        "bitcoin|bitcoins": "BTC",
        "dinar|dinars": "dinar",
        "riyal|riyals": "riyal",
        "peso|pesos": "peso",
        "lira|liras|lire": "lira",
        "krona|kronor|krone|kroner|koruna": "krona",
        "shilling|shillings": "shilling",
        "forint|forints": "HUF",
        "rand": "ZAR",
        "naira": "NGN",
        "rupiah": "IDR",
        "hryvnia|hryvnias": "UAH",
        "cent|cents|penny|pennies|pence": CENT,
        "buck|bucks": UNKNOWN,
    },
)
rule("a|an <currency>", lambda unit: Money(1, unit), not_before="<number>")
rule("<amount> - <currency>", Money)
RULES.shape(r"(\d\d?)c", lambda cents: Money(int(cents), CENT))
rule("<amount> grand", lambda thousands: Money(thousands * 1000, "$"))
RULES.values({"a grand": Money(1000, "$")})
RULES.doubt("a_grand")
rule("<share> a|of_a grand", lambda share: Money(tidy(share * 1000), "$"))
rule("<share> a|an|of_a|of_an <currency>", Money)
rule("<money> and a half", lambda money: add_cents(money, 50), not_before="<grain> <scale>")
rule("minus|negative <money>", owed)
rule("<money> and|, <money>", add_cents)
rule("<int> <currency> <int>", with_cents, not_before=f"{ANY_WORD} <currency>")
rule("about|around|approximately|approx|roughly|exactly|precisely|almost|nearly <money>", same)

add_range_rules(RULES, "between", "and|to|-")
add_range_rules(RULES, "from|about|around?", "to|-|~")
rule("<money> - <amount>", up_to_amount)
rule("over|above|at_least|more_than|greater_than|no_less_than|not_less_than <money>", at_least)
rule("under|below|at_most|less_than|lower_than|no_more_than|not_more_than <money>", at_most)
rule("<money> or more", at_least)
rule("<money> or less", at_most)
