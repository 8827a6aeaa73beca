"""Runs the real `sportello` server on a free loopback port."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
import psutil

START_TIMEOUT = 120


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@dataclass
class Served:
    url: str
    process: subprocess.Popen
    log_file: Path
    verify: object = True

    def log(self):
        """Everything that the server has printed."""
        return self.log_file.read_text(encoding="utf-8")

    def stop(self):
        """Asks the server to drain, and returns its exit code."""
        self.process.terminate()
        try:
            return self.process.wait(30)
        except subprocess.TimeoutExpired:
            for worker in psutil.Process(self.process.pid).children(recursive=True):
                worker.kill()
            self.process.kill()
            raise

    def wait_until_up(self):
        deadline = time.monotonic() + START_TIMEOUT
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                httpx.get(
                    f"{self.url}/health", timeout=START_TIMEOUT, verify=self.verify
                ).raise_for_status()
                return
            except httpx.TransportError:
                time.sleep(0.1)
        raise AssertionError(f"The server did not start:\n{self.log()}")


@contextmanager
def serve(folder, *flags, env=None, command="run", port=None, trust=None):
    """`sportello <command> <flags>` in `folder`, stopped when the block ends.

    `trust` is an SSL context, for a server that speaks HTTPS.
    """
    port = port or free_port()
    arguments = [sys.executable, "-m", "sportello", command, "-p", str(port), *map(str, flags)]
    with tempfile.TemporaryDirectory() as scratch:
        log_file = Path(scratch) / "server.log"
        with log_file.open("wb") as log:
            process = subprocess.Popen(
                arguments, cwd=folder, env=os.environ | (env or {}), stdout=log, stderr=log
            )
        served = Served(
            f"http{'s' if trust else ''}://127.0.0.1:{port}", process, log_file, trust or True
        )
        try:
            served.wait_until_up()
            yield served
        finally:
            served.stop()


def is_healthy(**env):
    """What the Dockerfile's HEALTHCHECK says under these variables."""
    text = (Path(__file__).parents[2] / "Dockerfile").read_text(encoding="utf-8")
    line = next(each for each in text.splitlines() if each.startswith("HEALTHCHECK"))
    command = [sys.executable, *json.loads(line.partition(" CMD ")[2])[1:]]
    return not subprocess.run(command, env=os.environ | env, capture_output=True).returncode
