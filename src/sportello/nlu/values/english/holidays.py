"""The commonest holidays of the English-speaking world, under Duckling's names."""

from sportello.nlu.values.grammar import Rules
from sportello.nlu.values.holidays import fixed_holiday, from_easter, weekday_holiday

_MONDAY, _THURSDAY, _FRIDAY, _SUNDAY = 1, 4, 5, 7


RULES = Rules()
RULES.values(
    {
        "new_year|new_years|new_year's day?": fixed_holiday(1, 1, "New Year's Day"),
        "mlk|martin_luther_king day": weekday_holiday(_MONDAY, 1, 15, "Martin Luther King's Day"),
        "valentine's|valentines|valentine day": fixed_holiday(2, 14, "Valentine's Day"),
        "st|st.|saint patrick's|patricks|patrick day": fixed_holiday(3, 17, "St Patrick's Day"),
        "good friday": from_easter(-2, "Good Friday"),
        "easter sunday|day?": from_easter(0, "Easter Sunday"),
        "easter monday": from_easter(1, "Easter Monday"),
        "earth day": fixed_holiday(4, 22, "Earth Day"),
        "may_day|international_workers_day": fixed_holiday(5, 1, "May Day"),
        "mother's|mothers day": weekday_holiday(_SUNDAY, 5, 8, "Mother's Day"),
        "memorial day": weekday_holiday(_MONDAY, 5, 25, "Memorial Day"),
        "father's|fathers day": weekday_holiday(_SUNDAY, 6, 15, "Father's Day"),
        "independence day": fixed_holiday(7, 4, "Independence Day"),
        "labor day": weekday_holiday(_MONDAY, 9, 1, "Labor Day"),
        "halloween": fixed_holiday(10, 31, "Halloween"),
        "veterans day": fixed_holiday(11, 11, "Veterans Day"),
        "thanksgiving day?": weekday_holiday(_THURSDAY, 11, 22, "Thanksgiving Day"),
        "black friday": weekday_holiday(_FRIDAY, 11, 23, "Black Friday"),
        "cyber monday": weekday_holiday(_MONDAY, 11, 26, "Cyber Monday"),
        "christmas|xmas eve": fixed_holiday(12, 24, "Christmas Eve"),
        "christmas|xmas day?": fixed_holiday(12, 25, "Christmas"),
        "boxing day": fixed_holiday(12, 26, "Boxing Day"),
        "new year's|years|year eve": fixed_holiday(12, 31, "New Year's Eve"),
    }
)
RULES.idioms("happy|merry christmas|xmas|easter|halloween|new_year|thanksgiving")
