"""How quickly the monitor's pages open on a large log, and what browsing them costs the chat.

    python benchmarks/monitor.py --rows 1000000 --folder /tmp/monitor-1m

The log covers a year and is written straight into SQLite, as another program would write it.
A folder that already holds the log is used again.
"""

import argparse
import json
import random
import re
import socket
import sqlite3
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from itertools import accumulate
from multiprocessing import Event, Process
from pathlib import Path

import httpx

from sportello.core.jsontext import dumps
from sportello.core.turn import Step, Turn
from sportello.store.opening import DEFAULT_PATH, open_database, read_store_settings
from sportello.store.search_index import index_path

SPORTELLO = (sys.executable, "-m", "sportello")
RUN = int(time.time())
"""In each sender's name, so that a folder used again has no long conversations."""
PASSWORD = "only for this benchmark"
PROJECT = {
    "config.yml": "language: en\n",
    "domain.yml": "intents: [greet, bye]\n"
    "responses: {utter_greet: [{text: Hello!}], utter_bye: [{text: Goodbye!}]}\n",
    "data/data.yml": "nlu:\n"
    "- {intent: greet, examples: [hello, hi, good morning, hey there]}\n"
    "- {intent: bye, examples: [bye, goodbye, see you, good night]}\n"
    "rules:\n"
    "- {rule: greet, steps: [{intent: greet}, {action: utter_greet}]}\n"
    "- {rule: bye, steps: [{intent: bye}, {action: utter_bye}]}\n",
}
COMMON_WORDS = "the to your and a you can password of in is for it account with how reset"
SORT_KEYS = ("duration_ms", "user_id", "outcome", "instance")
PAGES = (
    "/?period=today",
    "/?period=year",
    "/trend?period=year",
    "/trend?period=6months",
    "/trend?period=month",
    "/anomalies?period=year",
    "/interactions?period=year",
    "/interactions?period=year&answers=differ",
    "/interactions?period=year&tool=status&guard=present&paged=50",
    "/interactions?period=year&form_status=abandoned",
    *(f"/interactions?period=year&orderby={key}" for key in SORT_KEYS),
    "/interactions/5000",
    "/interactions/5000/conversation",
    "/review?period=year",
    "/settings",
)
SEARCHES = (
    "the",
    "your password",
    "the to the",
    "ticket 4321",
    "no such words",
    "e",
    "zu",
    "qx",
    "密码",
)


def generate(path: Path, count: int) -> None:
    chance = random.Random(7)
    syllables = [c + v for c in "bcdfglmnprstvz" for v in ("a", "e", "i", "o", "u", "à", "er")]
    words = COMMON_WORDS.split() + [
        "".join(chance.choices(syllables, k=chance.randint(2, 4))) for _ in range(20_000)
    ]
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    steps = [Step("decide", "utter_greet", {"winner": "RulePolicy"})] * 6
    record = dumps(Turn("someone", "hello", steps=steps).to_json()).decode()
    start = datetime.now(UTC).replace(tzinfo=None) - timedelta(days=364)

    def text(length: int) -> str:
        return " ".join(chance.choices(words, cum_weights=weights, k=length))

    def sometimes(share: float, *values: object) -> object:
        return chance.choice(values) if chance.random() < share else None

    with closing(sqlite3.connect(path)) as connection, connection:
        for number in range(1, count + 1):
            ts = (start + timedelta(days=364 * number / count)).isoformat(" ", "milliseconds")
            user, turn_id = f"{number // 4 * 2654435761 % 2**32:08x}", f"{number:032x}"
            question = f"{text(8)} ticket {number} {sometimes(0.01, '我忘了密码') or ''}"
            answer, blocked = text(35), sometimes(0.03, "prompt_injection", "personal_data")
            outcome = "fast_reply" if blocked else sometimes(0.01, "incomplete") or "generated"
            connection.execute(
                f"INSERT INTO ril_interactions VALUES ({', '.join('?' * 20)})",
                (
                    *(
                        number,
                        ts,
                        int(chance.lognormvariate(6, 1)),
                        "web-1",
                        user,
                        turn_id,
                        outcome,
                    ),
                    *(question, answer, sometimes(0.02, answer + "!", answer.upper()) or answer),
                    *(chance.random() < 0.95, blocked, sometimes(0.01, "output_personal_data"), 0),
                    *(chance.randrange(6), chance.random(), sometimes(0.2, "status", "map,status")),
                    *(None, None, '[{"id":"7f3a","source":"vpn.md","title":"VPN","score":0.81}]'),
                ),
            )
            forms = sometimes(0.1, '[["ticket","asked","email"]]', '[["ticket","finished",null]]')
            connection.execute(
                "INSERT INTO sportello_turns (id, conversation_id, turn_id, committed, channel, "
                "intent, confidence, fell_back, failed, is_sample, forms, record) "
                "VALUES (?, ?, ?, 1, 'rest', ?, ?, ?, 0, 0, ?, ?)",
                (
                    *(number, user, turn_id, f"intent_{chance.randrange(60)}", chance.random()),
                    *(chance.random() < 0.05, forms, record),
                ),
            )


