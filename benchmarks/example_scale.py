"""Trains understanding on generated projects of growing size, and prints what it cost.

    python -m benchmarks.example_scale [EXAMPLES ...]

Each project has a hundred examples for each intent, and ten kinds of entity.
"""

import argparse
import asyncio
import resource
import sys
import time
from itertools import product
from pathlib import Path
from random import Random

from sportello.core.domain import Domain
from sportello.core.errors import Problems
from sportello.nlu.interpreter import Interpreter
from sportello.nlu.training import train_nlu
from sportello.project.examples import Annotation, Example, NluData
from sportello.project.model import Project
from sportello.text.encoders import Encoders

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


async def share_right(interpreter: Interpreter, examples: list[Example]) -> float:
    right = 0
    for example in examples:
        parse = await interpreter.parse(example.text, Domain())
        found = [(each["entity"], each["value"]) for each in parse["entities"]]
        expected = [(each.entity, each.value) for each in example.entities]
        right += parse["intent"]["name"] == example.intent and found == expected
    return right / len(examples)


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sizes", nargs="*", type=int, default=[3_000, 30_000])
    print("| Examples | Training | CPU | Peak memory | New messages wholly right |")
    print("|---:|---:|---:|---:|---:|")
    for size in sorted(parser.parse_args().sizes):
        random, intents = Random(0), size // PER_INTENT
        examples = tuple(generate(intents, PER_INTENT, random))
        started, used = time.perf_counter(), time.process_time()
        interpreter = train_nlu(Project(Path(), nlu=NluData(examples)), Encoders(), Problems())
        cost = f"{time.perf_counter() - started:.0f} s | {time.process_time() - used:.0f} s"
        right = asyncio.run(share_right(interpreter, generate(intents, 1, random)))
        row = f"{len(examples):,} | {cost} | {peak_megabytes():,.0f} MB | {right:.0%}"
        print(f"| {row} |", flush=True)


if __name__ == "__main__":
    main()
