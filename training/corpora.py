"""The public corpora, labelled by their authors. No test part is ever opened."""

import csv
import json
import pickle
import random
import subprocess
from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

from sportello.nlu.reader.layout import ACTS, find_matches
from training.records import OFFER, READ_BACK, Case, Job, Part, Slot, parts_of, plain

Pools = dict[str, list[Case]]


@dataclass(frozen=True)
class Source:
    repository: str
    commit: str

    def reader(self, folder: Path):
        """Reads files of the pinned commit, which is fetched unless `folder` has it."""
        clone = folder / self.repository.replace("/", "+") / "repo"
        if not clone.exists():
            address = f"https://github.com/{self.repository}.git"
            subprocess.run(["git", "clone", "--bare", address, str(clone)], check=True)

        def read(path: str):
            content = subprocess.check_output(["git", "-C", clone, "show", f"{self.commit}:{path}"])
            text = content.decode(errors="ignore")
            return json.loads(text) if path.endswith(".json") else text

        return read


SGD = Source(
    "google-research-datasets/dstc8-schema-guided-dialogue",
    "e852981ae34990f4358979625854259302feaa78",
)
POLYAI = Source("PolyAI-LDN/task-specific-datasets", "57ec275d8078af65b7731c2a98be812d844a6d6b")
CLINC = Source("clinc/oos-eval", "828f8093932c8fe6ca7936c3d2e52903b1c523de")
SNIPS = Source("sonos/nlu-benchmark", "b86ac7f1577868c42158d0dec77db50956046696")
XSID = Source("mainlp/xsid", "761d926c3f2e9f6bea13192d2f39cec1d04d9777")

_SGD_FILES = [
    *range(1, 37),
    *range(38, 52),
    *range(86, 93),
    *range(95, 104),
    *range(105, 117),
    *range(119, 128),
]
_YES_NO = frozenset({"yes", "no"})


def read_corpora(folder: Path, kept: Path) -> Pools:
    """The cases of each pool, each sentence once. `kept` saves reading them a second time."""
    if not kept.exists():
        pools: Pools = defaultdict(list)
        _read_sgd(SGD.reader(folder), "train", _SGD_FILES, pools)
        _read_restaurants(POLYAI.reader(folder), pools)
        _read_banking(POLYAI.reader(folder), pools)
        _read_nlu_plus(POLYAI.reader(folder), pools)
        _read_clinc(CLINC.reader(folder), pools)
        _read_snips(SNIPS.reader(folder), pools)
        _read_xsid(XSID.reader(folder), pools)
        unseen: Pools = defaultdict(list)
        _read_sgd(SGD.reader(folder), "dev", range(1, 15, 2), unseen)
        pools |= {f"{name} (dev)": cases for name, cases in unseen.items()}
        distinct = {
            n: list({plain(c.text): c for c in cases}.values()) for n, cases in pools.items()
        }
        kept.write_bytes(pickle.dumps(distinct))
    return pickle.loads(kept.read_bytes())


def _read_sgd(read, part: str, files, pools: Pools) -> None:
    """SGD-X gives five more wordings of each schema, in the same order."""
    paths = [f"{part}/schema.json", *(f"sgd_x/data/v{n}/{part}/schema.json" for n in range(1, 6))]
    jobs = {}
    for versions in zip(*map(read, paths), strict=True):
        jobs[versions[0]["service_name"]] = _sgd_jobs(versions)
    for number in files:
        for dialogue in read(f"{part}/dialogues_{number:03}.json"):
            previous = None
            for system, user in pairwise([None, *dialogue["turns"]]):
                if user["speaker"] == "USER":
                    frame = user["frames"][0]
                    job = jobs[frame["service"]].get(frame["state"]["active_intent"])
                    if job and job.slots and len(user["frames"]) == 1:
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
        own = {
            name: slots[name] for name in [*same[0]["required_slots"], *same[0]["optional_slots"]]
        }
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
            add("sgd start", None, starts=(job,), known={}, unknown={"question"})
        if given:
            add("sgd start with values", None, starts=(job,), known={}, unknown={"question"})
    elif heard == {"OFFER_INTENT"} and did == {"AFFIRM_INTENT", "INFORM"} and given:
        add("sgd unasked", any_slot, unknown=_YES_NO | {"question", "change"})
    elif "CONFIRM" in heard and "AFFIRM" in did and not given:
        add("sgd yes", READ_BACK, "yes", unknown={"smalltalk"})
    elif "CONFIRM" in heard and "NEGATE" in did and given:
        read_back = {a["slot"]: a["values"][0] for a in prompts if a["act"] == "CONFIRM"}
        add("sgd correction", READ_BACK, known=known | read_back, unknown={"no", "change"})
    elif answered := [name for name in requested if name in given]:
        question = system["utterance"] if len(requested) == 1 else ""
        pool = "sgd several" if len(given) > 1 else "sgd answer"
        add(
            pool,
            random.Random(text).choice([answered[0], *answered]),
            question=question,
            unknown=_YES_NO,
        )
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
        requested = [
            each.split("_")[-1] for each in row.get("context", {}).get("requestedSlots", [])
        ]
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
        for name in sorted(set(names) - {*_CLINC_ACTS, *domains["small_talk"]}):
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


