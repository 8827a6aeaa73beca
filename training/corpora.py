"""The public corpora, labelled by their authors. Only their training parts are ever opened."""

import json
import random
import subprocess
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from sportello.nlu.reader.layout import find_matches
from training.records import OFFER, READ_BACK, Case, Job, Part, Slot, parts_of

Pools = dict[str, list[Case]]


@dataclass(frozen=True)
class Source:
    repository: str
    commit: str

    def reader(self, folder: Path):
        """Reads JSON files of the pinned commit, which is fetched unless `folder` has it."""
        clone = folder / self.repository.replace("/", "+") / "repo"
        git = ["git", "-C", str(clone)]
        if not clone.exists():
            address = f"https://github.com/{self.repository}.git"
            subprocess.run(["git", "clone", "--bare", address, str(clone)], check=True)
        return lambda path: json.loads(
            subprocess.check_output([*git, "show", f"{self.commit}:{path}"])
        )


SGD = Source(
    "google-research-datasets/dstc8-schema-guided-dialogue",
    "e852981ae34990f4358979625854259302feaa78",
)
POLYAI = Source("PolyAI-LDN/task-specific-datasets", "57ec275d8078af65b7731c2a98be812d844a6d6b")
CLINC = Source("clinc/oos-eval", "828f8093932c8fe6ca7936c3d2e52903b1c523de")

_SGD_FILES = [*range(1, 37), *range(38, 52), *range(95, 104), *range(105, 117), *range(119, 128)]
_YES_NO = frozenset({"yes", "no"})


def read_corpora(folder: Path) -> Pools:
    pools: Pools = defaultdict(list)
    _read_sgd(SGD.reader(folder), pools)
    _read_restaurants(POLYAI.reader(folder), pools)
    _read_clinc(CLINC.reader(folder), pools)
    return dict(pools)


def _read_sgd(read, pools: Pools) -> None:
    """SGD-X gives five more wordings of each schema, in the same order."""
    paths = ["train/schema.json", *(f"sgd_x/data/v{n}/train/schema.json" for n in range(1, 6))]
    jobs = {}
    for versions in zip(*map(read, paths), strict=True):
        jobs[versions[0]["service_name"]] = _sgd_jobs(versions)
    for number in _SGD_FILES:
        for dialogue in read(f"train/dialogues_{number:03}.json"):
            previous = None
            for system, user in pairwise([None, *dialogue["turns"]]):
                if user["speaker"] == "USER":
                    frame = user["frames"][0]
                    job = jobs[frame["service"]].get(frame["state"]["active_intent"])
                    if job and len(user["frames"]) == 1:
                        _add_sgd_turn(job, previous, system, user, pools)
                    previous = job or previous


def _sgd_jobs(versions) -> dict[str, Job]:
    def wordings(same):
        return [(each["name"], each["description"]) for each in same]

    slots = {}
    for same in zip(*(each["slots"] for each in versions), strict=True):
        name, kind = same[0]["name"], _sgd_kind(same[0])
        options = same[0]["possible_values"] if kind in ("choice", "number") else []
        slots[name] = Slot(name, kind, wordings(same), values=list(options))
    bot: list[Job] = []
    for same in zip(*(each["intents"] for each in versions), strict=True):
        own = {name: slots[name] for name in [*same[0]["required_slots"], *same[0]["optional_slots"]]}
        topic = versions[0]["service_name"].split("_")[0].replace("Media", "Movies")
        bot.append(Job(same[0]["name"], wordings(same), slots=own, bot=bot, topic=topic))
    return {job.name: job for job in bot}


def _sgd_kind(slot) -> str:
    name, values = slot["name"], slot["possible_values"]
    if slot["is_categorical"]:
        return "bool" if "True" in values else "number" if values[0].isdigit() else "choice"
    endings = {"date": "date", "time": "time", "amount": "money", "days": "number"}
    return endings.get(name.split("_")[-1], "text")


def _add_sgd_turn(job: Job, previous: Job | None, system, user, pools: Pools) -> None:
    frame, text = user["frames"][0], user["utterance"]
    did = {action["act"] for action in frame["actions"]}
    prompts = system["frames"][0]["actions"] if system else []
    heard = {action["act"] for action in prompts}
    given = {a["slot"]: a["values"][0] for a in frame["actions"] if a["act"] == "INFORM"}
    given = {name: value for name, value in given.items() if name in job.slots}
    parts, unlabelled = _sgd_parts(job, text, frame["slots"], given)
    acts = {"question"} if "REQUEST" in did else set()
    state = frame["state"]["slot_values"]
    known = {name: values[-1] for name, values in state.items() if name not in given}
    requested = [a["slot"] for a in prompts if a["act"] == "REQUEST" and a["slot"] in job.slots]
    any_slot = random.Random(text).choice(list(job.slots))

    def add(pool, asked, *more, job=job, unknown=frozenset(), **rest):
        labels = frozenset({*acts, *more})
        rest = {"known": known, "parts": parts} | rest
        pools[pool].append(Case(job, asked, acts=labels, unlabelled=unlabelled | unknown, **rest))

    if "INFORM_INTENT" in did and did <= {"INFORM_INTENT", "INFORM"}:
        if system is None or (previous and previous.topic != job.topic):
            add("sgd start", None, starts=(job,), known={})
            if given:
                pools["sgd start with values"].append(pools["sgd start"][-1])
    elif "CONFIRM" in heard and "AFFIRM" in did and not given:
        add("sgd yes", READ_BACK, "yes", unknown={"smalltalk"})
    elif "CONFIRM" in heard and "NEGATE" in did and given:
        read_back = {a["slot"]: a["values"][0] for a in prompts if a["act"] == "CONFIRM"}
        add("sgd correction", READ_BACK, known=known | read_back, unknown={"no", "change"})
    elif answered := [name for name in requested if name in given]:
        question = system["utterance"] if len(requested) == 1 else ""
        pool = "sgd several" if len(given) > 1 else "sgd answer"
        add(pool, answered[0], question=question, unknown=_YES_NO)
    elif heard == {"OFFER_INTENT"} and did in ({"AFFIRM_INTENT"}, {"NEGATE_INTENT"}):
        answer = "yes" if "AFFIRM_INTENT" in did else "no"
        add("sgd other", OFFER, answer, question=system["utterance"], unknown={"cancel"})
    elif did == {"REQUEST"}:
        add("sgd question", random.Random(text).choice([any_slot, READ_BACK]), unknown=_YES_NO)
    elif did <= {"THANK_YOU", "GOODBYE"} and job.slots[any_slot].kind != "bool":
        add("sgd other", any_slot, "smalltalk", unknown=_YES_NO | {"cancel"})
    elif given and did <= {"INFORM", "REQUEST_ALTS"} and job.slots[any_slot].kind != "bool":
        add("sgd unasked", any_slot, unknown=_YES_NO | {"question", "change"})


