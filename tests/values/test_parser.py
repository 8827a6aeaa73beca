from datetime import UTC, date, datetime
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from babel.dates import format_date
from babel.numbers import format_decimal
from hypothesis import given, settings
from hypothesis import strategies as st

from sportello.core.jsontext import dumps, loads
from sportello.values import DIMENSIONS
from sportello.values.figures import read_figures
from sportello.values.parser import find_values, load_grammar
from tests.support.values import WEDNESDAY, read, table

LOCALES = ["en_US", "en_GB", "it_IT", "zh_CN"]
seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)


def values(text, now):
    return [each["value"] for each in find_values(text, locale="en", now=now)]


def test_an_entity_has_rasas_shape():
    monday = {"grain": "day", "type": "value", "value": "2027-02-15T00:00:00.000+01:00"}
    later = [monday | {"value": f"2027-{day}T00:00:00.000+01:00"} for day in ("02-22", "03-01")]
    assert find_values("İ 🙂 Monday!", locale="en", now=WEDNESDAY) == [
        {
            "start": 4,
            "end": 10,
            "text": "Monday",
            "value": monday["value"],
            "confidence": 1.0,
            "additional_info": monday | {"values": [monday, *later]},
            "entity": "time",
            "extractor": "DucklingEntityExtractor",
        }
    ]


def test_an_open_interval_has_none_for_its_missing_side():
    assert values("before April", WEDNESDAY) == [
        {"to": "2027-04-01T00:00:00.000+02:00", "from": None}
    ]


@pytest.mark.parametrize(
    ("locale", "expected"),
    [("en", "04-05"), ("en_US", "04-05"), ("en-gb", "05-04"), ("it", "05-04")],
)
def test_the_locale_orders_day_and_month(locale, expected):
    assert read("04/05/2027", locale) == f"2027-{expected} day"


def test_only_a_dimension_that_was_asked_for_hides_a_number():
    assert read("$20 at 5pm", "en", dimensions=["number"]) == "number 20; number 5"
    assert read("$20 at 5pm", "en", dimensions=["number", "time"]) == (
        "number 20; 2027-02-10 17:00 hour"
    )


@pytest.mark.parametrize(
    ("now", "text", "expected"),
    [
        ("2027-03-28T01:30", "in two hours", "2027-03-28T04:30:00.000+02:00"),
        ("2027-03-27T12:00", "in a day", "2027-03-28T12:00:00.000+02:00"),
        ("2027-03-27T12:00", "tomorrow at 2:30am", "2027-03-28T03:30:00.000+02:00"),
        ("2027-10-31T02:30", "in one hour", "2027-10-31T02:30:00.000+01:00"),
        ("2027-01-31T12:00", "in a month", "2027-02-28T00:00:00.000+01:00"),
    ],
)
def test_clock_changes_and_short_months(now, text, expected):
    now = datetime.fromisoformat(now).replace(tzinfo=ZoneInfo("Europe/Rome"))
    assert values(text, now) == [expected]


@pytest.mark.parametrize(
    "text", ["31 February", "February 30", "Feb 29 2027", "2027-02-31", "in 99999 years"]
)
def test_a_day_that_does_not_exist_gives_no_time(text):
    assert read(text, "en", dimensions=["time"]) == ""


def test_a_weekday_that_contradicts_its_date_stays_apart_from_it():
    assert read("Sunday May 12", "en") == "2027-02-14 day; 2027-05-12 day"


CONTACTS = """
write to ada.l+bank@mail.example.org. => email ada.l+bank@mail.example.org
我的邮箱是li@example.cn谢谢 => email li@example.cn
ada at example dot org => email ada@example.org
see (https://example.org/a?b=1). => url https://example.org/a?b=1
example.com, please => url example.com
fine.Thanks =>
+39 333 123 4567 => phone-number (+39) 3331234567
(650) 701-8887 ext 12 => phone-number 6507018887 ext 12
2027-04-01 =>
"""


@pytest.mark.parametrize(("text", "expected"), table(CONTACTS))
def test_contacts_need_no_language(text, expected):
    assert read(text, "de", dimensions=["email", "url", "phone-number"]) == expected


