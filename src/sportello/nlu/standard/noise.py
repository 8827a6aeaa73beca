"""Made-up nonsense, from which the classifier learns to abstain."""

from random import Random
from string import ascii_lowercase

_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")


def nonsense(count: int) -> list[str]:
    """Random letters and mashed keys, the same at every training."""
    random = Random(0)
    return [
        " ".join(_word(random) for _ in range(random.choice((1, 1, 2, 3, 4)))) for _ in range(count)
    ]


def _word(random: Random) -> str:
    length, row = random.randint(4, 9), random.choice(_KEYBOARD)
    if random.random() < 0.25:
        return row[random.randrange(3) :][:length]
    if random.random() < 0.1:
        return random.choice(row) * length
    return "".join(random.choices(random.choice((row, ascii_lowercase)), k=length))
