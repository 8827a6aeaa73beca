"""What each reader is trained on, and for how long."""

from dataclasses import dataclass

from training.fit import Phase
from training.model import Base

# A pool that ends in "?" teaches which task starts. The others teach slots.
_CORPORA = {
    "sgd answer": 12, "sgd several": 18, "sgd correction": 11, "sgd yes": 4, "sgd unasked": 4,
    "sgd start with values": 8, "sgd question": 3, "sgd other": 1,
    "table answer": 6, "table several": 5, "table none": 4, "clinc acts": 3,
    "sgd start?": 7, "sgd answer?": 2, "sgd several?": 2, "sgd yes?": 1, "sgd correction?": 1,
    "clinc start?": 5, "clinc acts?": 1,
}  # fmt: skip
_WRITTEN = {
    "reply": 27, "opening": 7, "act": 15, "answer": 7, "bare": 2, "correction": 5, "mention": 6,
    "change": 1.5, "pick": 5, "which": 1, "aside": 2, "agreement": 1,
    "opening?": 8, "reply?": 4, "switch?": 2, "unrelated?": 2, "aside?": 1, "act?": 3,
    "two_requests?": 4, "agreement?": 0.5,
}  # fmt: skip


def _mix(corpora: float, **languages: float) -> dict[str, float]:
    """Shares of the public corpora, and of the written cases of each language."""
    mix = {pool: corpora * share for pool, share in _CORPORA.items()}
    for language, weight in languages.items():
        mix |= {f"{language} {pool}": weight * share for pool, share in _WRITTEN.items()}
    return mix


@dataclass(frozen=True)
class Recipe:
    base: Base
    encoder: str
    """The same model as the product's sentence encoder loads it."""
    languages: tuple[str, ...]
    phases: tuple[Phase, ...]


RECIPES = {
    "english": Recipe(
        Base("sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"),
        "Xenova/all-MiniLM-L6-v2",
        ("en",),
        (Phase(900, _CORPORA), Phase(1000, _mix(0.3, en=0.7))),
    ),
    "multilingual": Recipe(
        Base(
            "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
            "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        ),
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        ("en", "it", "zh"),
        (Phase(700, _CORPORA),),
    ),
}
