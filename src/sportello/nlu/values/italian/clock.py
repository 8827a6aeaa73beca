"""Italian times of day. Hours are on the 24-hour clock unless a part of the day is named."""

from sportello.nlu.values import clocks
from sportello.nlu.values.clocks import Clock, Part, certain, certainly_past, past
from sportello.nlu.values.grains import DAY
from sportello.nlu.values.grammar import ANY_WORD, Rules, same
from sportello.nlu.values.periods import TODAY, cycle, part_of
from sportello.nlu.values.times import Time, join_clock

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