@pytest.mark.parametrize("piece", ["9", "1,", "一", "a.", "a@", "5pm to "])
def test_a_very_long_message_is_read_to_its_end(piece):
    text = piece * (5000 // len(piece)) + " ; $7"
    for locale in ("en", "zh"):
        assert read(text, locale).endswith("money 7 $")


@seeded
@given(st.dates(date(1900, 1, 1), date(2199, 12, 31)), st.sampled_from(LOCALES), st.booleans())
def test_a_formatted_date_reads_back(day, locale, is_full):
    text = format_date(day, "full" if is_full else "medium", locale)
    assert read(text, locale, WEDNESDAY.astimezone(UTC), ["time"]) == f"{day} day"


@seeded
@given(st.decimals(-(10**9), 10**9, places=2), st.sampled_from(LOCALES))
def test_a_formatted_number_reads_back(number, locale):
    text = format_decimal(number, locale=locale)
    (entity,) = find_values(text, locale=locale, now=WEDNESDAY, dimensions=["number"])
    assert entity["value"] == float(number)


@seeded
@given(st.data(), st.sampled_from(LOCALES))
def test_any_mix_of_the_grammars_words_gives_sound_entities(data, locale):
    words = sorted(load_grammar(locale, frozenset(DIMENSIONS)).root.words)
    pieces = st.sampled_from(words) | st.integers(0, 2100).map(str) | st.text(max_size=2)
    text = " ".join(data.draw(st.lists(pieces, max_size=12)))
    entities = find_values(text, locale=locale, now=WEDNESDAY)
    assert loads(dumps(entities)) == entities
    spans = sorted({(each["start"], each["end"]) for each in entities})
    assert all(end <= start for (_, end), (start, _) in pairwise(spans))
    assert all(each["text"] == text[each["start"] : each["end"]] for each in entities)


SHARES_AND_SIGNS = """
en a quarter million dollars => money 250000 $
en a quarter of a million => number 250000
en three-quarters of a billion euros => money 750000000 EUR
en half-a-million => number 500000
en half of a million => number 500000
en 3/4 of a million => number 750000
en a million and a quarter => number 1250000
en two and three quarters => number 2.75
en half a dollar => money 0.5 $
en a dollar and a half => money 1.5 $
en half a grand => money 500 $
en my balance shows -$45 => money -45 $
en it says −£1,200.50 => money -1200.5 £
en $-45 => money -45 $
en -USD 45 => money -45 USD
en minus $45 => money -45 $
en -$2 million => money -2000000 $
en -2 million dollars => money -2000000 $
en -1.5m => number -1500000
en -.5 => number -0.5
en $10 -$45 => money 10..45 $
en the fee - $45 => money 45 $
en fee-$45 => money 45 $
it un quarto di milione di euro => money 250000 EUR
it tre quarti di miliardo => number 750000000
it un milione e un quarto => number 1250000
it il saldo è -€45,50 => money -45.5 EUR
it meno € 45 => money -45 EUR
it -2 milioni di euro => money -2000000 EUR
zh 半个亿 => number 50000000
zh 两个亿美元 => money 200000000 USD
zh 一个半亿 => number 150000000
zh 四分之一个亿 => number 25000000
zh 余额是-¥45 => money -45 CNY
zh 余额是-3万元 => money -30000 $
zh 负人民币45 => money -45 CNY
"""


@pytest.mark.parametrize(("given", "expected"), table(SHARES_AND_SIGNS))
def test_a_share_of_a_scale_and_a_minus_sign_are_kept(given, expected):
    assert read(given[3:], given[:2]) == expected


RANGES = """
en February 10 - February 29 => 2028-02-10..2028-03-01 day
en February 10-29 => 2028-02-10..2028-03-01 day
it dal 10 febbraio al 29 febbraio => 2028-02-10..2028-03-01 day
zh 3月15号4点和4月3号9点之间 => 2028-03-15 04:00..2028-04-03 10:00 hour
zh 2月10日到2月29日 => 2028-02-10..2028-03-01 day
en January 20 - February 29 => 2028-01-20..2028-03-01 day
en from the 10th to the 31st => 2028-03-10..2028-04-01 day
"""


@pytest.mark.parametrize(("given", "expected"), table(RANGES))
def test_a_range_never_spans_the_years_or_months_that_lack_one_of_its_ends(given, expected):
    assert read(given[3:], given[:2], WEDNESDAY.replace(2028, 2, 2), ["time"]) == expected


def test_the_longest_prose_is_read_whole():
    text = "We met at the bridge on 5 May, and talked of a plan for the shop that he has there. "
    assert read(text * 230, "en").split("; ") == ["2027-05-05 day"] * 230


def test_a_flood_of_values_is_read_in_part_and_none_of_them_wrongly():
    found = read("twenty five dollars; " * 950, "en").split("; ")
    assert 100 < len(found) < 950
    assert set(found) == {"money 25 $"}


@pytest.mark.parametrize(
    ("text", "with_point", "with_comma"),
    [
        ("1,000", "1000", "1.000"),
        ("0,125", "0.125", "0.125"),
        ("-1.234,5", "-1234.5", "-1234.5"),
        ("1.2.3", "None", "None"),
    ],
)
def test_the_locale_settles_only_figures_that_could_be_either(text, with_point, with_comma):
    assert [str(read_figures(text, comma)) for comma in (False, True)] == [with_point, with_comma]
