"""Finds the calculation in a message and turns its words into signs."""

import re
import unicodedata
from decimal import Decimal

from sportello.actions.operations.numerals import NUMBER, number_value

Token = Decimal | str


def _power(english: str, italian: str) -> str:
    return f"(?:raised )?to the {english}(?: power)?|(?:elevato )?alla {italian}(?: potenza)?"


# Tried in this order, so a phrase comes before any word that it begins with.
_PHRASES = {
    "": r"per (?:favore|piacere|cortesia|me)|the|il|la|lo|l'|un|算一下|一下|一共",
    "^ 2": _power("second", "seconda") + "|squared|(?:elevato )?al quadrato|的平方(?!根)",
    "^ 3": _power("third", "terza") + "|cubed|(?:elevato )?al cubo|的立方(?!根)",
    "^ 4": _power("fourth", "quarta"),
    "^ 5": _power("fifth", "quinta"),
    "^ 6": _power("sixth", "sesta"),
    "^ 7": _power("seventh", "settima"),
    "^ 8": _power("eighth", "ottava"),
    "^ 9": _power("ninth", "nona"),
    "^ 10": _power("tenth", "decima"),
    "^ 0.5": r"的平方根|开平方",
    "^": r"\^|\*\*|(?:raised )?to the(?: power(?: of)?)?|raised to"
    r"|(?:elevato )?alla(?: potenza(?: di)?)?|elevato(?: ad?| all')?|的(?=[^的]{1,12}次[方幂])",
    "cbrt": r"∛|cbrt|cubic root(?: of)?|cube root(?: of)?|radice cubica(?: di)?",
    "sqrt": r"√|sqrt|(?:square )?root(?: of)?|radice(?: quadrata)?(?: di)?|根号",
    "square": r"square of|quadrato di",
    "cube": r"cube of|cubo di",
    "0.5 of": r"half(?: of)?|meta(?: di)?",
    "2 of": r"twice|double(?: of)?|doppio(?: di)?",
    "3 of": r"triple(?: of)?|triplo(?: di)?",
    "mod": r"mod|modulo|%(?= ?[0-9(])",
    "%": r"%|per ?cent|per ?cento",
    "percent": r"百分之",
    "+": r"\+|plus|piu'?|加上?",
    "-": r"[-−–]|minus|negative|meno|减去?|负",
    "*": r"[*×·x]|times|multiplied by|moltiplicato(?: per)?|乘以?",
    "/": r"(?<=[0-9)]) ?:(?= ?[-0-9(.])|[/÷]|divided by|over|diviso(?: per)?|fratto|除以",
    "(": r"[(\[]",
    ")": r"[)\]]",
    "of": r"of|di|del|dell'|的",
    "per": r"per",
    "and": r"and|e|ed|by|to|a|con|with|和",
    "from": r"from|da",
    "verb+": r"add|sum(?: of)?|somma(?: di| tra)?|aggiungi",
    "verb-": r"subtract|sottrai|togli|difference(?: between| of)?|differenza(?: tra| fra)?",
    "verb*": r"multiply|product(?: of)?|moltiplica|prodotto(?: di| tra)?",
    "verb/": r"divide|dividi",
    "unsupported": r"a?(?:sin|cos|tan)|sine|cosine|seno|coseno|tangente?|ln|exp|abs|log[a-z]*"
    r"|thirds?|terz[oi]|quarters?|quart[oi]|dozen|dozzin[ae]|average|mean|media"
    r"|factorial|fattoriale|pi|π|(?<=[0-9)])!(?= ?[-+*/^=])|[<>{}]|=(?= ?[0-9])",
}
_SIGNS = [signs.split() for signs in _PHRASES]
_EDGE = r"(?:(?<![a-z])|(?![a-z]))"
_TOKEN = re.compile(
    "|".join(f"{_EDGE}({words}){_EDGE}" for words in _PHRASES.values())
    + rf"|(?P<number>{NUMBER})|(?<=[0-9])(?:st|nd|rd|th)(?: power)?|次[方幂]|(?P<word>[a-z]+|\w)"
)
_SUPERSCRIPT = re.compile("[⁰¹²³⁴-⁹]+")
_CONNECTIVES = ("of", "per", "and", "from")
_UNKNOWN = "?"
_ALSO_WORDS = (1, 6)
"""As in "one more: 2 + 2" and "sei capace di fare 2 + 2"."""


def read_tokens(text: str, decimal_mark: str) -> list[Token]:
    """The numbers and signs of the one calculation in `text`; `ValueError` if that is in doubt."""
    tokens = _scan(text, decimal_mark)
    runs = [run for run in map(_trimmed, _runs(tokens)) if Decimal in map(type, run)]
    sums = [run for run in runs if len(run) > 1]
    has_stray_number = any(run[0] not in _ALSO_WORDS for run in runs if len(run) == 1)
    if "unsupported" in tokens or len(sums) != 1 or has_stray_number:
        raise ValueError(text)
    return _without_verb(sums[0])


def _scan(text: str, decimal_mark: str) -> list[Token]:
    text = unicodedata.normalize("NFKD", _SUPERSCRIPT.sub(r"^\g<0>", text)).casefold()
    text = " ".join("".join(each for each in text if not unicodedata.combining(each)).split())
    tokens: list[Token] = []
    for found in _TOKEN.finditer(text.replace("’", "'").replace("⁄", "/")):
        if found.lastgroup == "number":
            tokens.append(number_value(found[0], decimal_mark))
        elif found.lastgroup == "word":
            tokens.append(_UNKNOWN)
        elif found.lastindex:
            signs = _SIGNS[found.lastindex - 1]
            tokens += [Decimal(sign) if sign[0].isdigit() else sign for sign in signs]
    return tokens


def _runs(tokens: list[Token]) -> list[list[Token]]:
    """Splits at unknown words, but for a unit between a number and a sign: "5 euro + 3"."""
    runs: list[list[Token]] = [[]]
    for before, token, after in zip(["", *tokens], tokens, [*tokens[1:], ""], strict=False):
        if token != _UNKNOWN:
            runs[-1].append(token)
        elif not (isinstance(before, Decimal) and after in ("+", "-", "*", "/", "per", ")")):
            runs.append([])
    return runs


def _trimmed(run: list[Token]) -> list[Token]:
    kept = [index for index, token in enumerate(run) if token not in _CONNECTIVES]
    return run[kept[0] : kept[-1] + 1] if kept else []


def _without_verb(run: list[Token]) -> list[Token]:
    """Turns "divide 10 by 2" into 10 / 2, and "subtract 2 from 5" into 5 - 2."""
    verb, *rest = run
    if not (isinstance(verb, str) and verb.startswith("verb")):
        return ["*" if token == "per" else token for token in run]
    if "from" in rest:
        index = rest.index("from")
        rest = [*rest[index + 1 :], "and", "(", *rest[:index], ")"]
    joints = ("and",) if "and" in rest else ("per",)
    return [verb[-1] if each in joints else "*" if each == "per" else each for each in rest]
