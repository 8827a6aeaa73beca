"""Trains and serves the bot with one command-line program, Sportello's or Rasa's."""

import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil
import yaml

_LEFT_OUT = ("Duckling", "Spacy")


@dataclass
class Contender:
    command: str
    folder: Path

    def copy_bot(self, bot: Path, action_port: int) -> None:
        for source in (bot / "domain.yml", *(bot / "data").rglob("*.yml")):
            target = self.folder / source.relative_to(bot)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)
        config = yaml.safe_load((bot / "config.yml").read_text(encoding="utf-8"))
        config["pipeline"] = [c for c in config["pipeline"] if not c["name"].startswith(_LEFT_OUT)]
        endpoints = {"action_endpoint": {"url": f"http://127.0.0.1:{action_port}/webhook"}}
        files = {"config": config, "endpoints": endpoints, "credentials": {"rest": None}}
        for name, content in files.items():
            (self.folder / f"{name}.yml").write_text(yaml.safe_dump(content), encoding="utf-8")

    def train_briefly(self, model: Path) -> None:
        """Rasa's networks keep their size, and so their cost to serve, however long they train."""
        self.edit("config.yml", "epochs: 40", "epochs: 10")  # TED
        self.edit("config.yml", "epochs: 100", "epochs: 40")  # DIET
        self.seconds_for("train", "--augmentation", "0")
        shutil.move(next((self.folder / "models").iterdir()), model)

    def seconds_for(self, *arguments: str) -> float:
        started = time.perf_counter()
        with self.running(*arguments) as process:
            if process.wait():
                raise SystemExit((self.folder / "output.log").read_text(encoding="utf-8")[-2000:])
        return time.perf_counter() - started

    @contextmanager
    def running(self, *arguments: str) -> Iterator[subprocess.Popen[bytes]]:
        environment = os.environ | {"RASA_TELEMETRY_ENABLED": "false"}
        with (self.folder / "output.log").open("wb") as log:
            process = subprocess.Popen(
                [self.command, *arguments], cwd=self.folder, env=environment, stdout=log, stderr=log
            )
            try:
                yield process
            finally:
                process.kill()
                process.wait()

    def edit(self, name: str, old: str, new: str) -> None:
        path = self.folder / name
        text = path.read_text(encoding="utf-8")
        if old not in text:
            raise SystemExit(f"{name} does not hold {old!r}. Is the bot financial-demo?")
        path.write_text(text.replace(old, new, 1), encoding="utf-8")


def megabytes(process: subprocess.Popen[bytes]) -> float:
    parent = psutil.Process(process.pid)
    return sum(each.memory_info().rss for each in (parent, *parent.children(True))) / 1e6
