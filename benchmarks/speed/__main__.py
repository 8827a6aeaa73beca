"""python -m benchmarks.speed BOT [--rasa COMMAND [--brief MODEL]]

BOT is a copy of RasaHQ/financial-demo. Without --rasa, only Sportello is measured.
"""

import argparse
import asyncio
import socket
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import aiohttp

from benchmarks.speed.contender import Contender, megabytes
from benchmarks.speed.conversations import HEAVY, LIGHT, Client

CONVERSATIONS = {"light": LIGHT, "heavy": HEAVY}


@dataclass
class Results:
    of: str
    costs: dict[str, tuple[float, str]] = field(default_factory=dict)
    actions: dict[str, list[str]] = field(default_factory=dict)

    def record(self, name: str, figure: float, unit: str) -> None:
        self.costs[name] = figure, unit
        print(f"{self.of}: {name}: {figure:,.2f} {unit}", file=sys.stderr)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


async def measure(contender: Contender, *, is_ours: bool, model: Path | None = None) -> Results:
    """With `model`, training and turn 500 are left out: they take Rasa half an hour."""
    results = Results(contender.folder.name)
    if not model:
        results.record("Training", contender.seconds_for("train"), "s")
    port, started = free_port(), time.perf_counter()
    timeout = aiohttp.ClientTimeout(total=900)
    options = ("--enable-api", "-i", "127.0.0.1", "-p", str(port), "-m", str(model or "models"))
    with contender.running("run", *options) as server:
        async with aiohttp.ClientSession(f"http://127.0.0.1:{port}", timeout=timeout) as session:
            client = Client(session)
            await client.first_reply()
            results.record("Start to first reply", time.perf_counter() - started, "s")
            for name, script in CONVERSATIONS.items():
                results.record(f"Median turn, {name}", await client.median_turn(script), "ms")
                results.record(f"16 clients, {name}", await client.time_per_turn(script), "ms")
            for name, script in CONVERSATIONS.items():
                results.actions[name] = await client.actions(script)
            results.record("Server memory", megabytes(server), "MB")
            if not model:
                results.record("Turn 500, heavy", await client.turn_500(), "ms")
            if is_ours:
                results.record("Turn 1,000 over turn 10", await client.turn_1000_over_turn_10(), "")
    return results


def add_everyday_costs(ours: Contender, results: Results) -> None:
    results.record("`sportello --help`", median(ours.seconds_for("--help") for _ in range(5)), "s")
    changes = {
        "a response": ("domain.yml", "text: Bye", "text: Goodbye"),
        "a story": ("data/stories/stories.yml", "action: utter_ok", "action: utter_noworries"),
        "one new example": (
            "data/nlu/nlu.yml",
            "examples: |\n",
            "examples: |\n    - yes indeedy\n",
        ),
    }
    for what, change in changes.items():
        ours.edit(*change)
        results.record(f"Retraining after {what}", ours.seconds_for("train"), "s")


def print_table(ours: Results, theirs: Results) -> None:
    print("| Cost | Rasa | Sportello | Times better |\n|---|---:|---:|---:|")
    for name, (figure, unit) in ours.costs.items():
        other = theirs.costs[name][0] if name in theirs.costs else None
        rasa, ratio = (f"{other:,.1f} {unit}", f"{other / figure:,.1f}") if other else ("", "")
        print(f"| {name} | {rasa} | {figure:,.2f} {unit} | {ratio} |")
    for name, actions in theirs.actions.items():
        if actions == ours.actions[name]:
            print(f"\nBoth ran the same {len(actions)} actions in the {name} conversation.")
        else:
            print(f"\nThe {name} conversation went differently.")
            print(f"Rasa: {' '.join(actions)}\nSportello: {' '.join(ours.actions[name])}")


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("bot", type=Path)
    parser.add_argument("--rasa", type=Path, help="the rasa command of a Rasa 3.6.21 install")
    parser.add_argument(
        "--brief",
        type=lambda path: Path(path).absolute(),
        metavar="MODEL",
        help="Rasa serves this .tar.gz, trained for a few epochs if it is missing. "
        "Its training and its turn 500 are not timed.",
    )
    arguments = parser.parse_args()

    action_port = free_port()
    actions = [sys.executable, "-m", "benchmarks.speed.instant_actions", str(action_port)]
    with TemporaryDirectory() as scratch, subprocess.Popen(actions) as action_server:
        try:
            command = Path(sys.executable).with_name("sportello")
            sportello = Contender(str(command), Path(scratch, "sportello"))
            sportello.copy_bot(arguments.bot, action_port)
            time.sleep(1)  # The action server has finished starting.
            ours, theirs = asyncio.run(measure(sportello, is_ours=True)), Results("rasa")
            add_everyday_costs(sportello, ours)
            if arguments.rasa:
                rasa = Contender(str(arguments.rasa.absolute()), Path(scratch, "rasa"))
                rasa.copy_bot(arguments.bot, action_port)
                if arguments.brief and not arguments.brief.exists():
                    rasa.train_briefly(arguments.brief)
                theirs = asyncio.run(measure(rasa, is_ours=False, model=arguments.brief))
        finally:
            action_server.kill()
    print_table(ours, theirs)


if __name__ == "__main__":
    main()
