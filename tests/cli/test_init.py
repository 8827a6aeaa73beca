import re
import time

import httpx
import pytest

from sportello.cli.init import TEMPLATES, Template
from tests.support.command import sportello
from tests.support.serving import serve


def test_every_template_is_offered():
    assert {path.parent.name for path in TEMPLATES.glob("*/config.yml")} == set(Template)


@pytest.mark.parametrize("template", Template)
def test_a_new_project_trains_without_a_warning_and_passes_its_own_tests(tmp_path, template):
    created = sportello(tmp_path, "init", "--template", template, "--init-dir", "my bot")
    assert "warning" not in created.stderr
    assert len(list(tmp_path.glob("my bot/models/*.sportello"))) == 1
    tested = sportello(tmp_path / "my bot", "test", "--fail-on-prediction-errors")
    assert re.search(r"Conversations.* ([1-9]\d*) of \1\b", tested.stdout), tested.stdout


def test_init_overwrites_nothing(tmp_path):
    (tmp_path / "domain.yml").write_text("mine", encoding="utf-8")
    assert "domain.yml [S901]" in sportello(tmp_path, "init", exit_code=1).stderr
    assert [(each.name, each.read_bytes()) for each in tmp_path.iterdir()] == [
        ("domain.yml", b"mine")
    ]


def test_the_demo_serves_a_chat_and_a_link_that_signs_in_once(tmp_path):
    with serve(tmp_path, command="demo") as server:
        while not (link := re.search(r"http://\S+token=\S+", server.log())):
            time.sleep(0.05)
        with httpx.Client(base_url=server.url, follow_redirects=True, timeout=60) as client:
            assert client.get("/chat").status_code == 200
            question = {"text": "How do I set up the VPN?"}
            assert client.post("/webhooks/rest/webhook", json=question).status_code == 404
            key = {"X-Conversation-Key": "a" * 64}
            assert "VPN" in client.post("/chat/turns", json=question, headers=key).text
            assert client.get(link[0]).url.path == "/monitor/"
            assert "How do I set up the VPN?" in client.get("/monitor/interactions").text
        assert httpx.get(link[0], follow_redirects=True).url.path == "/monitor/sign-in"
        assert server.stop() == 0
    assert (tmp_path / "sportello-demo" / "domain.yml").is_file()
