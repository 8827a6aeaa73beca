"""Italian stretches of time."""

from functools import partial

from sportello.nlu.values import intervals
from sportello.nlu.values.clocks import Clock, certain
from sportello.nlu.values.durations import Duration
from sportello.nlu.values.grains import Grain
from sportello.nlu.values.grammar import Builder, Rules
from sportello.nlu.values.intervals import (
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
from sportello.nlu.values.italian.dates import IN_THE, OF, THE
from sportello.nlu.values.periods import TODAY, day_of_month, from_now
from sportello.nlu.values.times import Time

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


RULES = Rules()
rule = RULES.add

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
