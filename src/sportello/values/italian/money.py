"""Italian amounts of money."""

from sportello.values.grammar import ANY_WORD, same
from sportello.values.money import (
    CENT,
    Money,
    add_cents,
    add_range_rules,
    at_least,
    at_most,
    money_rules,
    owed,
    priced,
    with_cents,
)

RULES = money_rules()
rule = RULES.add

RULES.terms("sign", {"¥": "JPY"})
RULES.terms(
    "currency",
    {
        "euro|euri": "EUR",
        "dollaro|dollari": "$",
        "dollaro|dollari americano|americani|statunitense|statunitensi|usa": "USD",
        "dollaro|dollari canadese|canadesi": "CAD",
        "dollaro|dollari australiano|australiani": "AUD",
        "sterlina|sterline": "£",
        "franchi|franco_svizzero|franchi_svizzeri": "CHF",
        "yen": "JPY",
        "yuan|renminbi": "CNY",
        "rupia|rupie": "INR",
        "rublo|rubli": "RUB",
        "lira|lire": "ITL",
        "pesos": "peso",
        "corone": "krona",
        "dirham": "AED",
        "zloty": "PLN",
        "bitcoin": "BTC",
        "centesimo|centesimi|cent|cents|penny|pence": CENT,
    },
)
rule("<number> di|d' <currency>", priced)
rule("euro <number>", lambda number: priced(number, "EUR"))
rule("mezzo <currency>", lambda unit: Money(0.5, unit))
rule("<share> di|d' <currency>", Money)
rule("meno <money>", owed)
rule("<money> e <money>", add_cents)
rule("<int> <currency> e <int>", with_cents, not_before=f"{ANY_WORD} <currency>")
rule("<money> e mezzo", lambda money: add_cents(money, 50))
rule("circa|quasi|esattamente|sui|intorno_ai <money>", same)

add_range_rules(RULES, "tra|fra|tra_i|fra_i", "e|e_i")
add_range_rules(RULES, "da|dai?", "a|ai|-")
rule("almeno|più_di|piu_di|oltre|oltre_i|sopra_i|minimo|non_meno_di <money>", at_least)
rule("meno_di|sotto_i|al_massimo|massimo|fino_a|non_più_di|non_oltre <money>", at_most)
