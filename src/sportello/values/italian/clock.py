"""Italian times of day, and stretches of time. Hours are on the 24-hour clock unless a part of
the day is named.
"""

from functools import partial

from sportello.values import clocks, intervals
from sportello.values.clocks import Clock, Part, certain, certainly_past, past
from sportello.values.durations import Duration
from sportello.values.grains import DAY, Grain
from sportello.values.grammar import ANY_WORD, Builder, Rules, same
from sportello.values.intervals import (
    Portion,
    after,
    before,
    between,
    between_clocks,
    between_days,
    portion,
    starting,
    whole_units,
)
from sportello.values.italian.dates import IN_THE, OF, THE
from sportello.values.periods import TODAY, cycle, day_of_month, from_now, part_of
from sportello.values.times import Time, join_clock

_MORNING = Part(4, 12)
_EVENING = Part(18, 24)
_NIGHT = Part(24, 28)
_AT = "alle|all'|ore|alle_ore|le_ore|h|verso_le|verso_l'|per_le|per_l'|intorno_alle|circa_le"


def _in_part(clock: Clock, part: Part) -> Time | None:
    return join_clock(Time(part=part), clock)


def _at(time: Time, clock: Clock) -> Time | None:
    return join_clock(time, clock) if time.calendar else None


RULES = Rules()
rule = RULES.add

rule("<int>", lambda hour: clocks.bare_hour(hour, is_twelve_hour=False))
RULES.values({"mezzogiorno|mezzodi": clocks.NOON, "mezzanotte|mezza_notte": clocks.MIDNIGHT})
RULES.shape(r"(?<=lle )([01]?\d|2[0-3]),([0-5]\d)", lambda h, m: past(Clock(int(h)), int(m)))
rule(f"{_AT} <clock>", certain, not_before="% <grain> <month> <currency> persone")
rule("le <clock>", certain, not_before=ANY_WORD)
rule("le|l'|ore <clock>", same)
rule(
    "a|verso|per <clock>", lambda clock: clock if clock in (clocks.NOON, clocks.MIDNIGHT) else None
)
rule("<clock> in_punto|precise|esatte", certain)
rule("<clock> circa", same)

RULES.terms("minutes", {"un? quarto": 15, "mezza": 30, "tre|3 quarti": 45})
rule("<clock> e <minutes>", certainly_past)
rule("<clock> e mezzo", lambda clock: past(clock, 30))
rule("<clock> e <int>", past)
rule("<clock> e <int> minuti|min", certainly_past)
rule(
    "<clock> <int>", lambda clock, minutes: past(clock, minutes) if minutes >= 10 else None, cost=4
)
rule("<clock> meno <minutes>", lambda clock, minutes: certainly_past(clock, -minutes))
rule("<clock> meno <int>", lambda clock, minutes: past(clock, -minutes))
rule("<clock> meno <int> minuti|min", lambda clock, minutes: certainly_past(clock, -minutes))
rule("un quarto a|alle|all' <clock>", lambda clock: certainly_past(clock, -15))
rule("<int> minuti a|alle|all' <clock>", lambda minutes, clock: certainly_past(clock, -minutes))

RULES.terms(
    "part",
    {
        "mattina|mattino|mattinata": _MORNING,
        "mattina_presto|mattino_presto|prima_mattina|primo_mattino": Part(4, 9),
        "tarda mattina|mattinata": Part(10, 12),
        "pomeriggio": Part(12, 19),
        "primo pomeriggio": Part(12, 15),
        "tardo pomeriggio": Part(16, 19),
        "sera|serata": _EVENING,
        "prima serata": Part(18, 21),
        "tarda_sera|tarda_serata|sera_tardi": Part(21, 24),
        "notte|nottata": _NIGHT,
        "ora_di? pranzo": Part(12, 14),
        "ora_di? cena": Part(19, 22),
    },
)
RULES.values(
    {
        "stamattina|stamani|stamane": part_of(TODAY, _MORNING),
        "stasera": part_of(TODAY, _EVENING),
        "stanotte": part_of(TODAY, _NIGHT),
        "domattina": part_of(cycle(DAY, 1), _MORNING),
        "la? notte_scorsa|scorsa_notte": part_of(cycle(DAY, -1), _NIGHT),
        "dopo pranzo": Time(part=Part(13, 17)),
        "dopo cena": Time(part=Part(21, 24)),
        "dopo il? lavoro": Time(part=Part(17, 21)),
    }
)
rule("di|del|della|in|nel|nella|a|al|alla|all'|la|il|per? <part>", lambda part: Time(part=part))
RULES.doubt("pranzo|cena|il_pranzo|la_cena|della_cena|del_pranzo|notte|serata|a_notte|per_notte")
rule("questo|questa <part>", lambda part: part_of(TODAY, part))
rule("<clock> di|del|della|al|nel|in <part>", _in_part)
# "Un tavolo per quattro domani sera" is not at 4.
rule("<clock> di? <daypart>", lambda clock, time: _at(time, clock), cost=3, not_after="per in")
rule("<daypart> <clock>", _at, cost=4, not_before=ANY_WORD)


