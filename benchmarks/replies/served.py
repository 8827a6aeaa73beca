"""Plays the cases to the whole product, over HTTP, with the bot written as flows."""

import json
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import Popen
from tempfile import TemporaryDirectory

import httpx
import yaml

from benchmarks.replies.cases import CONFIRM, Bot, Outcome
from benchmarks.speed.__main__ import free_port
from benchmarks.speed.contender import Contender

_SUBMITTED = "Submitted."
_STACK = "sportello.stack"


def write_project(bot: Bot, folder: Path) -> None:
    """Descriptions and nothing else. The intents have no examples, and only open a task."""
    slots = {CONFIRM: {"type": "bool"}}
    said = {f"utter_ask_{CONFIRM}": "Is all of that right?", "utter_submitted": _SUBMITTED}
    for name, slot in bot.slots.items():
        slots[name] = {key: slot[key] for key in ("type", "values") if key in slot}
        said[f"utter_ask_{name}"] = f"{slot['description']}?"
    ending = [{"if": f"slots.{CONFIRM}", "then": [{"action": "utter_submitted", "next": "END"}]}]
    flows = {
        name: {
            "description": task["description"],
            "nlu_trigger": [{"intent": f"open_{name}"}],
            "steps": [
                *(
                    {"collect": e, "description": bot.slots[e]["description"]}
                    for e in task["slots"]
                ),
                {
                    "collect": CONFIRM,
                    "ask_before_filling": True,
                    "next": [*ending, {"else": "END"}],
                },
            ],
        }
        for name, task in bot.tasks.items()
    }
    domain = {
        "intents": [f"open_{name}" for name in flows],
        "slots": slots,
        "responses": {name: [{"text": text}] for name, text in said.items()},
    }
    files = {"config": {"language": bot.language}, "domain": domain, "data/flows": {"flows": flows}}
    (folder / "data").mkdir()
    for name, content in files.items():
        (folder / f"{name}.yml").write_text(yaml.safe_dump(content, sort_keys=False), "utf-8")


@contextmanager
def serving(folder: Path) -> Iterator[tuple[httpx.Client, Popen[bytes]]]:
    product = Contender(str(Path(sys.executable).with_name("sportello")), folder)
    product.seconds_for("train")
    port = free_port()
    with (
        product.running("run", "--enable-api", "--connector", "rest", "-p", str(port)) as server,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120) as client,
    ):
        while server.poll() is None:
            with suppress(httpx.ConnectError):
                client.get("/")
                break
            time.sleep(0.2)
        else:
            raise SystemExit((folder / "output.log").read_text("utf-8"))
        yield client, server


def say(client: httpx.Client, sender: str, text: str) -> str:
    reply = client.post("/webhooks/rest/webhook", json={"sender": sender, "message": text})
    return " ".join(each.get("text", "") for each in reply.raise_for_status().json())


def open_task(client: httpx.Client, sender: str, case) -> None:
    events = [{"event": "slot", "name": k, "value": v} for k, v in case["known"].items()]
    if events:
        client.post(f"/conversations/{sender}/tracker/events", json=events).raise_for_status()
    say(client, sender, f"/open_{case['task']}")


def play(bot: Bot) -> list[Outcome]:
    with TemporaryDirectory() as scratch:
        write_project(bot, Path(scratch))
        with serving(Path(scratch)) as (client, _):
            return [_play(client, bot, str(number), case) for number, case in enumerate(bot.cases)]


def _play(client: httpx.Client, bot: Bot, sender: str, case) -> Outcome:
    if case["asked"]:
        open_task(client, sender, case)
    reply = say(client, sender, case["text"])
    events = client.get(f"/conversations/{sender}/tracker").raise_for_status().json()["events"]
    turn = events[max(n for n, each in enumerate(events) if each["event"] == "user") :]
    outcome = Outcome(dict(case["known"]), is_submitted=_SUBMITTED in reply)
    for name, value in ((e["name"], e["value"]) for e in turn if e["event"] == "slot"):
        if name == _STACK and value:
            tasks = [each["task"] for each in value.get("frames", ()) if each["task"] in bot.tasks]
            outcome.task = tasks[-1] if tasks else None
        elif name in bot.slots and not (value is None and outcome.is_submitted):
            outcome.slots[name] = value
    changed = {k: v for k, v in outcome.slots.items() if v != case["known"].get(k)}
    outcome.said = f"{outcome.task or ''} {json.dumps(changed, ensure_ascii=False)} {reply}"
    return outcome
