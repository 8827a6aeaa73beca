from contextlib import AsyncExitStack

import pytest

from sportello.answers.desk import HelpDesk
from sportello.answers.indexing import build_index
from sportello.core import events as ev
from sportello.core.action import Context
from sportello.core.domain import Domain
from sportello.core.errors import Problems
from sportello.core.names import ACTION_ANSWER
from sportello.core.section import Section
from sportello.core.tracker import Tracker
from sportello.core.turn import Turn
from sportello.guards.chain import Guards
from sportello.project.model import Config, Project
from sportello.text.encoders import Encoders
from tests.support.folders import write_files

PAGES = {
    "vpn.md": """
        ---
        url: https://it.example.edu/vpn
        ---
        # VPN
        ## Set up the VPN on Windows
        Install the Windows client and connect to vpn.example.edu.
        ## Set up the VPN on a Mac
        Install the macOS client and allow its extension.
        """,
    "printing.md": "# Printing\nA colour page costs 20 cents. Printers are in the library.",
    "password.md": "# Reset a password\nIf you forgot your password, come to the help desk.",
}


@pytest.fixture
def make_index(tmp_path):
    def make(pages=PAGES, language="en", encoders=None, **settings):
        folder = write_files(tmp_path / "documents", pages)
        config = Config(language=language, settings=Section(data={"encoder": "none"} | settings))
        project = Project(tmp_path, config, documents=folder)
        return build_index(project, encoders or Encoders(), Problems())

    return make


@pytest.fixture
async def chat(make_index, tmp_path):
    """Opens a conversation with a help desk: `ask = chat(...)`, then `await ask(text)`."""

    def start(config=None, endpoints=None, tools=(), language="en", pages=PAGES, **given):
        settings = Section(data=config or {})
        index = given.get("index") or make_index(pages, language)
        desk = HelpDesk(index, settings, Section(data=endpoints or {}), language, Problems())
        stack.push_async_callback(desk.close)
        guards = Guards.load(settings, language, tmp_path, Problems())
        actions, tracker = desk.actions(tools, guards.check_output), Tracker("anna")
        tracker.extend([ev.SlotSet(*each) for each in given.get("slots", {}).items()])

        async def ask(text, action=ACTION_ANSWER):
            turn = Turn("anna", text)
            tracker.add(ev.UserUttered(text))
            context = Context(action, tracker, Domain(), turn, language)
            await actions[action](context)
            turn.events = [ev.BotUttered(each["text"], metadata=each) for each in context.messages]
            tracker.extend(turn.events)
            return turn

        return ask

    async with AsyncExitStack() as stack:
        yield start
