"""Italian durations."""

from sportello.values.durations import Duration, and_a_half, lasting, total
from sportello.values.grains import DAY, HOUR, MINUTE, MONTH, QUARTER, SECOND, WEEK, YEAR
from sportello.values.grammar import Rules, same

RULES = Rules()
rule = RULES.add

RULES.terms(
    "grain",
    {
        "secondo|secondi|sec": SECOND,
        "minuto|minuti|min": MINUTE,
        "ora|ore|oretta|orette": HOUR,
        "giorno|giorni|giornata|giornate|gg": DAY,
        "settimana|settimane": WEEK,
        "mese|mesi": MONTH,
        "trimestre|trimestri": QUARTER,
        "anno|anni": YEAR,
    },
)
RULES.terms("multiple", {"notte|notti": (1, DAY), "semestre|semestri": (6, MONTH)})
RULES.terms(
    "multiple", {"decennio|decenni": (10, YEAR), "quarto|quarti d'ora|di_ora": (15, MINUTE)}
)

rule("<amount> '|di|d'? <grain>", lasting)
rule("<amount> h", lambda hours: lasting(hours, HOUR))
rule("<amount> <multiple>", lambda amount, unit: lasting(amount * unit[0], unit[1]))
rule("una? mezzo|mezza|mezz' <grain>", lambda grain: lasting(0.5, grain))
RULES.values({"una? mezzora|mezzoretta": Duration(30, MINUTE)})
rule("qualche|alcuni|alcune|pochi|poche|diversi|diverse <grain>", lambda grain: Duration(3, grain))
rule("<duration> e mezzo|mezza", and_a_half)
rule(
    "<duration> e un quarto",
    lambda length: total(length, Duration(15, MINUTE)) if length.grain is HOUR else None,
)
rule("<duration> e|,? <duration>", total)
rule("tutto|tutta il|la|l' <grain>", lambda grain: Duration(1, grain))
rule("circa|esattamente <duration>", same)
