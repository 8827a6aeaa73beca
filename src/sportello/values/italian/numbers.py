"""Italian numbers and ordinals, which are written as one word: "duemilatrecentoventuno"."""

import re

from sportello.values.grammar import Rules, Term
from sportello.values.numerals import (
    Number,
    Ordinal,
    add,
    add_half,
    add_part,
    multiply,
    negate,
    part_of_scale,
    spelled,
    tidy,
    with_decimals,
)

_SMALL = (
    "uno due tre quattro cinque sei sette otto nove dieci undici dodici tredici quattordici "
    "quindici sedici diciassette diciotto diciannove"
)
_TENS = "venti trenta quaranta cinquanta sessanta settanta ottanta novanta"
_FIRST_TEN = "prim second terz quart quint sest settim ottav non decim"

_WHOLE = {word: n for n, word in enumerate(_SMALL.split(), 1)}
_WHOLE |= {word: n * 10 for n, word in enumerate(_TENS.split(), 2)}
_WHOLE |= {"cento": 100, "mille": 1000, "mila": 1000}
# A final vowel drops before another vowel: "ventotto", "ventun anni", "undicesimo".
_PIECES = _WHOLE | {word[:-1]: n for word, n in _WHOLE.items() if word not in ("tre", "sei")}
_PIECE = re.compile("|".join(sorted(_PIECES, key=len, reverse=True)))
_INITIALS = "".join({word[0] for word in _WHOLE})


def _read(word: str) -> int | None:
    word = word.replace("centott", "centoott")
    pieces = _PIECE.findall(word)
    if not pieces or "".join(pieces) != word or pieces[0] == "mila":
        return None
    thousands, value, room = 0, 0, 1000
    for piece in map(_PIECES.__getitem__, pieces):
        if piece == 1000 and not thousands:
            thousands, value, room = (value or 1) * 1000, 0, 1000
        elif piece == 100 and value < 10:
            value, room = (value or 1) * 100, 100
        elif piece < room:
            value, room = value + piece, 10 if piece >= 20 else 0
        else:
            return None
    return thousands + value


def _cardinal(word: str) -> Number | None:
    is_complete = word.endswith((*_WHOLE, "un", "una"))
    value = _read(re.sub("una$", "uno", word)) if is_complete else None
    return spelled(value) if value else None


def _ordinal(stem: str) -> Ordinal | None:
    value = _read(stem)
    return Ordinal(value) if value and value > 10 else None


RULES = Rules()
rule = RULES.add

RULES.shape(rf"((?={_PIECE.pattern})[a-z]{{2,60}})", _cardinal, _INITIALS)
RULES.shape(r"(vent|trent|quarant|cinquant|cent)'", lambda stem: spelled(_PIECES[stem]), "vtqc")
RULES.values({"zero": spelled(0), "un paio|paio_di": Number(2), "mezza dozzina": Number(6)})
RULES.terms("scale", {"cento": 100, "mila": 1000, "milione|milioni|mln": 10**6})
RULES.terms("scale", {"miliardo|miliardi|mld": 10**9})
RULES.terms("group", {"decina|decine": 10, "dozzina|dozzine": 12, "quindicina": 15})
RULES.terms("group", {"ventina": 20, "trentina": 30, "centinaio": 100, "migliaio": 1000})
rule("<number> <scale>", multiply)
rule("mezzo <scale>", lambda scale: Number(scale // 2))
RULES.terms("share", {"un quarto": 1 / 4, "un terzo": 1 / 3, "un quinto": 1 / 5})
RULES.terms("share", {"un decimo": 1 / 10, "due terzi": 2 / 3, "tre quarti": 3 / 4})
rule("<share> di un? <scale>", part_of_scale)
rule("<amount> di un? <scale>", part_of_scale)
rule("<number> e <share>", lambda big, part: add_part(big, part) if big.room >= 1000 else None)
rule("<amount> <group>", lambda count, size: Number(tidy(count * size)))
rule("<number> <number>", lambda big, small: add(big, small) if small.is_spelled else None)
rule("<number> e? <number>", lambda big, small: add(big, small) if big.room >= 1000 else None)
rule("<number> e mezzo|mezza", add_half)
RULES.terms("parts", {"terzi": 3, "quarti": 4, "quinti": 5, "decimi": 10})
rule("<int> <parts>", lambda count, parts: Number(count / parts))
rule("meno <amount>", negate)
rule("<int> virgola|punto <int>", lambda whole, digits: with_decimals(whole, str(digits)))
rule("<int> virgola zero <int>", lambda whole, digits: with_decimals(whole, f"0{digits}"))
RULES.series("digit", ["zero", *_SMALL.split()[:9]], first=0)
rule("<int> virgola <digit>", lambda whole, digit: Term("decimal", f"{whole}.{digit}"))
rule("<decimal> <digit>", lambda digits, digit: Term("decimal", f"{digits}{digit}"))
rule("<decimal>", lambda digits: Number(float(digits)))
rule("grazie_mille|mille_grazie", lambda: Term("idiom", None), not_before="euro <currency>")
RULES.doubt("un|una|meno_un|meno_una")
RULES.doubt(
    "sei",
    before="in per di siamo sono saremo numero da a circa almeno solo",
    after="persone posti biglietti volte pezzi adulti bambini camere rate grazie",
)

RULES.values(
    {
        f"{stem}o|{stem}a" + (f"|{stem}i|{stem}e" if n > 2 else ""): Ordinal(n)
        for n, stem in enumerate(_FIRST_TEN.split(), 1)
    }
)
RULES.shape(r"([a-z]{3,60})esim[oaie]", _ordinal, _INITIALS)
RULES.shape(r"(\d{1,9}) ?[°ºª^]", lambda digits: Ordinal(int(digits)))
RULES.shape(r"(\d{1,9})(?:m?o|-?esim[oa])", lambda digits: Ordinal(int(digits)))
RULES.doubt(
    "prima|secondo|seconda",
    before="il la al alla del della nel nella dal dalla sul sulla in mio mia",
    after="classe piano volta opzione fila",
)
