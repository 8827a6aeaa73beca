"""Whether confidences mean what they say, and where to set the fallback threshold."""

from collections.abc import Sequence
from dataclasses import dataclass

Guess = tuple[float, bool]
"""A confidence, and whether the prediction was right."""

BINS = 10
_COST_OF_A_WRONG_ANSWER = 2
"""In units of asking a person, who would have been understood, to say it again."""


@dataclass(frozen=True)
class Threshold:
    value: float
    wrong_stopped: int
    wrong: int
    right_stopped: int
    right: int

    def __str__(self) -> str:
        return (
            f"A fallback threshold of {self.value:g} stops {self.wrong_stopped} of {self.wrong} "
            f"wrong answers and {self.right_stopped} of {self.right} right ones."
        )


def in_bins(guesses: Sequence[Guess]) -> list[list[Guess]]:
    bins: list[list[Guess]] = [[] for _ in range(BINS)]
    for guess in guesses:
        bins[max(0, min(int(guess[0] * BINS), BINS - 1))].append(guess)
    return bins


def calibration_error(guesses: Sequence[Guess]) -> float:
    """The expected calibration error: how far confidence is from accuracy, on average."""
    gaps = (
        sum(confidence - is_right for confidence, is_right in each) for each in in_bins(guesses)
    )
    return sum(map(abs, gaps)) / len(guesses)


def suggest_threshold(guesses: Sequence[Guess]) -> Threshold | None:
    """The lowest of the thresholds that cost least; `None` without a mistake to learn from."""
    wrong = [confidence for confidence, is_right in guesses if not is_right]
    right = [confidence for confidence, is_right in guesses if is_right]
    candidates = [
        Threshold(
            value,
            sum(each < value for each in wrong),
            len(wrong),
            sum(each < value for each in right),
            len(right),
        )
        for value in (step / 20 for step in range(1, 20))
    ]
    best = min(
        candidates,
        key=lambda each: each.right_stopped - _COST_OF_A_WRONG_ANSWER * each.wrong_stopped,
    )
    return best if best.wrong_stopped else None
