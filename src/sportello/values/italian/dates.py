"""Italian days, weeks, months and years, and the commonest holidays."""

from sportello.values import periods, relative
from sportello.values.durations import Duration
from sportello.values.grains import DAY, QUARTER, WEEK
from sportello.values.grammar import ANY_WORD, Rules, Term, same
from sportello.values.holidays import fixed_holiday, from_easter, weekday_holiday
from sportello.values.intervals import season, season_from_now
from sportello.values.periods import (
    cycle,
    day_in,
    day_of_month,
    in_short_year,
    in_year,
    month_day,
    weekday,
    weekday_in_week,
)
from sportello.values.relative import counted, moved, nth_from, nth_in
from sportello.values.times import Time, join

THE = "il|lo|la|l'|i|gli|le"
OF = "di|d'|del|dello|della|dell'"
IN_THE = "nel|nello|nella|nell'|nei|negli|nelle"
_WEEKDAYS = (
    "lunedi|lunedi'|lun|lun. martedi|martedi'|mar|mar. mercoledi|mercoledi'|mer|mer. "
    "giovedi|giovedi'|gio|gio. venerdi|venerdi'|ven|ven. sabato|sab|sab. domenica|dom|dom."
)
_MONTHS = (
    "gennaio|gen|genn|gen. febbraio|feb|febb|feb. marzo|mar|mar. aprile|apr|apr. "
    "maggio|mag|magg|mag. giugno|giu|giu. luglio|lug|lug. agosto|ago|ago. "
    "settembre|set|sett|set.|sett. ottobre|ott|ott. novembre|nov|nov. dicembre|dic|dic."
)
_THIS = "questo|questa|quest'|in_questo|in_questa|corrente|attuale|stesso|stessa"
_NEXT = "prossimo|prossima|venturo|ventura|seguente|successivo|successiva"
_LAST = "scorso|scorsa|passato|passata|precedente"
_ARTICLE = f"{THE}|{IN_THE}?"
_WEEKEND = "weekend|week-end|week_end|fine_settimana|finesettimana|fine-settimana"


def _weeks_ahead(number: int, duration: Duration) -> Time | None:
    """As in "Mercoledì fra due settimane"."""
    return weekday_in_week(number, duration.units) if duration.grain is WEEK else None


RULES = Rules()
rule = RULES.add

RULES.series("weekday", _WEEKDAYS.split())
RULES.series("month", _MONTHS.split())
RULES.series("season", ["primavera", "estate", "autunno", "inverno"])
RULES.doubt("mar|mar.|gio|gen|gen.|mag|giu|giu.|ago|ago.|set|set.|sett|sett.|dom|dom.")
RULES.doubt("il_set|di_set|l'ago|il_mar|in_giu")
RULES.idioms("che|quale|l'|quell'|d' ora", "buona|buon <part>", "buon natale", "buona pasqua")
RULES.values(
    {
        "proprio? ora|adesso": periods.NOW,
        "subito|immediatamente|al_momento|in_questo_momento|attualmente": periods.NOW,
        "oggi|in_giornata|quest'oggi": periods.TODAY,
        "domani|l'indomani": cycle(DAY, 1),
        "dopodomani|dopo_domani|domani_l'altro": cycle(DAY, 2),
        "ieri": cycle(DAY, -1),
        "l'? altroieri|altro_ieri|altrieri|avantieri|ieri_l'altro": cycle(DAY, -2),
        f"il|nel? {_WEEKEND}": periods.WEEKEND,
    }
)

# Dates.
rule("il|l'|il_giorno? <day> di|-|/? <month>", lambda day, month: month_day(month, day))
rule("<month> ,|-|/? <day>", month_day, cost=2, not_before="<grain> <currency> %")
rule(
    "il|l'|il_giorno|giorno <int>",
    day_of_month,
    not_before="% ° <grain> <currency> <sign> percento",
)
rule("<weekday> ,? <int>", lambda name, day: day_in(day, weekday(name)), cost=4)
rule(f"il|l'? <day> {OF} <date>", day_in, cost=3)
rule("<year> ,? <date>", lambda year, time: in_year(time, year), cost=3)
rule("le? idi di <month>", lambda month: month_day(month, 15 if month in (3, 5, 7, 10) else 13))
rule("<time> ,|del|-|/? <year>", in_year)
rule("<date> '|del|del_' <int>", in_short_year)
rule("il|l'? <day> <month> <int>", lambda d, m, y: in_short_year(month_day(m, d), y), cost=6)
rule("nel|anno|l'anno|nell'anno <year>", periods.year)
rule("il|nel? <nth> <grain>", lambda n, grain: periods.quarter(n) if grain is QUARTER else None)
rule("settimana <int>", periods.week_of_year)
rule("il|l'|la|di|per|per_il|il_giorno <date>", same, cost=2)
rule("a|ad|in|nel_mese_di|il_mese_di <month>", periods.month)
rule("in|d' <season>", season)
rule(f"<time> {OF}|,|- <time>", join, cost=3)

