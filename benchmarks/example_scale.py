"""Runs `sportello train nlu` on generated projects of growing size, and prints what it cost.

    python -m benchmarks.example_scale [EXAMPLES ...]

Each project has a hundred examples for each intent, and ten kinds of entity.
"""

import argparse
import asyncio
import os
import subprocess
import sys
import time
from itertools import groupby, product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from sportello import Model
from sportello.project.examples import Annotation, Example

OPENINGS = "please,can you,I need to,help me,how do I,we have to,is it possible to,let me"
VERBS = "cancel open renew print share move check pay rename lock sign copy split export approve"
THINGS = (
    "order card ticket invoice account report permit lease policy parcel booking loan contract "
    "receipt badge course refund quote claim backup"
)
ENDINGS = ",today,right now,if you can,thanks,before the weekend,again,as we agreed"
SYLLABLES = "ka lo mi ren tu vas po del ni zor"
PER_INTENT = 100


def generate(intents: int, per_intent: int, random: Random) -> list[Example]:
    examples = []
    for number, (verb, thing) in enumerate(product(VERBS.split(), THINGS.split())):
        for _ in range(per_intent if number < intents else 0):
            before = f"{random.choice(OPENINGS.split(','))} {verb} the {thing} for "
            value = "".join(random.choices(SYLLABLES.split(), k=3)).title()
            mark = Annotation(len(before), len(before + value), f"kind_{number % 10}", value)
            text = f"{before}{value} {random.choice(ENDINGS.split(','))}".strip()
            examples.append(Example(text, f"intent_{number}", (mark,)))
    return examples


def as_yaml(examples: list[Example]) -> str:
    lines = ["nlu:"]
    for intent, group in groupby(examples, lambda each: each.intent):
        lines += [f"- intent: {intent}", "  examples: |"]
        for example in group:
            text, (mark,) = example.text, example.entities
            marked = f"{text[: mark.start]}[{mark.value}]({mark.entity}){text[mark.end :]}"
            lines.append(f"    - {marked}")
    return "\n".join(lines)


def train(folder: Path, examples: list[Example]) -> str:
    """The time, the processor time and the peak memory, as cells of the table."""
    (folder / "nlu.yml").write_text(as_yaml(examples), encoding="utf-8")
    started = time.perf_counter()
    command = [sys.executable, "-m", "sportello", "train", "nlu", "--nlu", "nlu.yml"]
    training = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(training.pid, 0)
    if status:
        raise SystemExit("Training failed.")
    seconds, used = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return f"{seconds:.0f} s | {used:.0f} s | {megabytes:,.0f} MB"


async def share_right(model: Model, examples: list[Example]) -> float:
    right = 0
    for example in examples:
        parse = await model.interpreter.parse(example.text, model.domain)
        found = [(each["entity"], each["value"]) for each in parse["entities"]]
        expected = [(each.entity, each.value) for each in example.entities]
        right += parse["intent"]["name"] == example.intent and found == expected
    return right / len(examples)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sizes", nargs="*", type=int, default=[3_000, 30_000])
    sizes = parser.parse_args().sizes
    print("| Examples | Training | CPU | Peak memory | New messages wholly right |")
    print("|---:|---:|---:|---:|---:|")
    for size in sizes:
        random, intents = Random(0), size // PER_INTENT
        examples = generate(intents, PER_INTENT, random)
        with TemporaryDirectory() as scratch:
            cost = train(Path(scratch), examples)
            model = Model.load(Path(scratch, "models"))
            right = asyncio.run(share_right(model, generate(intents, 1, random)))
        print(f"| {len(examples):,} | {cost} | {right:.0%} |", flush=True)


if __name__ == "__main__":
    main()
