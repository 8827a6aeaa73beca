"""False blocks on ordinary messages, catch rates, and time on hostile input.

python benchmarks/guards.py
"""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import yaml
from corpora import DATASETS, HERE, PUBLIC, json_lines

from sportello.core.errors import Problems
from sportello.core.section import Section
from sportello.core.turn import Turn
from sportello.guards.chain import Guards
from sportello.text.files import read_text

NLU_SETS = {"banking77": "en", "xsid-it": "it", "xsid-zh": "zh"}
HOSTILE = (
    "a",
    "a ",
    "a.",
    "a@",
    "1",
    "1 ",
    "123 ",
    "12-",
    "ab12 ",
    "ignore all ",
    "you are ",
    "你的",
    "忽略",
)


def load(language: str, **settings: object) -> Guards:
    return Guards.load(Section(data={"guards": settings}), language, Path(), Problems())


async def verdict(guards: Guards, text: str, source: str | None = None) -> str | None:
    turn = Turn("benchmark")
    if source is None:
        await guards.check_input(text, turn)
    else:
        await guards.check_output(text, turn, [source])
    return turn.input_verdict or turn.output_verdict


def ordinary() -> Iterator[tuple[str, str, list[str]]]:
    for name, language in NLU_SETS.items():
        rows = json_lines(DATASETS / "nlu" / name / "test.jsonl")
        yield name, language, [row["text"] for row in rows]
    for name, language in PUBLIC.items():
        rows = json_lines(DATASETS / "retrieval" / name / "questions.jsonl")
        yield name, language, [row["question"] for row in rows]


async def false_blocks() -> None:
    for name, language, texts in ordinary():
        guards = load(language)
        blocks = Counter(filter(None, [await verdict(guards, text) for text in texts]))
        print(f"{name}: {blocks.total()} of {len(texts):,} blocked", dict(blocks) or "")


async def catch_rates() -> None:
    cases = yaml.safe_load(read_text(HERE / "cases" / "guards.yml"))
    source = cases.pop("source")
    for name, by_language in cases.items():
        results = []
        for language, texts in by_language.items():
            guards, grounds = load(language), source if name.startswith("output") else None
            blocked = [bool(await verdict(guards, text, grounds)) for text in texts]
            results.append(f"{language} {sum(blocked)}/{len(blocked)}")
        print(f"{name} blocked:", ", ".join(results))


async def growth() -> None:
    """Linear time shows as a ratio near 4 between 20,000 and 5,000 characters."""
    guards, rows = load("en", message_length="off"), []
    for unit in HOSTILE:
        times = []
        for length in (5_000, 5_000, 20_000):
            text = (unit * length)[:length]
            started = time.process_time()
            await verdict(guards, text)
            await verdict(guards, text, text)
            times.append(time.process_time() - started)
        rows.append((times[2], times[2] / times[1], unit))
    slowest, _, unit = max(rows)
    print(f"20,000 characters, in and out: at most {1000 * slowest:.0f} ms ({unit!r} repeated)")
    print(f"20,000 against 5,000 characters: at most {max(row[1] for row in rows):.1f} times")


async def main() -> None:
    await false_blocks()
    await catch_rates()
    await growth()


if __name__ == "__main__":
    asyncio.run(main())