def _read_banking(read, pools: Pools) -> None:
    """Seventy-seven tasks that are hard to tell apart."""
    jobs, bot = {}, []
    for row in csv.DictReader(read("banking_data/train.csv").splitlines(keepends=True)):
        name, text = row["category"], row["text"].strip()
        if name not in jobs:
            jobs[name] = Job(name, [(name, "")], bot=bot, topic="Banks")
            bot.append(jobs[name])
        jobs[name].examples.append(text)
        case = Case(jobs[name], None, [Part(text)], starts=(jobs[name],))
        pools["banking request"].append(replace(case, unlabelled=frozenset({"question"})))


_PLUS_ACTS = {
    "affirm": "yes", "deny": "no", "dont_know": "unsure", "handoff": "handover", "repeat": "repeat",
    "greet": "smalltalk", "end_call": "smalltalk", "thank": "smalltalk",
}  # fmt: skip
_PLUS_QUESTIONS = {"request_info", "why", "when", "how_much", "how_long"}
_PLUS_SLOTS = {
    "date": ("date", "The day in question"),
    "date_from": ("date", "The first day"),
    "date_to": ("date", "The last day"),
    "time": ("time", "The time of day"),
    "time_from": ("time", "When it starts"),
    "time_to": ("time", "When it ends"),
    "person_name": ("person", "Name of the person"),
    "amount_of_money": ("money", "The sum"),
    "company_name": ("text", "The business concerned"),
    "kids": ("number", "How many children"),
    "adults": ("number", "How many adults"),
    "people": ("number", "How many people in all"),
    "rooms": ("number", "How many rooms"),
}


def _read_nlu_plus(read, pools: Pools) -> None:
    """NLU++ has folds for cross-validation, and no test part."""
    for domain, about in (("banking", "Help with banking"), ("hotels", "Manage a hotel stay")):
        job = Job(domain, [(domain, about)], topic=domain)
        job.bot = [job]
        for row in (r for n in range(20) for r in read(f"nlupp/data/{domain}/fold{n}.json")):
            text, intents = row["text"], set(row.get("intents", []))
            marked = row.get("slots", {})
            chance = random.Random(text)
            host = chance.choice(pools["sgd answer"])
            if intents and intents <= set(_PLUS_ACTS) and not marked:
                acts = frozenset(_PLUS_ACTS[each] for each in intents)
                asked = READ_BACK if acts & _YES_NO else host.asked
                unknown = frozenset({"cancel", *_YES_NO} if "end_call" in intents else ())
                pools["plus acts"].append(Case(host.job, asked, [Part(text)], acts, unknown))
            elif intents & _PLUS_QUESTIONS and not intents & set(_PLUS_ACTS):
                asked = chance.choice([host.asked, host.asked, READ_BACK])
                case = Case(host.job, asked, [Part(text)], frozenset({"question"}))
                pools["plus question"].append(case)
            elif marked and set(marked) <= set(_PLUS_SLOTS):
                for name, value in marked.items():
                    kind, description = _PLUS_SLOTS[name]
                    slot = job.slots.setdefault(name, Slot(name, kind, [(name, description)]))
                    slot.values.append(value["text"])
                parts = parts_of(text, [(*value["span"], name) for name, value in marked.items()])
                asked = None if intents - set(_PLUS_ACTS) else chance.choice(list(marked))
                twins = {n for n, (k, _) in _PLUS_SLOTS.items() if k in ("date", "time", "number")}
                unknown = frozenset({*ACTS, *twins} - set(marked))
                pools["plus values"].append(Case(job, asked, parts, unlabelled=unknown))


