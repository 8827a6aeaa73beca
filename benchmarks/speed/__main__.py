"""python -m benchmarks.speed BOT [--rasa COMMAND] [--chart FILE]

BOT is a copy of RasaHQ/financial-demo. Without --rasa, only Sportello is measured.
"""

import argparse
import asyncio
import socket
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import aiohttp

from benchmarks.speed.chart import ratio_chart
from benchmarks.speed.contender import Contender, megabytes
from benchmarks.speed.conversations import Client

COSTS = {
    # The unit, and how many times better Sportello is meant to be.
    "Training": ("s", 100),
    "Start to first reply": ("s", 30),
    "Median turn": ("ms", 8),
    "Time per turn with 16 clients": ("ms", 10),
    "Turn 500 of one conversation": ("ms", 500),
    "Server memory after the run": ("MB", 5),
}
LONG_CONVERSATION = "Turn 1,000 over turn 10"


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


async def measure(contender: Contender, *, is_ours: bool) -> dict[str, float]:
    figures: dict[str, float] = {}
    names = iter([*COSTS, LONG_CONVERSATION])

    def record(figure: float) -> None:
        figures[name := next(names)] = figure
        print(f"{contender.folder.name}: {name}: {figure:,.2f}", file=sys.stderr)

    record(contender.seconds_for("train"))
    port, started = free_port(), time.perf_counter()
    timeout = aiohttp.ClientTimeout(total=900)
    with contender.running("run", "--enable-api", "-i", "127.0.0.1", "-p", str(port)) as server:
        async with aiohttp.ClientSession(f"http://127.0.0.1:{port}", timeout=timeout) as session:
            client = Client(session)
            await client.first_reply()
            record(time.perf_counter() - started)
            record(await client.median_turn())
            record(await client.time_per_turn())
            record(await client.turn_500())
            record(megabytes(server))
            if is_ours:
                record(await client.turn_1000_over_turn_10())
    return figures


def everyday_costs(ours: Contender) -> dict[str, float]:
    costs = {"`sportello --help`": median(ours.seconds_for("--help") for _ in range(5))}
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
        costs[f"Retraining after {what}"] = ours.seconds_for("train")
    return costs


def print_table(ours: dict[str, float], theirs: dict[str, float]) -> None:
    print("| Cost | Rasa | Sportello | Times better | Goal |\n|---|---:|---:|---:|---:|")
    for name, (unit, goal) in COSTS.items():
        rasa = f"{theirs[name]:,.1f} {unit}" if theirs else ""
        ratio = f"{theirs[name] / ours[name]:,.1f}" if theirs else ""
        print(f"| {name} | {rasa} | {ours[name]:,.2f} {unit} | {ratio} | {goal} |")


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("bot", type=Path)
    parser.add_argument("--rasa", type=Path, help="the rasa command of a Rasa 3.6.21 install")
    parser.add_argument("--chart", type=Path, help="where to write the ratios as SVG")
    arguments = parser.parse_args()

    action_port = free_port()
    actions = [sys.executable, "-m", "benchmarks.speed.instant_actions", str(action_port)]
    with TemporaryDirectory() as scratch, subprocess.Popen(actions) as action_server:
        try:
            command = Path(sys.executable).with_name("sportello")
            sportello = Contender(str(command), Path(scratch, "sportello"))
            sportello.copy_bot(arguments.bot, action_port)
            time.sleep(1)  # The action server has finished starting.
            ours = asyncio.run(measure(sportello, is_ours=True))
            everyday, theirs = everyday_costs(sportello), {}
            if arguments.rasa:
                rasa = Contender(str(arguments.rasa.absolute()), Path(scratch, "rasa"))
                rasa.copy_bot(arguments.bot, action_port)
                theirs = asyncio.run(measure(rasa, is_ours=False))
        finally:
            action_server.kill()

    print_table(ours, theirs)
    print(f"\n{LONG_CONVERSATION}: {ours[LONG_CONVERSATION]:.2f}")
    for name, seconds in everyday.items():
        print(f"{name}: {seconds:.2f} s")
    if theirs and arguments.chart:
        ratios = {name: theirs[name] / ours[name] for name in COSTS}
        arguments.chart.write_text(ratio_chart(ratios), encoding="utf-8")


if __name__ == "__main__":
    main()