_FROM = "da|dal|dall'|dalla|dallo|a_partire_da|a_partire_dal"
_TO = "a|ad|al|all'|alla|allo|-|~|fino_a|fino_ad|fino_al|fino_all'|fino_alla|sino_a|sino_al"
_FROM_HOUR = "dalle|dall'|a_partire_dalle"
_TO_HOUR = "alle|all'|a|-|fino_alle|fino_all'|fino_a|sino_alle"
_UNTIL = "entro|fino_a|fino_ad|fino_al|fino_all'|fino_alla|sino_a|sino_al|non_oltre"
_PLURAL_THE = f"{THE}|{IN_THE}?"
_COMING = "prossimi|prossime|successivi|successive"
_PAST = "ultimi|ultime|scorsi|scorse|passati|passate|precedenti"


def _hour(clock: Clock) -> Time:
    return Time(clock=certain(clock))


def _named_clocks(first: Clock, last: Clock) -> Time | None:
    return None if first.is_latent and last.is_latent else between_clocks(first, last)


def _counting(sign: int) -> Builder:
    def build(count: int, grain: Grain) -> Time | None:
        return whole_units(Duration(count, grain), sign)

    return build


for opening, joining in ((f"{_FROM}?", _TO), ("tra|fra|tra_il|fra_il|tra_l'", "e|ed|e_il|e_l'")):
    rule(f"{opening} <bound> {joining} <bound>", between, cost=2)
    rule(f"{opening} <bound> {joining} <time>", between, cost=5)
    rule(f"{opening} <day> {joining} <day> di? <month>", between_days)
    rule(f"{opening} <day> {joining} <date>", intervals.from_day, cost=4)
    rule(f"{opening} <day> {joining} <day> {OF}? <date>", intervals.days_in, cost=4)
rule(f"{_FROM} <date> {_TO} <int>", intervals.until_day, cost=4)
rule("dal|dall' <int> al|all' <int>", lambda a, b: between(day_of_month(a), day_of_month(b)))
rule(f"{_FROM_HOUR} <clock> {_TO_HOUR} <clock>", between_clocks)
rule(f"{_FROM_HOUR} <clock> {_TO} <bound>", lambda clock, time: between(_hour(clock), time), cost=8)
rule(
    f"{_FROM} <bound> {_TO_HOUR} <clock>",
    lambda time, clock: between(time, _hour(clock)) if time.clock else None,
    cost=8,
)
rule("tra|fra le|l' <clock> e <clock>", between_clocks)
rule("tra|fra <clock> e <clock>", _named_clocks, cost=3)
rule(f"da <clock> {_TO_HOUR} <clock>", _named_clocks, cost=3)
rule("<clock> -|~ <clock>", _named_clocks, cost=3)

rule(f"{_FROM}? <time> per <duration>", starting)
rule(f"{_FROM_HOUR} <clock> per <duration>", lambda clock, length: starting(_hour(clock), length))
rule(f"per <duration> {_FROM} <time>", lambda duration, time: starting(time, duration))
for words, sign in ((_COMING, 1), (_PAST, -1)):
    rule(f"{_PLURAL_THE} {words} <duration>", partial(whole_units, sign=sign))
    rule(f"{_PLURAL_THE} <int> {words} <grain>", _counting(sign))
    rule(f"{_PLURAL_THE} <int> <grain> {words}", _counting(sign))
rule(f"{_PLURAL_THE} {_COMING} <grain>", lambda grain: whole_units(Duration(3, grain), 1))
rule(f"{_PLURAL_THE} {_PAST} <grain>", lambda grain: whole_units(Duration(3, grain), -1))
rule(f"{_PLURAL_THE} primi|prime <duration> {OF} <period>", partial(intervals.edge_of, 1))
rule(f"{_PLURAL_THE} ultimi|ultime <duration> {OF} <period>", partial(intervals.edge_of, -1))
rule("entro i_prossimi|le_prossime? <duration>", intervals.within)

rule("dopo|dopo_il <limit>", after, cost=4)
rule("dopo <duration>", lambda duration: after(from_now(duration)), cost=4)
rule(f"{_FROM} <limit> in_poi|in_avanti?", after, cost=4)
rule(f"dopo_le|dopo_l'|{_FROM_HOUR} <clock> in_poi?", lambda clock: after(_hour(clock)), cost=3)
rule(f"{_UNTIL}|entro_il <limit>", before, cost=4)
rule(f"prima {OF} <limit>", before, cost=4)
rule(
    "entro_le|entro_l'|fino_alle|sino_alle|prima_delle|prima_dell' <clock>",
    lambda clock: before(_hour(clock)),
    cost=3,
)

RULES.terms("portion", {"inizio|inizi|primi": Portion.EARLY, "meta": Portion.MIDDLE})
RULES.terms("portion", {"fine": Portion.LATE})
rule(f"a|ad|all'|alla|ai|agli|{THE}? <portion> {OF}? <period>", portion, cost=3)
rule(f"entro|per la? fine {OF}? <period>", intervals.by_end_of)
rule(f"entro|per la? fine {OF}? giornata", lambda: intervals.by_end_of(TODAY))
rule(f"la|nella? <nth> meta {OF} <period>", intervals.half_of)
rule(f"il? resto {OF} <period>", intervals.rest_of)
rule(
    f"prima_della|fino_alla|fino_a fine {OF}? <period>", lambda time: before(intervals.end_of(time))
)
rule("gli|negli? anni '? <int>", intervals.decade, not_after="ho ha di")
rule("il|nel? <nth> secolo", intervals.century)
rule(f"tutto|tutta {THE} <grain>", intervals.all_of)
