"""Compiles rules, and compares them with each other and with the stories."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise, takewhile

from sportello.core.errors import Problems
from sportello.core.names import ACTION_LISTEN
from sportello.dialogue.codes import CONTRADICTION
from sportello.dialogue.lessons import Lesson, Lessons
from sportello.dialogue.observation import UNSET, Observation
from sportello.dialogue.paths import ANYTHING
from sportello.dialogue.policies.rule_book import (
    Pattern,
    PatternIndex,
    RuleBook,
    RuleEntry,
    Ruling,
    built_in_rules,
)
from sportello.project.stories import Rule

_FIX = "Change one of them, or tell them apart with a condition or a slot."


def compile_rules(lessons: Lessons, problems: Problems) -> RuleBook:
    entries: dict[Pattern, RuleEntry] = {}
    for lesson in lessons.from_rules:
        pattern = _since_anything(lesson.history)
        if not pattern or lesson.action == ANYTHING:
            continue
        origin = lesson.origin
        place = str(origin.story.place) if origin.story.place else None
        entry = entries.setdefault(
            pattern, RuleEntry(pattern, lesson.action, origin.story.name, place)
        )
        if entry.action != lesson.action:
            _report(problems, lesson, entry, entry.action)
    inside_loops = dict.fromkeys(_loop_entries((*lessons.from_rules, *lessons.from_stories)))
    book = RuleBook(PatternIndex(entries.values()), PatternIndex(inside_loops))
    return _without_overruled_pauses(book, lessons.from_stories)


def compare_with_stories(
    book: RuleBook, lessons: Lessons, problems: Problems
) -> set[RuleEntry | str]:
    """Reports contradictions, and returns the rules that no story follows."""
    demanded: dict[RuleEntry | str, set[str]] = defaultdict(set)
    rulings = [(each, _ruling(book, each)) for each in lessons.rules_as_conversations]
    for lesson, ruling in rulings:
        if ruling:
            is_built_in = isinstance(ruling.source, str)
            demanded[ruling.source].add(ruling.action if is_built_in else lesson.action)

    followed = set()
    for lesson, ruling in (*rulings, *((e, _ruling(book, e)) for e in lessons.from_stories)):
        if ruling is None:
            continue
        if ruling.action != lesson.action:
            if demanded[ruling.source] - {lesson.action}:
                _report(problems, lesson, ruling.source, ruling.action)
        elif not isinstance(lesson.origin.story, Rule):
            followed.add(ruling.source)
    return {*demanded, *built_in_rules(lessons.domain.forms)} - followed


def rule_only_features(lessons: Lessons) -> tuple[frozenset[str], frozenset[str]]:
    """The slots, and the loops, that rules mention and stories do not."""

    def mentioned(each: list[Lesson]) -> tuple[frozenset[str], frozenset[str]]:
        situations = {lesson.history[-1] for lesson in each}
        slots = frozenset(name for situation in situations for name, _ in situation.slots)
        return slots, frozenset(s.loop for s in situations if s.loop and s.loop != UNSET)

    in_rules, in_stories = mentioned(lessons.from_rules), mentioned(lessons.from_stories)
    return in_rules[0] - in_stories[0], in_rules[1] - in_stories[1]


def _ruling(book: RuleBook, lesson: Lesson) -> Ruling | None:
    if len(lesson.history) < 2 or ANYTHING in {lesson.action, lesson.history[-1].action}:
        return None
    loop = lesson.state.loop if lesson.state.loop_name != UNSET else None
    # Stories do not write down that a form rejected a message; it shows in what they do.
    if loop and _was_passed_over(loop.name, lesson.history):
        loop = loop._replace(rejected=True)
    ruling = book.ruling(lesson.history, loop)
    if loop and ruling and ruling.action == loop.name != lesson.action:
        return book.ruling(lesson.history, loop._replace(rejected=True))
    return ruling


def _was_passed_over(loop: str, history: Pattern) -> bool:
    for now, before in pairwise(reversed(history)):
        if now.action in {loop, ANYTHING} or before.loop != loop:
            break
        if now.action != ACTION_LISTEN:
            return True
    return False


def _without_overruled_pauses(book: RuleBook, story_lessons: list[Lesson]) -> RuleBook:
    """A rule that opens with an action and a message does not force a wait after that action."""
    openings = {entry.pattern[:1] for entry in book.rules.entries if len(entry.pattern) > 1}
    overruled = set()
    for lesson in story_lessons:
        ruling = _ruling(book, lesson)
        if ruling and ruling.action == ACTION_LISTEN != lesson.action:
            overruled.add(ruling.source)
    kept = (e for e in book.rules.entries if not (e in overruled and e.pattern in openings))
    return RuleBook(PatternIndex(kept), book.inside_loops)


def _loop_entries(lessons: Iterable[Lesson]) -> Iterator[RuleEntry]:
    for lesson in lessons:
        now = lesson.history[-1]
        if now.loop in {None, UNSET}:
            continue
        before = [Observation(each.action) for each in lesson.history[-2:-1] if each.action]
        if pattern := _since_anything((*before, now)):
            yield RuleEntry(pattern, lesson.action)


def _since_anything(history: Pattern) -> Pattern:
    return tuple(takewhile(lambda each: each.action != ANYTHING, reversed(history)))[::-1]


def _report(problems: Problems, lesson: Lesson, source: RuleEntry | str, action: str) -> None:
    story = lesson.origin.story
    kind = "Rule" if isinstance(story, Rule) else "Story"
    other = source if isinstance(source, str) else f'rule "{source.rule}" ({source.place})'
    message = f'{kind} "{story.name}" goes on with {lesson.action}, but {other} with {action}.'
    problems.error(CONTRADICTION, message, lesson.origin.place, _FIX)
