"""Reads the model-written cases in `training/cases/`."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path

from training.prompts import PROMPTS
from training.records import Case, Job, Part, Slot

FOLDER = Path(__file__).with_name("cases")
_HELD_OUT = 16
"""One bot in so many is never trained on, so that confidence is fitted on strangers."""
_MARK = re.compile(r"\[([^\[\]]+)\]\(([\w.]+)(?:=((?:[^()]|\([^()]*\))+))?\)")
_QUESTION = re.compile(
    r"[?？吗呢]$|^(wh|how|is |are |do |does |qua|come |che |cos|dove)|什么|怎么|几|哪"
)


@dataclass
class Written:
    language: str
    cases: list[Case] = field(default_factory=list)
    contrasts: list[Case] = field(default_factory=list)
    """Those of `cases` that were written in pairs: one to act on, and a like one to leave."""
    phrases: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))


def read_written(language: str, held_out: bool = False) -> Written:
    written = Written(language)
    for path in sorted((FOLDER / language).glob("phrases*.txt")):
        for line in _lines(path):
            label, text = line.split("|", 1)
            written.phrases[label.strip()].append(text.strip())
    pools = defaultdict(list)
    for line in (line for path in (FOLDER / language).glob("values.txt") for line in _lines(path)):
        name, items = line.split("|", 1)
        pools[f"@{name.strip()}"] += _items(items)
    for kind in ("date", "time", "money", "person"):
        written.phrases[f"value:{kind}"] += pools[f"@{kind}"]
    plain, paired = (_blocks(language, name) for name in ("bots", "contrasts"))
    for number, block in enumerate([*plain, *paired], 1):
        if held_out == (number % _HELD_OUT == 0):
            written.cases += (cases := _bot(block.splitlines()[1:], language, pools))
            written.contrasts += cases * (number > len(plain))
    return written


def _blocks(language: str, name: str) -> list[str]:
    paths = sorted((FOLDER / language).glob(f"{name}-*.txt"))
    text = "\n".join(line for path in paths for line in _lines(path))
    return re.split(r"^bot ", text, flags=re.MULTILINE)[1:]


def _lines(path: Path) -> list[str]:
    lines = (line.strip() for line in path.read_text("utf-8").splitlines())
    return [line for line in lines if line and not line.startswith("#")]


def _items(cell: str) -> list[str]:
    return [each.strip() for each in re.split("[;；]", cell) if each.strip()]


def _bot(lines: list[str], language: str, pools: dict[str, list[str]]) -> list[Case]:
    bot: list[Job] = []
    rows = []
    for line in lines:
        head, *rest = (cell.strip() for cell in line.split("|"))
        word, _, name = head.partition(" ")
        if word == "task" and name:
            bot.append(Job(name, [(name, rest[0])], language, bot=bot))
        elif word == "slot" and name:
            kind, description, question, values = [*rest, ""][:4]
            examples = [each for item in _items(values) for each in pools.get(item, [item])]
            bot[-1].slots[name] = Slot(name, kind, [(name, description)], [question], examples)
        elif head == "says":
            list(bot[-1].slots.values())[-1].pieces = _items(rest[0])
        elif head == "opens":
            bot[-1].openers = _items(rest[0])
            rows += [(bot[-1], "-", ["start", each]) for each in bot[-1].openers]
        else:
            rows.append((bot[-1], head, rest))
    return [case for job, asked, rest in rows for case in _cases(job, asked, rest)]


def _cases(job: Job, asked: str, rest: list[str]) -> list[Case]:
    if asked == "none" and len(rest) == 1:
        acts = frozenset({"question"} if _QUESTION.search(rest[0]) else ())
        return [Case(job, None, [Part(rest[0])], acts, frozenset({"question"}), is_written=True)]
    labels, parts = rest[0].split(), _parts(rest[1])
    named = {each.name: each for each in job.bot} | {"": job}
    if labels and labels[0].startswith("which:"):
        tied = tuple(named[each] for each in labels[0][6:].split(","))
        return [Case(tied[0], None, parts, starts=tied, is_written=True, is_ambiguous=True)]
    starts = tuple(named[each[6:]] for each in labels if each.partition(":")[0] == "start")
    acts = {each.partition(":")[0] for each in labels} - {"start"}
    parts += [Part("", each) for each in labels if each.startswith("change:")]
    unlabelled = {"question"} if starts else set()
    if asked == "confirm" and "yes" not in acts and (len(parts) > 1 or acts & {"cancel", "change"}):
        unlabelled.add("no")
    asking = None if asked == "-" else asked
    case = Case(job, asking, parts, frozenset(acts), frozenset(unlabelled), starts, is_written=True)
    if len(starts) > 1:
        return [_with_split(replace(case, acts=case.acts | {"several"}))]
    if starts and starts[0] is not job:
        prefix = f"{starts[0].name}."
        theirs = [
            p._replace(slot=p.slot[len(prefix) :])
            if (p.slot or "").startswith(prefix)
            else Part(p.text)
            for p in parts
        ]
        opening = replace(case, job=starts[0], asked=None, parts=theirs)
        return [case, opening] if asking else [opening]
    if starts and not acts and len(parts) < 4:
        job.examples.append(case.text)
    return [case]


def _parts(marked: str) -> list[Part]:
    parts, done = [], 0
    for mark in _MARK.finditer(marked):
        parts += [Part(marked[done : mark.start()]), Part(*mark.groups())]
        done = mark.end()
    return [*parts, Part(marked[done:])]


def _with_split(case: Case) -> Case:
    """Where the second request begins is not marked, but is plain if one word joins the two."""
    joiners = sorted(PROMPTS[case.job.language]["and"], key=len, reverse=True)
    pattern = "|".join(map(re.escape, joiners))
    joints = [
        (number, found.end())
        for number, part in enumerate(case.parts)
        for found in re.finditer(pattern, "" if part.slot else part.text)
    ]
    if len(joints) != 1:
        return case
    [(number, at)] = joints
    halves = [Part(case.parts[number].text[:at]), Part(case.parts[number].text[at:])]
    parts = [*case.parts[:number], *halves, *case.parts[number + 1 :]]
    return replace(case, parts=parts, second=number + 1)
