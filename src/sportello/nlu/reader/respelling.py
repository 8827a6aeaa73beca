"""A mistyped word means nothing to the networks, so it is matched to the tasks' own words."""

import re
from collections.abc import Callable, Sequence

from sportello.core.situation import Task
from sportello.core.spelling import closest_word
from sportello.nlu.reader.layout import describe_task

_WORD = re.compile(r"[^\W\d_\u2e80-\u9fff]{5,}")
_LONGEST = 200


def respelt(text: str, tasks: Sequence[Task], is_word: Callable[[str], bool]) -> str:
    """ "An appoinment" as "an appointment", where a task speaks of one."""
    strange = {each for each in _WORD.findall(text.casefold()[:_LONGEST]) if not is_word(each)}
    about = " ".join(map(describe_task, tasks)).casefold() if strange else ""
    known = sorted(set(_WORD.findall(about)))
    meant = {each: closest_word(each, known) for each in strange.difference(known)}
    return _WORD.sub(lambda word: meant.get(word[0].casefold()) or word[0], text)
