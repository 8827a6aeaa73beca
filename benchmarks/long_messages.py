"""The server's processor time for the longest permitted messages, in usual messages.

    python -m benchmarks.long_messages FOLDER [FOLDER ...]

Each folder is a project, which is trained if need be. The usual messages are its own examples.
"""

import sys
import tempfile
from pathlib import Path
from uuid import uuid4

import httpx
import psutil

from sportello.core.limits import limits
from sportello.project.loading import load_project
from sportello.runtime.training import ensure_model
from tests.support.serving import serve

PIECES = (
    *(
        "1 ",
        "1,",
        "1/2 ",
        "+1 202 ",
        "a@b.",
        "may 1 to ",
        "one ",
        "monday ",
        "1 may 1 to ",
        "friday 29 february at 5 ",
    ),
    *("一月一日到", "明天", "a", "a.", "a@", "?", "yes, and not this but ", "Anna Rossi "),
    "We met on the bridge, and talked of a plan for the first week. ",
)
USUAL = 40


def measure(folder: Path) -> None:
    ensure_model(folder)
    examples = [each.text for each in load_project(folder).nlu.examples]
    usual = examples[:: max(len(examples) // USUAL, 1)]
    longest = limits().max_message_chars
    floods = {piece: piece * (longest // len(piece)) for piece in PIECES}
    floods["its examples, joined"] = (" ".join(examples) * longest)[:longest]
    with (
        tempfile.TemporaryDirectory() as scratch,
        serve(folder, "--connector", "rest", "--database", f"sqlite:///{scratch}/db") as server,
        httpx.Client(base_url=server.url, timeout=600) as client,
    ):
        process = psutil.Process(server.process.pid)

        def cost(texts: list[str]) -> float:
            """The mean, each in a new conversation."""
            before = sum(process.cpu_times()[:2])
            for text in texts:
                body = {"sender": uuid4().hex, "message": text}
                client.post("/webhooks/rest/webhook", json=body).raise_for_status()
            return (sum(process.cpu_times()[:2]) - before) / len(texts)

        cost([*usual[:10], " ".join(PIECES) * 3])
        unit = cost(usual)
        ratios = {name: cost([text]) / unit for name, text in floods.items()}
    print(f"{folder.name}: a usual message takes {unit * 1000:.1f} ms")
    for name in sorted(ratios, key=ratios.__getitem__, reverse=True)[:4]:
        print(f"  {ratios[name]:6.1f}  {name!r}")


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        measure(Path(argument).resolve())
