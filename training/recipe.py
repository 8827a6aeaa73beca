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
        (Phase(900, _CORPORA),),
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
