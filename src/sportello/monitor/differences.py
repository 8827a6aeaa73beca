"""What changed between the answer that was generated and the one that was delivered."""

from typing import Literal, NamedTuple

import regex
from rapidfuzz.distance import Indel

_PIECE = regex.compile(r"\p{Han}|[^\W\p{Han}]+|\s+|.")


class Change(NamedTuple):
    kind: Literal["same", "removed", "added"]
    text: str


def word_changes(before: str, after: str) -> list[Change]:
    old, new = _PIECE.findall(before), _PIECE.findall(after)
    changes: list[Change] = []
    removed = added = ""
    edits = Indel.opcodes(old, new)
    for position, edit in enumerate(edits):
        gone = "".join(old[edit.src_start : edit.src_end])
        # Two rewritten phrases read better whole than interleaved around the spaces they share.
        is_shared_gap = gone.isspace() and 0 < position < len(edits) - 1
        if edit.tag == "equal" and not is_shared_gap:
            changes += Change("removed", removed), Change("added", added), Change("same", gone)
            removed = added = ""
        else:
            removed += gone
            added += "".join(new[edit.dest_start : edit.dest_end])
    changes += Change("removed", removed), Change("added", added)
    return [change for change in changes if change.text]
