"""The commonest holidays of the English-speaking world, under Duckling's names."""

from datetime import date, timedelta

from sportello.nlu.values.grammar import Rules
from sportello.nlu.values.periods import fixed_holiday, from_easter, holiday
from sportello.nlu.values.times import Time

_MONDAY, _THURSDAY, _FRIDAY, _SUNDAY = 0, 3, 4, 6


def _first(weekday: int, month: int, earliest: int, name: str) -> Time:
    def find(year: int) -> date:
        day = date(year, month, earliest)
        return day + timedelta((weekday - day.weekday()) % 7)

    return holiday(find, name)


RULES = Rules()
RULES.values(
    {
        "new_year|new_years|new_year's day?": fixed_holiday(1, 1, "New Year's Day"),
        "mlk|martin_luther_king day": _first(_MONDAY, 1, 15, "Martin Luther King's Day"),
        "valentine's|valentines|valentine day": fixed_holiday(2, 14, "Valentine's Day"),
        "st|st.|saint patrick's|patricks|patrick day": fixed_holiday(3, 17, "St Patrick's Day"),
        "good friday": from_easter(-2, "Good Friday"),
        "easter sunday|day?": from_easter(0, "Easter Sunday"),
        "easter monday": from_easter(1, "Easter Monday"),
        "earth day": fixed_holiday(4, 22, "Earth Day"),
        "may_day|international_workers_day": fixed_holiday(5, 1, "May Day"),
        "mother's|mothers day": _first(_SUNDAY, 5, 8, "Mother's Day"),
        "memorial day": _first(_MONDAY, 5, 25, "Memorial Day"),
        "father's|fathers day": _first(_SUNDAY, 6, 15, "Father's Day"),
        "independence day": fixed_holiday(7, 4, "Independence Day"),
        "labor day": _first(_MONDAY, 9, 1, "Labor Day"),
        "halloween": fixed_holiday(10, 31, "Halloween"),
        "veterans day": fixed_holiday(11, 11, "Veterans Day"),
        "thanksgiving day?": _first(_THURSDAY, 11, 22, "Thanksgiving Day"),
        "black friday": _first(_FRIDAY, 11, 23, "Black Friday"),
        "cyber monday": _first(_MONDAY, 11, 26, "Cyber Monday"),
        "christmas|xmas eve": fixed_holiday(12, 24, "Christmas Eve"),
        "christmas|xmas day?": fixed_holiday(12, 25, "Christmas"),
        "boxing day": fixed_holiday(12, 26, "Boxing Day"),
        "new year's|years|year eve": fixed_holiday(12, 31, "New Year's Eve"),
    }
)
RULES.idioms("happy|merry christmas|xmas|easter|halloween|new_year|thanksgiving")