def _sgd_parts(job: Job, text: str, marked, given) -> tuple[list[Part], frozenset[str]]:
    """SGD marks no words for a choice or a count. A count is placed if one number fits."""
    spans = [(s["start"], s["exclusive_end"], s["slot"]) for s in marked if s["slot"] in given]
    for start, end, name in spans:
        if len(job.slots[name].values) < 200:
            job.slots[name].values.append(text[start:end])
    options, unlabelled = [], set()
    for name, value in given.items():
        kind = job.slots[name].kind
        if any(name == span[2] for span in spans):
            continue
        if value != "dontcare" and kind in ("choice", "bool"):
            options.append(Part("", name, value.lower() if kind == "bool" else value))
            continue
        numbers = find_matches(text, "en", ["number"]) if value.isdigit() else []
        free = [m for m in numbers if not any(s < m.end and m.start < e for s, e, _ in spans)]
        fitting = [match for match in free if match.info["value"] == int(value)]
        if len(fitting) == 1:
            spans.append((fitting[0].start, fitting[0].end, name))
        else:
            unlabelled.add(name)
    return parts_of(text, spans) + options, frozenset(unlabelled)


_RESTAURANT_SLOTS = {
    "people": ("number", "party_size", "How many guests are coming", "Size of the group"),
    "date": ("date", "day", "Date of the reservation", "The day that the table is for"),
    "time": ("time", "hour", "Time of the reservation", "When the guests will arrive"),
    "name": ("person", "customer_name", "Name for the reservation", "Who the booking is for"),
}


def _read_restaurants(read, pools: Pools) -> None:
    job = Job("reserve", [("reserve_table", "Reserve a table"), ("booking", "Book a restaurant")])
    job.bot, job.topic = [job], "Restaurants"
    for name, (kind, other, *descriptions) in _RESTAURANT_SLOTS.items():
        job.slots[name] = Slot(name, kind, [(n, d) for n in (name, other) for d in descriptions])
    for row in read("span_extraction/restaurant8k/train_0.json"):
        text, places = row["userInput"].get("text", ""), defaultdict(list)
        for label in row.get("labels", []):
            span = label["valueSpan"]
            places[label["slot"].split("_")[-1]] += [span.get("startIndex", 0), span["endIndex"]]
        spans = [(min(edges), max(edges), name) for name, edges in places.items()]
        for start, end, name in spans:
            job.slots[name].values.append(text[start:end])
        requested = [each.split("_")[-1] for each in row.get("context", {}).get("requestedSlots", [])]
        chance = random.Random(text)
        is_bare = len(text.split()) < 5 or chance.random() < 0.6
        asked = chance.choice(requested or (is_bare and list(places)) or [*job.slots, "name"])
        unknown = {"question", "change", *_YES_NO}
        if not spans:
            unknown |= {"smalltalk", "unsure", "cancel", "skip", "wait", "repeat", "handover"}
        case = Case(job, asked, parts_of(text, spans), unlabelled=frozenset(unknown))
        if text.strip():
            pools[f"table {('none', 'answer', 'several')[min(len(spans), 2)]}"].append(case)


_CLINC_ACTS = {"yes": "yes", "no": "no", "repeat": "repeat", "cancel": "cancel", "maybe": "unsure"}


def _read_clinc(read, pools: Pools) -> None:
    """Its intents stand for tasks that have only a name, and perhaps examples."""
    data, jobs = read("data/data_full.json"), {}
    domains = read("data/domains.json")
    for names in domains.values():
        bot: list[Job] = []
        for name in set(names) - {*_CLINC_ACTS, *domains["small_talk"]}:
            jobs[name] = Job(name, [(name, "")], bot=bot, topic=name)
        bot += [jobs[name] for name in names if name in jobs]
    for text, name in data["train"]:
        if name in jobs:
            jobs[name].examples.append(text)
            case = Case(jobs[name], None, [Part(text)], starts=(jobs[name],))
            case.unlabelled = frozenset({"question"})
            pools["clinc start"].append(case)
        else:
            host = random.Random(text).choice(pools["sgd answer"])
            asked = READ_BACK if name in ("yes", "no", "maybe") else host.asked
            acts = frozenset({_CLINC_ACTS.get(name, "smalltalk")})
            pools["clinc acts"].append(Case(host.job, asked, [Part(text)], acts))
