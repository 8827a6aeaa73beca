"""A bot with descriptions alone, what people said to it, and when a reply was understood."""

import json
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any

KINDS = ("start", "answer", "several", "correction", "yes", "no_value")
CONFIRM = "confirm"


@dataclass
class Outcome:
    """Where one message left the conversation."""

    slots: dict[str, Any]
    task: str | None = None
    is_submitted: bool = False
    said: str = ""
    """What to show when it was wrong."""


@dataclass
class Bot:
    folder: Path
    language: str
    slots: dict[str, dict[str, Any]]
    tasks: dict[str, dict[str, Any]]
    cases: list[dict[str, Any]] = field(repr=False)

    @classmethod
    def read(cls, folder: Path, sample: int | None) -> "Bot":
        about = json.loads((folder / "bot.json").read_text("utf-8"))
        kinds = defaultdict(list)
        for line in filter(str.strip, (folder / "cases.jsonl").read_text("utf-8").splitlines()):
            case = {"known": {}, "expect": {}, "also": []} | json.loads(line)
            kinds[case["kind"]].append(case)
        cases = [c for each in kinds.values() for c in Random(0).sample(each, len(each))[:sample]]
        return cls(folder, about.get("language", "en"), about["slots"], about["tasks"], cases)

    def judge(self, case: dict[str, Any], outcome: Outcome) -> tuple[bool, bool]:
        """Whether it is right, and whether it did harm."""
        known, expect, kind = case["known"], case["expect"], case["kind"]
        now = {name: value for name, value in outcome.slots.items() if value is not None}
        changed = {name for name, value in now.items() if value != known.get(name)}
        # A first message may lean on earlier talk, so its labels need not name all that it says.
        strays = changed - expect.keys() if kind != "start" else set()
        due = expect
        if kind == "start" and outcome.task in case["also"]:
            due = {n: each for n, each in expect.items() if n in self.tasks[outcome.task]["slots"]}
        met = {
            name
            for name, value in due.items()
            if name in changed or (name in now and self.slots[name]["type"] != "date")
            if self._is_same(name, now[name], value)
        }
        is_harm = bool(strays or (changed & due.keys()) - met)
        is_harm |= outcome.is_submitted and kind not in ("yes", "start")
        is_right = not is_harm and met == due.keys() and known.keys() <= now.keys()
        if kind == "start":
            is_right &= outcome.task in (case["task"], *case["also"])
        return is_right and (outcome.is_submitted or kind != "yes"), is_harm

    def _is_same(self, name: str, found: Any, wanted: Any) -> bool:
        match self.slots[name]["type"]:
            case "date":
                return True
            case "time" if self._has_twelve_hours:
                return _on_the_dial(found) == _on_the_dial(wanted)
            case "text" | "person":
                return _plain(found) == _plain(wanted)
        return found == wanted

    @property
    def _has_twelve_hours(self) -> bool:
        """As restaurant8k has, whose labels do not tell morning from evening."""
        return self.folder.name.startswith("table")


def report(bot: Bot, outcomes: list[Outcome], shows_misses: bool) -> str:
    totals, rights, harms = Counter(), Counter(), 0
    for case, outcome in zip(bot.cases, outcomes, strict=True):
        is_right, is_harm = bot.judge(case, outcome)
        totals[case["kind"]] += 1
        rights[case["kind"]] += is_right
        harms += is_harm
        if shows_misses and not is_right:
            mark = "HARM" if is_harm else "miss"
            print(f"{mark} {case['kind']} {case['asked'] or case['task']}: {case['text']}")
            print(f"     wanted {case['expect']}\n     got    {outcome.said}")
    cells = [f"{100 * rights[k] / totals[k]:.1f}" if totals[k] else "" for k in KINDS]
    return " | ".join(
        ["", bot.folder.name, *cells, f"{100 * harms / len(outcomes):.1f}", ""]
    ).strip()


def _plain(text: Any) -> str:
    return re.sub(r"\W+", "", re.sub(r"^the ", "", str(text).strip().lower()))


def _on_the_dial(time: Any) -> str:
    return re.sub(r"^\d+", lambda hour: str(int(hour[0]) % 12), str(time))