_SNIPS_TASKS = {
    "AddToPlaylist": ("Music", "Add music to one of the user's playlists"),
    "BookRestaurant": ("Restaurants", "Reserve a place to eat"),
    "GetWeather": ("Weather", "Give the forecast for a place"),
    "PlayMusic": ("Music", "Play a song, an album or an artist"),
    "RateBook": ("Books", "Give a book a score"),
    "SearchCreativeWork": ("Movies", "Look up a work by its title"),
    "SearchScreeningEvent": ("Movies", "Find what is showing at the cinema"),
}
_SNIPS_SLOTS = {
    "artist": ("person", "The performer"),
    "playlist": ("text", "Name of the playlist"),
    "entity_name": ("text", "Title of the song to add"),
    "track": ("text", "Title of the song"),
    "album": ("text", "The record that it is on"),
    "genre": ("text", "Style of music"),
    "service": ("text", "The streaming app"),
    "year": ("number", "When it came out"),
    "restaurant_name": ("text", "What the restaurant is called"),
    "cuisine": ("text", "Type of food"),
    "served_dish": ("text", "A dish on the menu"),
    "party_size_number": ("number", "How many diners"),
    "city": ("text", "Name of the town"),
    "state": ("text", "The US state"),
    "country": ("text", "Which country"),
    "object_name": ("text", "Title of the work"),
    "rating_value": ("number", "The score given"),
    "best_rating": ("number", "The highest possible score"),
    "movie_name": ("text", "Title of the film"),
    "location_name": ("text", "Name of the cinema"),
}


def _read_snips(read, pools: Pools) -> None:
    bot: list[Job] = []
    for name, (topic, about) in _SNIPS_TASKS.items():
        bot.append(job := Job(name, [(name, about)], bot=bot, topic=topic))
        for row in read(f"2017-06-custom-intent-engines/{name}/train_{name}_full.json")[name]:
            marked = [(each["text"], each.get("entity")) for each in row["data"]]
            _add_opening(job, marked, _SNIPS_SLOTS, pools["snips start"])


_XSID_TASKS = {
    "weather/find": ("Dà le previsioni del tempo", "查询天气"),
    "alarm/set_alarm": ("Imposta una sveglia", "设置闹钟"),
    "alarm/cancel_alarm": ("Elimina una sveglia", "取消闹钟"),
    "alarm/show_alarms": ("Elenca le sveglie", "查看闹钟"),
    "reminder/set_reminder": ("Crea un promemoria", "创建提醒"),
    "reminder/cancel_reminder": ("Cancella un promemoria", "删除提醒"),
    "reminder/show_reminders": ("Mostra i promemoria", "查看提醒"),
    "AddToPlaylist": ("Aggiunge musica a una playlist", "把音乐加入歌单"),
    "BookRestaurant": ("Prenota un ristorante", "预订餐厅"),
    "PlayMusic": ("Riproduce musica", "播放音乐"),
    "RateBook": ("Dà un voto a un libro", "给书评分"),
    "SearchCreativeWork": ("Cerca un'opera per titolo", "按名称查找作品"),
    "SearchScreeningEvent": ("Cerca gli spettacoli al cinema", "查询电影场次"),
}
_XSID_SLOTS = {
    "location": ("text", "Il luogo", "地点"),
    "artist": ("person", "Il cantante", "歌手"),
    "playlist": ("text", "Nome della playlist", "歌单名称"),
    "party_size_number": ("number", "Numero di persone", "用餐人数"),
    "object_name": ("text", "Titolo dell'opera", "作品名称"),
    "rating_value": ("number", "Il voto", "评分"),
    "movie_name": ("text", "Titolo del film", "电影名"),
    "reminder/todo": ("text", "Che cosa ricordare", "提醒的事项"),
    "datetime": ("text", "Quando", "时间"),
}


def _read_xsid(read, pools: Pools) -> None:
    """The validation part, which people translated. Its training part is a machine's work."""
    for column, (language, space) in enumerate((("it", " "), ("zh", ""))):
        bot: list[Job] = []
        jobs = {
            name: Job(name, [(name.split("/")[-1], about[column])], language, bot=bot)
            for name, about in _XSID_TASKS.items()
        }
        bot += jobs.values()
        slots = {name: (kind, about[column]) for name, (kind, *about) in _XSID_SLOTS.items()}
        for block in read(f"data/xSID-0.7/{language}.valid.conll").strip().split("\n\n"):
            rows = [line.split("\t") for line in block.splitlines() if not line.startswith("#")]
            marked = []
            for _, word, _, tag in rows:
                if tag.startswith("I-") and marked:
                    marked[-1] = (marked[-1][0] + space + word, marked[-1][1])
                else:
                    marked += [(space * (bool(marked) and word.isalnum()), None), (word, tag[2:])]
            if job := jobs.get(rows[0][2]):
                _add_opening(job, marked, slots, pools["xsid request"])


def _add_opening(job: Job, marked, slots, pool: list[Case]) -> None:
    parts = [Part(text, name if name in slots else None) for text, name in marked]
    for text, name, _ in parts:
        if name:
            kind, description = slots[name]
            slot = job.slots.setdefault(name, Slot(name, kind, [(name, description)]))
            slot.values.append(text.strip())
    pool.append(Case(job, None, parts, unlabelled=frozenset({"question"}), starts=(job,)))