# Counted from now.
RULES.terms("offset", {_THIS: 0, _NEXT: 1, _LAST: -1})
RULES.terms("trailing", {"corrente|attuale|in_corso": 0, f"{_NEXT}|che_viene": 1, _LAST: -1})
rule(f"{_ARTICLE} <offset> <grain>", lambda offset, grain: cycle(grain, offset))
rule(f"{_ARTICLE} <grain> <trailing>", cycle)
rule(f"{_ARTICLE} <offset> stagione", season_from_now)
rule(f"{_ARTICLE} ultimo|ultima <grain>", lambda grain: cycle(grain, -1))
rule(f"{_ARTICLE} {_NEXT} <weekday>", lambda number: weekday_in_week(number, 1))
rule(f"{_ARTICLE} <weekday> {_NEXT}", lambda number: weekday_in_week(number, 1))
rule(f"{_ARTICLE} <offset> <date>", lambda offset, time: counted(time, offset), cost=2)
rule(f"{_ARTICLE} <date> <trailing>", counted, cost=2)
rule("il giorno dopo", lambda: cycle(DAY, 1), not_before=ANY_WORD)
rule("il giorno prima", lambda: cycle(DAY, -1), not_before=ANY_WORD)
rule("tra|fra|in <duration>", periods.from_now)
rule("<duration> da_ora|da_adesso|dopo|più_tardi", periods.from_now)
rule("<weekday> tra|fra <duration>", _weeks_ahead)
rule("<duration> fa", periods.ago)

# Counted from, or inside, another time.
rule("tra|fra? <duration> dopo|da|dal <time>", lambda duration, time: moved(time, duration), cost=3)
rule(f"<duration> prima {OF} <time>", lambda duration, time: moved(time, duration, -1), cost=3)
rule(f"{THE}? <grain> dopo <bound>", lambda grain, time: moved(time, Duration(1, grain)))
rule(f"{THE}? <grain> prima {OF} <bound>", lambda grain, time: moved(time, Duration(1, grain), -1))
RULES.terms("unit", {_WEEKEND: periods.WEEKEND})
RULES.terms("position", {"ultimo|ultima": -1, "penultimo|penultima": -2})
rule("<grain>", lambda grain: Term("period", cycle(grain)) if grain > DAY else None)
rule(f"{_ARTICLE} <position> <unit> {OF}|in|a <period>", nth_in)
rule(f"{_ARTICLE} <nth> <unit> dopo <bound>", nth_from)
rule(f"{THE}? <weekday> dopo <bound>", lambda number, time: nth_from(1, weekday(number), time))
rule(f"la? settimana {OF} <date>", relative.week_of)
rule(f"il? {_WEEKEND} {OF} <date>", relative.weekend_of)


RULES.values(
    {
        "il_giorno_di? natale": fixed_holiday(12, 25),
        "la|alla? vigilia di natale": fixed_holiday(12, 24),
        "la|alla vigilia": fixed_holiday(12, 24),
        "santo stefano": fixed_holiday(12, 26),
        "san_silvestro|ultimo_dell'anno|vigilia_di_capodanno": fixed_holiday(12, 31),
        "capodanno|primo_dell'anno": fixed_holiday(1, 1),
        "epifania|befana": fixed_holiday(1, 6),
        "san_valentino|festa_degli_innamorati": fixed_holiday(2, 14),
        "festa della donna": fixed_holiday(3, 8),
        "festa_del_papa|san_giuseppe": fixed_holiday(3, 19),
        "festa|anniversario della liberazione": fixed_holiday(4, 25),
        "festa del_lavoro|dei_lavoratori": fixed_holiday(5, 1),
        "festa della mamma": weekday_holiday(7, 5, 8),
        "festa della repubblica": fixed_holiday(6, 2),
        "ferragosto": fixed_holiday(8, 15),
        "halloween": fixed_holiday(10, 31),
        "ognissanti|tutti_i_santi": fixed_holiday(11, 1),
        "immacolata concezione?": fixed_holiday(12, 8),
        "pasqua": from_easter(0),
        "pasquetta|lunedi_dell'angelo": from_easter(1),
    }
)
