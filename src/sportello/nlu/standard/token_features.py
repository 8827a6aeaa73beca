"""What the CRFs see of each token, and of each entity."""

import re
from collections import Counter
from collections.abc import Sequence

from sportello.nlu.standard.crf import Features
from sportello.nlu.standard.reading import Reading
from sportello.text.tokens import fold

_WORD_WEIGHTS = {-2: 0.5, -1: 1.0, 0: 2.0, 1: 1.0, 2: 0.5}
"""By distance from the token. A heavier feature is in effect less regularised."""

_NEARBY = 5
_NEARBY_WEIGHT = 0.3
_REPEATS = re.compile(r"([Aax])\1+")


def describe_tokens(reading: Reading, intent: str) -> list[Features]:
    words = [fold(token.text) for token in reading.tokens]
    padded = ["<", "<", *words, ">", ">"]
    kinds = ["<", *(_kind(token.text[0], ".") for token in reading.tokens), ">"]
    rows = []
    for i, (token, word) in enumerate(zip(reading.tokens, words, strict=True)):
        names = ["bias", f"intent={intent}", f"shape={_shape(token.text)}"]
        # Where the script or the case changes, a name often starts or ends.
        before, kind, after = kinds[i : i + 3]
        names += [f"kind={kind}", f"kind={kind} {intent}"]
        names += [f"opens={before}{kind}", f"closes={kind}{after}"]
        for length in range(2, min(len(word), 4) + 1):
            names += [f"prefix={word[:length]}", f"suffix={word[-length:]}"]
        nearby = [f"before={each}" for each in words[max(i - _NEARBY, 0) : i]]
        nearby += [f"after={each}" for each in words[i + 1 : i + 1 + _NEARBY]]
        row = {f"{at}={padded[i + 2 + at]}": weight for at, weight in _WORD_WEIGHTS.items()}
        rows.append(row | dict.fromkeys(names, 1.0) | dict.fromkeys(nearby, _NEARBY_WEIGHT))
    _mark_matches(reading, rows)
    return rows


def describe_entities(
    reading: Reading, intent: str, runs: Sequence[tuple[str, range]]
) -> list[Features]:
    """A role shows in the words around an entity; a group, in what came before it."""
    padded = ["<", "<", *(fold(token.text) for token in reading.tokens), ">", ">"]
    earlier: Counter[str] = Counter()
    rows, previous_end = [], 0
    for name, run in runs:
        names = [f"entity={name}", f"intent={name} {intent}", f"number={name} {earlier[name]}"]
        names += [f"-1={padded[run.start + 1]}", f"+1={padded[run.stop + 2]}"]
        names += [f"-1={name} {padded[run.start + 1]}"]
        earlier[name] += 1
        weak = [f"-2={padded[run.start]}", f"+2={padded[run.stop + 3]}"]
        weak += [f"most={max(earlier.values())}", f"value={padded[run.start + 2 : run.stop + 2]}"]
        weak += [f"since={word}" for word in padded[previous_end + 2 : run.start + 2]]
        rows.append(dict.fromkeys(weak, 0.5) | dict.fromkeys(names, 1.0))
        previous_end = run.stop
    return rows


def _mark_matches(reading: Reading, rows: Sequence[Features]) -> None:
    if not reading.matches:
        return
    position = {at: i for i, token in enumerate(reading.tokens) for at in range(*token[1:])}
    for span in reading.matches:
        inside = sorted({position[at] for at in range(span.start, span.end) if at in position})
        for number, i in enumerate(inside):
            # Heavier than a word, so that it is trusted for the values that no example has.
            rows[i][f"{'in' if number else 'starts'}={span.entity}"] = 3.0


def _shape(word: str) -> str:
    """`Aaa` for Rome, `00aa` for 10am."""
    return _REPEATS.sub(r"\1\1", "".join(_kind(each, each) for each in word[:12]))


def _kind(character: str, sign: str) -> str:
    if character.isdigit():
        return "0"
    if character.isalpha():
        return "A" if character.isupper() else "a" if character.islower() else "x"
    return sign
