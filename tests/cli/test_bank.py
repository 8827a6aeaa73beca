"""The bank example on a real server and a real ledger: money moves exactly once."""

import sqlite3
from contextlib import closing
from uuid import uuid4

import httpx
import pytest

from sportello.cli.init import Template, copy_template
from tests.support.command import sportello
from tests.support.folders import write_files
from tests.support.serving import serve

DIES_AFTER_PAYING = """
import os
from pathlib import Path

from .ledger import Ledger

pay = Ledger.pay


def pay_and_die(*arguments):
    paid = pay(*arguments)
    if Path("doomed").exists():
        Path("doomed").unlink()
        os._exit(9)
    return paid


Ledger.pay = pay_and_die
"""
SENT = "I have sent $50.00 to Ben."


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bank")
    copy_template(Template.BANK, folder)
    config = "{language: en, repair: true, encoder: none}"
    write_files(folder, {"config.yml": config, "actions/crash.py": DIES_AFTER_PAYING})
    sportello(folder, "train")
    return folder


def say(server, customer, text, message_id=None):
    message = {"sender": customer, "message": text, "message_id": message_id or uuid4().hex}
    answer = httpx.post(f"{server.url}/webhooks/rest/webhook", json=message, timeout=120)
    return answer.raise_for_status().json()[-1]["text"]


def payments(bank, customer):
    query = "SELECT party, cents FROM entries WHERE customer = ? AND kind = 'payment'"
    with closing(sqlite3.connect(bank / "ledger.db")) as books:
        return books.execute(query, (f"guest {customer}",)).fetchall()


def test_a_yes_delivered_twice_pays_once_and_a_second_transfer_pays_again(bank):
    with serve(bank) as server:
        say(server, "anna", "send $50 to Ben")
        assert [say(server, "anna", "yes", "m1") for _ in range(2)] == [SENT, SENT]
        assert say(server, "anna", "yes") != SENT
        assert payments(bank, "anna") == [("Ben", -5000)]

        say(server, "anna", "send $50 to Ben")
        assert say(server, "anna", "yes") == SENT
        assert payments(bank, "anna") == [("Ben", -5000)] * 2


@pytest.mark.parametrize(
    "afterwards",
    [[("yes", "m1")], [("hello?", None), ("what's my balance?", None), ("yes please", None)]],
    ids=["delivered again", "typed again later"],
)
def test_a_server_that_dies_between_paying_and_replying_pays_once(bank, afterwards):
    customer = uuid4().hex
    with serve(bank) as server:
        say(server, customer, "send $50 to Ben")
        (bank / "doomed").touch()
        with pytest.raises(httpx.TransportError):
            say(server, customer, "yes", "m1")
    assert payments(bank, customer) == [("Ben", -5000)]

    with serve(bank) as server:
        replies = [say(server, customer, *message) for message in afterwards]
    assert replies[-1] == SENT
    assert payments(bank, customer) == [("Ben", -5000)]
