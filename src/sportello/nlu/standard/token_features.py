"""What the CRF sees of each token."""

import re
from functools import lru_cache

from sportello.nlu.standard.reading import Reading
from sportello.text.tokens import fold

Features = dict[str, float]


def describe_tokens(reading: Reading, intent: str) -> list[Features]:
    words = ["<", "<", *(fold(token.text) for token in reading.tokens), ">", ">"]
    rows = []
    for i, token in enumerate(reading.tokens):
        a, b, w, c, d = words[i : i + 5]
        names = [
            "bias",
            f"i={intent}",
            f"w={w}",
            f"b={b}",
            f"c={c}",
            f"a={a}",
            f"d={d}",
            f"s={_shape(token.text)}",
            f"x={w[-3:]}",
            f"p={w[:3]}",
        ]
        rows.append(dict.fromkeys(names, 1.0))
    return rows


@lru_cache(maxsize=4096)
def _shape(word: str) -> str:
    kinds = "".join(
        "0"
        if c.isdigit()
        else "A"
        if c.isupper()
        else "a"
        if c.islower()
        else "x"
        if c.isalpha()
        else c
        for c in word
    )
    return re.sub(r"([Aax])\1+", r"\1\1", kinds)
