"""Now is Wednesday 10 February 2027, 09:15."""

import pytest

from tests.support.values import read, table

TIMES = """
now => 2027-02-10 09:15 second
Wednesday => 2027-02-17 day
next Friday => 2027-02-19 day
last Friday => 2027-02-05 day
the day before yesterday => 2027-02-08 day
May => 2027-05-01 month
may twenty-first two thousand ten => 2010-05-21 day
Fri, Jul 16, 2027 07:00 PM => 2027-07-16 19:00 minute
Friday the 13th => 2027-08-13 day
29 February => 2028-02-29 day
the 3rd of next month => 2027-03-03 day
the third Tuesday of May => 2027-05-18 day
the last day of February 2028 => 2028-02-29 day
two days after Christmas => 2027-12-27 day
Easter Monday => 2027-03-29 day
Thanksgiving 2028 => 2028-11-23 day
Q3 2028 => 2028-07-01 quarter
week 10 => 2027-03-08 week
at 9 => 2027-02-10 09:00 hour
at 8 => 2027-02-10 20:00 hour
a quarter to one => 2027-02-10 12:45 minute
at six forty-three => 2027-02-10 18:43 minute
330 p.m. => 2027-02-10 15:30 minute
8 tonight => 2027-02-10 20:00 hour
evening 6 => 2027-02-10 18:00 hour
3 o"clock in the afternoon => 2027-02-10 15:00 hour
tonight at 1 => 2027-02-11 01:00 hour
4pm EST => 2027-02-10 22:00 minute
2027-04-01T10:00 => 2027-04-01 10:00 minute
in 2.5 hours => 2027-02-10 11:45 second
a fortnight ago => 2027-01-27 09:00 hour
tomorrow afternoon => 2027-02-11 12:00..2027-02-11 19:00 hour
last weekend => 2027-02-05 18:00..2027-02-08 hour
this summer => 2027-06-21..2027-09-24 day
last season => 2026-09-23..2026-12-22 day
last three weeks => 2027-01-18..2027-02-08 week
within two weeks => 2027-02-10 09:15..2027-02-24 second
July 13-15 => 2027-07-13..2027-07-16 day
from Dec 28 to Jan 3 2027 => 2026-12-28..2027-01-04 day
9-11am Thursday => 2027-02-11 09:00..2027-02-11 12:00 hour
10 pm - 2 am => 2027-02-10 22:00..2027-02-11 03:00 hour
from tomorrow to Friday at 5pm => 2027-02-11..2027-02-12 18:00 hour
mid-May => 2027-05-11..2027-05-21 day
by EOD => 2027-02-10 09:15..2027-02-11 second
the 1990s => 1990-01-01..2000-01-01 year
since January => 2027-01-01.. month
tomorrow after 5pm => 2027-02-11 17:00.. hour
before the end of March => ..2027-04-01 day
"""

OTHER_VALUES = """
two hundred and five thousand and twelve => number 205012
one point two five => number 1.25
-1,200,000.5 => number -1200000.5
1.2M => number 1200000
twenty-fifth => ordinal 25
an hour and a half => duration 90 minute
2 years and 3 months => duration 27 month
$1.5k => money 1500 $
twenty dollars and 5 cents => money 20.05 $
$50 12 times => money 50 $; number 12
10€ 12 times => money 10 EUR; number 12
2 $10 bills => number 2; money 10 $
20 dollars 43 => money 20.43 $
£10-£20 => money 10..20 £
under 7 euros => money ..7 EUR
a table for 4 tonight => number 4; 2027-02-10 18:00..2027-02-11 hour
from 100 to 200 => number 100; number 200
the card ending in 2019 => number 2019
seat 9a => number 9
"""

PLAIN_SENTENCES = """
on second thought, no
May I ask something?
I sat in the sun
good morning
no one came
prices may fall
this may help
where is the nearest ATM?
"""


@pytest.mark.parametrize(("text", "expected"), table(TIMES) + table(OTHER_VALUES))
def test_phrase(text, expected):
    assert read(text, "en") == expected


@pytest.mark.parametrize("text", PLAIN_SENTENCES.strip().splitlines())
def test_words_that_only_look_like_values_are_left_alone(text):
    assert read(text, "en") == ""
