"""Runs the commands of docs/environments.md and docs/documents.md against real servers."""

import asyncio
import os
import shutil
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import httpx
import pytest

from sportello import train
from tests.support.documents import pdf, site
from tests.support.folders import write_files
from tests.support.manual import ROOT, blocks
from tests.support.scripted_http import scripted
from tests.support.serving import serve

SHOW, _, NIGHTLY, CALL = blocks("sh", pages=[ROOT / "docs/documents.md"])
BUILD, INSTALL, ROLL_BACK, ROLL_BACK_BY_CALL = blocks("sh", pages=[ROOT / "docs/environments.md"])
[CREDENTIALS] = blocks("yaml", pages=[ROOT / "docs/environments.md"])

STEPS = "[{intent: greet}, {action: utter_greet}]"
PROJECT = {
    "config.yml": "{language: en, encoder: none}",
    "credentials.yml": CREDENTIALS.text,
    "data/rules.yml": f"rules: [{{rule: greet, steps: {STEPS}}}]",
    "tests/test_stories.yml": f"stories: [{{story: greet, steps: {STEPS}}}]",
    "actions/__init__.py": "",
    "documents/parking.md": "# Parking\nParking costs 10 euro a day.",
}
SECRETS = {"REST_TOKEN": "r" * 32, "TOKEN": "t" * 32, "SPORTELLO_AUTH_TOKEN": "t" * 32}


def run(block, folder, url="", **variables):
    script = block.text.replace("https://bot.example.org", url)
    done = subprocess.run(
        ["bash", "-ec", script.replace("https://clinic.example.org", url)],
        cwd=folder,
        env=os.environ | SECRETS | variables | {"PATH": search_path()},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def search_path():
    return os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])


def replies_with(client, server, greeting, price):
    """Waits until six new connections in a row, to whichever worker, get these replies."""
    url, in_a_row, deadline = f"{server.url}/webhooks/rest/webhook", 0, time.monotonic() + 90
    while in_a_row < 6:
        messages = ({"sender": "a", "message": each} for each in ("/greet", "parking costs"))
        replies = [client.post(url, json=each) for each in messages]
        assert [each.status_code for each in replies] == [200, 200]
        is_right = greeting in replies[0].text and f"{price} euro" in replies[1].text
        in_a_row = in_a_row + 1 if is_right else 0
        assert time.monotonic() < deadline, [each.text for each in replies]
        time.sleep(0 if is_right else 0.5)


@pytest.fixture
def says():
    headers = {"Authorization": f"Bearer {SECRETS['REST_TOKEN']}", "Connection": "close"}
    with httpx.Client(headers=headers, timeout=60) as client:
        yield partial(replies_with, client)


@pytest.fixture
def production(tmp_path):
    """It serves the release "one", and "two" is ready to be unpacked."""

    def staging(release):
        responses = f"responses: {{utter_greet: [{{text: Hello from {release}}}]}}"
        domain = {"domain.yml": f"intents: [greet]\n{responses}"}
        return write_files(tmp_path / "staging", PROJECT | domain)

    train(staging("one")).save(tmp_path / "production/models/one.sportello")
    os.utime(tmp_path / "production/models/one.sportello", (1, 1))
    run(BUILD, staging("two"), RELEASE="two")
    return write_files(tmp_path / "production", {"credentials.yml": CREDENTIALS.text})


def test_a_document_is_shown_as_it_is_read(tmp_path):
    folder = write_files(tmp_path, {"documents/prices.pdf": pdf("A blood test is free.")})
    assert run(SHOW, folder) == "## prices (prices.pdf)\nA blood test is free.\n\n"


async def pull_nightly(folder, price):
    pages = {"/help/": f"<h1>Parking</h1>Parking costs {price} euro a day."}
    async with scripted(site(pages)) as website:
        return await asyncio.to_thread(run, NIGHTLY, folder, website.url)


def test_a_release_fresh_documents_and_a_rollback_that_lasts(production, says, tmp_path):
    database = {"SPORTELLO_DATABASE": f"sqlite:///{production}/.sportello/sportello.db"}
    with serve(production, "--workers", 2, "--enable-api", env=SECRETS) as server:
        says(server, "from one", 10)
        run(INSTALL, production, RELEASE="two")
        says(server, "from two", 10)
        elsewhere = shutil.copytree(production / "models", tmp_path / "elsewhere/models").parent

        write_files(production, {"documents/parking.md": "# Parking\nParking costs 20 euro a day."})
        assert httpx.post(f"{server.url}/documents/refresh", timeout=60).status_code == 401
        assert '"changed":["parking.md"]' in run(CALL, production, server.url)
        says(server, "from two", 20)
        run(ROLL_BACK_BY_CALL, production, server.url, PREVIOUS="one")
        says(server, "from one", 20)

        (production / "documents/parking.md").unlink()
        assert "removed: parking.md" in asyncio.run(pull_nightly(production, 30))
        says(server, "from one", 30)

    # Another machine has only the trained files, of which "two" is the newest.
    shutil.copytree(production / "documents", elsewhere / "documents")
    shutil.copy(production / "credentials.yml", elsewhere)
    with serve(elsewhere, env=SECRETS | database) as server:
        says(server, "from one", 30)
        listed = run(ROLL_BACK, production, PREVIOUS="two")
        assert [line[0] for line in listed.splitlines() if "one_docs" in line] == ["*"]
        says(server, "from two", 30)
    assert not any(b"r" * 32 in each.read_bytes() for each in (production / "models").iterdir())
