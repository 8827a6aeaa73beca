"""A test run in a few lines, for the terminal."""

from collections.abc import Iterator
from itertools import groupby

from sportello.runtime.evaluation.conversations import PlayedConversation
from sportello.runtime.evaluation.coverage import Coverage
from sportello.runtime.evaluation.metrics import confusions
from sportello.runtime.evaluation.results import Results
from sportello.runtime.evaluation.stories import StoriesResult
from sportello.runtime.evaluation.story_text import describe_step
from sportello.runtime.evaluation.understanding import UnderstandingResult

_STORIES_LISTED = 10
_CONFUSIONS_LISTED = 3


def summary_lines(results: Results) -> Iterator[str]:
    if results.stories:
        yield from _stories(results.stories)
    if results.understanding:
        yield from _understanding(results.understanding)
    if results.coverage:
        yield from _coverage(results.coverage)
    yield from _played("Conversations", results.conversations)
    yield from _played("Questions", results.questions)
    yield from _played("Test cases", results.cases)


def _coverage(coverage: Coverage) -> Iterator[str]:
    yield f"Flow steps: {coverage.reached} of {coverage.total} reached."
    for _, group in groupby(coverage.missed, key=lambda each: each[0].id):
        flows, steps = zip(*group, strict=True)
        if len(steps) == len(flows[0].steps):
            yield f"  {flows[0].place} {flows[0].id}: no test starts it"
        else:
            yield from (
                f"  {s.place} {flows[0].id}: no test reaches {describe_step(s)}" for s in steps
            )


def _stories(result: StoriesResult) -> Iterator[str]:
    total = len(result.stories)
    yield f"Stories: {total - len(result.failed)} of {total} passed."
    for story in result.failed[:_STORIES_LISTED]:
        if fault := story.first_fault:
            difference = f"expected {fault.expected}, predicted {fault.predicted}"
            yield f'  {fault.place} "{story.name}": {difference}'
    if len(result.failed) > _STORIES_LISTED:
        yield f"  and {len(result.failed) - _STORIES_LISTED} more."


def _understanding(result: UnderstandingResult) -> Iterator[str]:
    report, total = result.intent_report, len(result.readings)
    folds = f" in {result.folds} folds" if result.folds else ""
    yield (
        f"Intents: accuracy {report['accuracy']:.1%}, "
        f"macro F1 {report['macro avg']['f1-score']:.1%}, "
        f"calibration error {result.calibration_error:.1%}, on {total} examples{folds}."
    )
    for (expected, predicted), count in confusions(result.intent_pairs).most_common(
        _CONFUSIONS_LISTED
    ):
        yield f"  {expected} was taken for {predicted or 'nothing'} ({count})"
    if result.is_flattering:
        advice = "For fair figures, use --cross-validation."
        yield f"  The model was trained on {result.trained_on} of them. {advice}"
    if result.threshold:
        yield f"  {result.threshold}"
    if result.response_report:
        yield f"Retrieval intents: accuracy {result.response_report['accuracy']:.1%}."
    for extractor, entities in result.entity_reports.items():
        yield f"Entities by {extractor}: F1 {entities['micro avg']['f1-score']:.1%}."


def _played(title: str, played: list[PlayedConversation]) -> Iterator[str]:
    if played:
        yield f"{title}: {sum(not each.faults for each in played)} of {len(played)} passed."
    for each in played:
        last = each.exchanges[-1]
        for fault in each.faults:
            difference = f"expected {fault.expected}, found {fault.found}"
            text = last.exchange.text
            when = "at the start" if text is None else f'after "{text}"'
            yield f"  {fault.place} {when}: {difference}"
        for step in last.turn.failures if each.faults else ():
            yield f"    {step.name} failed: {step.error}"
