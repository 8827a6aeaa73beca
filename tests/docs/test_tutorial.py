"""Follows docs/tutorial.md from top to bottom, as a reader would."""

import re
import shlex

import httpx
import yaml

from tests.support.command import sportello
from tests.support.folders import write_files
from tests.support.manual import ROOT, blocks
from tests.support.serving import serve

TUTORIAL = ROOT / "docs" / "tutorial.md"
PASSWORD = "a-password-of-your-own"


def test_the_tutorial(tmp_path):
    for block in blocks("console", "yaml", "python", "markdown", pages=[TUTORIAL]):
        if block.language == "console":
            for session in block.text.split("$ sportello ")[1:]:
                run_session(tmp_path, *session.splitlines())
        elif (tmp_path / block.file).exists():
            add_entries(tmp_path / block.file, block.text)
        else:
            write_files(tmp_path, {block.file: block.text.partition("\n")[2]})


def run_session(folder, command, *lines):
    """Types the `>` lines. The others must be printed, in order; `…` stands for anything."""
    if command == "run":
        return visit_chat_and_monitor(folder)
    typed = "".join(f"{line[2:]}\n" for line in lines if line.startswith("> "))
    done = sportello(folder, *shlex.split(command), typed=typed)
    assert "warning" not in done.stderr.lower(), done.stderr
    printed = iter((done.stderr + done.stdout).splitlines())
    for line in lines:
        if not line.startswith("> "):
            pattern = ".*".join(map(re.escape, line.split("…")))
            found = any(re.fullmatch(pattern, each) for each in printed)
            assert found, f"{line}\nis not in\n{done.stderr}{done.stdout}"
    return None


def add_entries(path, text):
    content = yaml.safe_load(path.read_text(encoding="utf-8"))
    for key, entries in yaml.safe_load(text).items():
        is_list = isinstance(entries, list)
        content[key] = content.get(key, []) + entries if is_list else content[key] | entries
    path.write_text(yaml.safe_dump(content), encoding="utf-8")


def visit_chat_and_monitor(folder):
    with serve(folder) as server, httpx.Client(base_url=server.url, timeout=60) as client:
        assert client.get("/chat").status_code == 200
        message = {"sender": "anna", "message": "where can I park?"}
        assert "car park" in client.post("/webhooks/rest/webhook", json=message).text
        signed_in = client.post("/auth/token", data={"username": "ada", "password": PASSWORD})
        bearer = {"Authorization": f"Bearer {signed_in.json()['access_token']}"}
        assert client.get("/monitor/api/summary", headers=bearer).status_code == 200
        assert client.get("/monitor", follow_redirects=True).url.path == "/monitor/sign-in"
