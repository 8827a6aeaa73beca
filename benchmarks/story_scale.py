"""python -m benchmarks.story_scale

Trains 200 and 2,000 generated stories with checkpoints and `or` steps, and compares the costs.
"""

import os
import random
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

STORIES_PER_TOPIC = 10


def write_project(folder: Path, story_count: int) -> None:
    """Each topic opens with one story, whose checkpoint leads to nine more, two levels deep."""
    chance = random.Random(0)
    answers = [f"answer_{n}" for n in range(40)]
    topics = [f"topic_{n}" for n in range(story_count // STORIES_PER_TOPIC)]
    responses = [f"utter_{n}" for n in range(story_count // 4)]

    def exchange(*intents: str) -> list[object]:
        return [
            {"or": [{"intent": each} for each in intents]},
            {"action": chance.choice(responses)},
        ]

    stories = []
    for topic in topics:
        opening = [*exchange(topic), *exchange(*chance.sample(answers, 2)), {"checkpoint": topic}]
        stories.append({"story": topic, "steps": opening})
        unused = iter(chance.sample(answers, 2 * STORIES_PER_TOPIC))
        for number in range(1, STORIES_PER_TOPIC):
            entrance = topic if number <= 3 else f"{topic}_{number % 3 + 1}"
            steps = [{"checkpoint": entrance}, *exchange(next(unused), next(unused))]
            steps += exchange(chance.choice(answers))
            steps += [{"checkpoint": f"{topic}_{number}"}] * (number <= 3)
            stories.append({"story": f"{topic} {number}", "steps": steps})
    domain = {"intents": topics + answers, "responses": {r: [{"text": r}] for r in responses}}
    (folder / "data").mkdir()
    files = {"config": {"language": "en"}, "domain": domain, "data/stories": {"stories": stories}}
    for name, content in files.items():
        (folder / f"{name}.yml").write_text(yaml.safe_dump(content), encoding="utf-8")


def main() -> None:
    print("| Stories | Training | Peak memory |\n|---:|---:|---:|")
    for count in (200, 2_000):
        with TemporaryDirectory() as scratch:
            write_project(Path(scratch), count)
            started = time.perf_counter()
            command = [sys.executable, "-m", "sportello", "train"]
            training = subprocess.Popen(command, cwd=scratch, stdout=subprocess.DEVNULL)
            _, status, usage = os.wait4(training.pid, 0)
            if status:
                raise SystemExit("Training failed.")
            seconds = time.perf_counter() - started
            print(f"| {count:,} | {seconds:.1f} s | {usage.ru_maxrss / 1000:,.0f} MB |")


if __name__ == "__main__":
    main()
