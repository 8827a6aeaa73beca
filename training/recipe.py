"""What each reader is trained on, and for how long."""

from collections.abc import Mapping
from dataclasses import dataclass

from sportello.nlu.reader.network import ENGLISH, MULTILINGUAL, Edition
from sportello.text.hub import PINNED
from training.fit import Phase
from training.model import Base

# A pool that ends in "?" teaches which task starts. The others teach slots.
_CORPORA = {
    "sgd answer": 9, "sgd several": 16, "sgd correction": 11, "sgd yes": 3, "sgd unasked": 4,
    "sgd start with values": 8, "sgd question": 2, "sgd other": 1,
    "table answer": 5, "table several": 4, "table none": 4, "clinc acts": 1.5,
    "plus acts": 1, "plus question": 2, "plus values": 2, "snips start": 4,
    "sgd start?": 8, "sgd answer?": 2, "sgd several?": 2.5, "sgd yes?": 1, "sgd correction?": 1,
    "table several?": 0.3, "clinc start?": 4, "clinc acts?": 0.7, "banking request?": 2,
    "snips start?": 0.5,
}  # fmt: skip
_WRITTEN = {
    "reply": 25, "opening": 4, "detailed": 13, "story": 3, "turning": 2, "act": 13, "answer": 7,
    "bare": 2, "correction": 7, "mention": 5, "change": 2, "pick": 4, "exclusion": 2.5, "which": 1,
    "aside": 2, "agreement": 1, "opening?": 11, "named?": 4, "turning?": 1.5, "reply?": 4,
    "switch?": 1.5, "unrelated?": 2, "aside?": 1, "act?": 2.5, "two_requests?": 3,
    "agreement?": 0.5, "ambiguous?": 1, "correction?": 0.7, "mention?": 0.7,
    "note": 3, "note?": 1, "noise": 0.7, "noise?": 2.5,
}  # fmt: skip
_PIECED = {
    "pieced_opening": 22, "pieced_reply": 32, "pieced_correction": 26, "pieced_consent": 5,
    "pieced_opening?": 9, "pieced_reply?": 6, "pieced_correction?": 6, "pieced_consent?": 1.5,
}  # fmt: skip
_CONTRASTS = {"contrast": 30, "contrast?": 7, "near_miss?": 14}
_REFUSALS = {"en exclusion": 5, "en switch?": 2, "en marked": 2}


def _of(pools: Mapping[str, float], weight: float, *languages: str) -> dict[str, float]:
    return {f"{each} {pool}": weight * pools[pool] for each in languages for pool in pools}


def _mix(corpora: float, **languages: float) -> dict[str, float]:
    """Shares of the public corpora, and of the written cases of each language."""
    mix = {pool: corpora * share for pool, share in _CORPORA.items()}
    for language, weight in languages.items():
        mix |= {f"{language} {pool}": weight * share for pool, share in _WRITTEN.items()}
    return mix | ({"xsid request": 1.5, "xsid request?": 1} if "it" in languages else {})


def _fading(count: int, mix: dict[str, float], steps: int = 300) -> list[Phase]:
    """Phases over which the learning rate falls to nothing."""
    return [Phase(steps, mix, (1 - n / count, 1 - (n + 1) / count)) for n in range(count)]


def _check(*languages: str) -> dict[str, float]:
    """Bots that training has not seen: the held-out written ones, and SGD's development part."""
    kinds = ("answer", "several", "correction", "yes", "start with values")
    mix = {f"sgd {kind} (dev)": 1.0 for kind in kinds}
    pools = {"reply": 2, "opening": 0.5, "reply?": 0.5}
    return mix | {f"{each} {pool}": share for each in languages for pool, share in pools.items()}


@dataclass(frozen=True)
class Round:
    """It starts from the weights of the round before, as they would ship."""

    phases: list[Phase]
    kept: float = 0.0
    """Their share in its own, so that a short round forgets less."""


@dataclass(frozen=True)
class Recipe:
    edition: Edition
    rounds: list[Round]
    check: dict[str, float]
    """What confidence is fitted on."""

    @property
    def base(self) -> Base:
        return Base(self.edition.base, PINNED[self.edition.base][0])


_ENGLISH = _mix(0.4, en=0.5) | _of(_PIECED, 0.25, "en") | _REFUSALS
_OTHERS = _mix(0.2, en=0.08, it=0.19, zh=0.19) | _of(_PIECED, 0.25, "it", "zh")
_OTHERS_CONTRASTS = _of(_CONTRASTS, 0.4, "it", "zh") | _of(_CONTRASTS, 0.3, "en")

RECIPES = {
    "english": Recipe(
        ENGLISH,
        [
            Round(
                [
                    Phase(800, _mix(1)),
                    *[Phase(300, _mix(0.4, en=0.6))] * 2,
                    *_fading(6, _mix(0.42, en=0.58)),
                ]
            ),
            Round([Phase(850, _ENGLISH, (0.5, 0))], kept=0.25),
            Round([Phase(1200, _ENGLISH | _of(_CONTRASTS, 1, "en"), (0.5, 0))], kept=0.375),
        ],
        _check("en"),
    ),
    "multilingual": Recipe(
        MULTILINGUAL,
        [
            Round(
                [
                    Phase(500, _mix(0.6, en=0.2, it=0.1, zh=0.1)),
                    Phase(700, _mix(0.35, en=0.25, it=0.2, zh=0.2)),
                    *_fading(4, _mix(0.25, en=0.15, it=0.3, zh=0.3)),
                ]
            ),
            Round(_fading(12, _OTHERS, steps=150)),
            Round([Phase(1500, _OTHERS | _OTHERS_CONTRASTS, (0.6, 0))], kept=0.375),
        ],
        _check("it", "zh"),
    ),
}
