"""What a turn with the learned reader costs: `python -m benchmarks.replies.costs`.

Time is the server's CPU time, which other work on the machine disturbs less than the clock's.
"""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.replies.cases import Bot
from benchmarks.replies.served import say, serving, write_project
from benchmarks.speed.contender import megabytes
from sportello.cli.init import TEMPLATES
from training.written import read_written

_ROUNDS = 10
_SLOTS = {
    "guests": {"type": "float", "description": "Number of guests"},
    "day": {"type": "date", "description": "Day of the party"},
    "hour": {"type": "time", "description": "Time at which the party starts"},
    "room": {"type": "categorical", "description": "The room", "values": ["Hall", "Cellar"]},
    "host": {"type": "person", "description": "Name of the host"},
}
_PARTY = {"description": "Hire a venue for a party", "slots": list(_SLOTS)}
_SAID = (
    *("I want to hire a venue for a party", "there will be 30 of us", "next Friday, I think"),
    *("does 7:30 pm work?", "the hall please", "it's for Anna Berg", "no, make it 35", "yes"),
)
_SAID_TO_BANK = ("what's my balance?", "send 50 dollars to Anna", "never mind")


def measure(name: str, folder: Path, said: tuple[str, ...]) -> None:
    with serving(folder) as (client, server):
        process, spent = psutil.Process(server.pid), []
        for number in range(_ROUNDS + 1):
            for text in said:
                say(client, str(number), text)
            spent.append(sum(process.cpu_times()[:2]))
        each = 1000 * (spent[-1] - spent[0]) / (_ROUNDS * len(said))
        print(f"| {name} | {each:.0f} ms | {megabytes(server):.0f} MB |")


def main() -> None:
    others = {
        job.name: {"description": job.wordings[0][1], "slots": ["day"]}
        for job in (case.job for case in read_written("en").cases)
    }
    print("| Bot | A turn | Memory |\n|---|---|---|")
    for count in (5, 200):
        with TemporaryDirectory() as scratch:
            tasks = {"hire_venue": _PARTY} | dict(list(others.items())[: count - 1])
            write_project(Bot(Path(scratch), "en", _SLOTS, tasks, []), Path(scratch))
            measure(f"{len(tasks)} flows, in a task of five slots", Path(scratch), _SAID)
    with TemporaryDirectory() as scratch:
        bank = shutil.copytree(TEMPLATES / "bank", Path(scratch, "bank"))
        measure("The bank template", bank, _SAID_TO_BANK)


if __name__ == "__main__":
    main()