def prepare(folder: Path, rows: int) -> None:
    if not (folder / DEFAULT_PATH).exists():
        for name, content in PROJECT.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(content, encoding="utf-8")
        open_database(read_store_settings(folder)).close()
        generate(folder / DEFAULT_PATH, rows)
    if not (folder / "models").exists():
        add = (*SPORTELLO, "users", "add", "admin", "--admin", "--password-stdin")
        subprocess.run(add, cwd=folder, input=PASSWORD, text=True, check=True)
        subprocess.run((*SPORTELLO, "train"), cwd=folder, check=True)


@contextmanager
def serving(folder: Path) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    server = subprocess.Popen((*SPORTELLO, "run", "-p", str(port)), cwd=folder)
    try:
        while server.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        server.wait()


def wait_for_index(folder: Path, rows: int) -> None:
    path, started = index_path(folder / DEFAULT_PATH), time.monotonic()
    ready = (
        f"SELECT (SELECT last_id >= {rows} FROM progress)"
        " AND NOT EXISTS (SELECT 1 FROM texts_to_add LIMIT 1 OFFSET 1000)"
    )
    is_ready = False
    while not is_ready:
        time.sleep(2)
        with (
            suppress(sqlite3.OperationalError),  # The server has not made the index yet.
            closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as connection,
        ):
            is_ready = connection.execute(ready).fetchone()[0]
    log, index = ((folder / each).stat().st_size / 1e6 for each in (DEFAULT_PATH, path))
    print(
        f"log {log:,.0f} MB; index {index:,.0f} MB, ready after {time.monotonic() - started:.0f} s"
    )


def csrf(client: httpx.Client, page: str) -> str:
    return re.findall(r'name="csrf" value="(\w+)"', client.get(page).text)[0]


def signed_in(url: str) -> httpx.Client:
    client = httpx.Client(base_url=f"{url}/monitor", follow_redirects=True, timeout=60)
    form = {"username": "admin", "password": PASSWORD, "csrf": csrf(client, "/sign-in")}
    client.post("/sign-in", data=form).raise_for_status()
    return client


def visits(client: httpx.Client) -> Iterator[tuple[str, float]]:
    """Opens every page once, and gives the seconds that each took."""
    form = {"csrf": csrf(client, "/settings"), "period": "year"}
    requests = [(page, client.build_request("GET", page)) for page in PAGES] + [
        (
            f"search {text!r}",
            client.build_request("POST", "/interactions", data=form | {"search": text}),
        )
        for text in SEARCHES
    ]
    for name, request in requests:
        started = time.perf_counter()
        if (response := client.send(request)).status_code == httpx.codes.GATEWAY_TIMEOUT:
            print(f"timed out: {name}")
        else:
            response.raise_for_status()
        yield name, time.perf_counter() - started


def browse(url: str, wanted: threading.Event) -> None:
    """One administrator who opens page after page with no pause."""
    client = signed_in(url)
    while True:
        for _ in visits(client):
            wanted.wait()


def chat_latencies(client: httpx.Client, seconds: float) -> list[float]:
    latencies, until = [], time.monotonic() + seconds
    while time.monotonic() < until:
        sender = f"visitor-{RUN}-{len(latencies) % 50}"
        message = json.dumps({"sender": sender, "message": "hello there"})
        started = time.perf_counter()
        client.post("/webhooks/rest/webhook", content=message).raise_for_status()
        latencies.append((time.perf_counter() - started) * 1000)
        time.sleep(0.02)
    return latencies


def compare_chat(url: str, rounds: int) -> None:
    """Quiet and busy spells alternate, so that a drift in the machine's speed hits both."""
    wanted, found = Event(), {"quiet": [], "browsing": []}
    browser = Process(target=browse, args=(url, wanted), daemon=True)
    browser.start()
    with httpx.Client(base_url=url, headers={"Content-Type": "application/json"}) as client:
        for _ in range(rounds):
            wanted.clear()
            chat_latencies(client, 1.5)
            found["quiet"] += chat_latencies(client, 3)
            wanted.set()
            found["browsing"] += chat_latencies(client, 3)
    browser.terminate()
    for name, figure in (
        ("median", statistics.median),
        ("95th percentile", lambda values: statistics.quantiles(values, n=20)[-1]),
    ):
        quiet, busy = figure(found["quiet"]), figure(found["browsing"])
        print(
            f"chat {name}: {quiet:.1f} ms quiet, {busy:.1f} ms browsing ({busy / quiet - 1:+.0%})"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--folder", type=Path, required=True)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    prepare(options.folder.absolute(), options.rows)
    with serving(options.folder) as url:
        wait_for_index(options.folder.absolute(), options.rows)
        client = signed_in(url)
        # A zone whose days are not UTC's is the harder case for the trend.
        settings = {"csrf": csrf(client, "/settings"), "time_zone": "Europe/Rome"}
        client.post("/settings", data=settings).raise_for_status()
        runs = [dict(visits(client)) for _ in range(3)]
        print(f"{'first':>7} {'median':>7}  ms")
        for name, first in runs[0].items():
            median = statistics.median(run[name] for run in runs)
            print(f"{first * 1000:7.0f} {median * 1000:7.0f}  {name}")
        compare_chat(url, options.rounds)


if __name__ == "__main__":
    main()
