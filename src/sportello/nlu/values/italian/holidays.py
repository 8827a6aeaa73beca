"""The commonest Italian holidays."""

from sportello.nlu.values.grammar import Rules
from sportello.nlu.values.holidays import fixed_holiday, from_easter, weekday_holiday

RULES = Rules()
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
