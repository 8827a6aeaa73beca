"""Now is Wednesday 10 February 2027, 09:15."""

import pytest

from tests.support.values import read, table

TIMES = """
l'altro ieri => 2027-02-08 day
lunedi' => 2027-02-15 day
VENERDÌ PROSSIMO => 2027-02-19 day
mercoledì della prossima settimana => 2027-02-17 day
giovedì fra due settimane => 2027-02-25 day
il 1º marzo => 2027-03-01 day
3/4/2027 => 2027-04-03 day
il terzo martedì di maggio => 2027-05-18 day
il quarto trimestre 2028 => 2028-10-01 quarter
pasquetta => 2027-03-29 day
alle otto e mezza => 2027-02-11 08:30 minute
alle 15,30 => 2027-02-10 15:30 minute
mezzogiorno meno un quarto => 2027-02-10 11:45 minute
stasera alle 8 => 2027-02-10 20:00 hour
venerdì alle 3 del pomeriggio => 2027-02-12 15:00 hour
fra mezz'ora => 2027-02-10 09:45 second
vent'anni fa => 2007-02-01 month
domattina => 2027-02-11 04:00..2027-02-11 12:00 hour
quest'estate => 2027-06-21..2027-09-24 day
gli ultimi tre mesi => 2026-11-01..2027-02-01 month
dal 13 al 15 luglio => 2027-07-13..2027-07-16 day
domani dalle 3 alle 5 del pomeriggio => 2027-02-11 15:00..2027-02-11 18:00 hour
a fine mese => 2027-02-21..2027-03-01 day
entro due settimane => 2027-02-10 09:15..2027-02-24 second
entro le 14 => ..2027-02-10 14:00 hour
dal 20 novembre in poi => 2027-11-20.. day
"""

OTHER_VALUES = """
duemilatrecentoventuno => number 2321
centottanta => number 180
ventitré => number 23
1.200.000,50 => number 1200000.5
sei => number 6
siamo in sei => number 6
ventitreesimo => ordinal 23
tre quarti d'ora => duration 45 minute
due milioni e mezzo di euro => money 2500000 EUR
10 euro e 50 centesimi => money 10.5 EUR
tra 10 e 20 euro => money 10..20 EUR
grazie mille euro bastano => money 1000 EUR
un tavolo per quattro domani sera => number 4; 2027-02-11 18:00..2027-02-12 hour
il 20% di sconto => number 20
"""

PLAIN_SENTENCES = """
sei un bot?
grazie mille
mille grazie!
secondo me prima era meglio
a che ora apre?
buona sera
vorrei una mano con il set di cavi
"""


@pytest.mark.parametrize(("text", "expected"), table(TIMES) + table(OTHER_VALUES))
def test_phrase(text, expected):
    assert read(text, "it") == expected


@pytest.mark.parametrize("text", PLAIN_SENTENCES.strip().splitlines())
def test_words_that_only_look_like_values_are_left_alone(text):
    assert read(text, "it") == ""
