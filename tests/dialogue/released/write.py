"""Writes conversations that this release leaves half done, which every later one must carry on:

python -m tests.dialogue.released.write
"""

import asyncio
import json
import tempfile
from pathlib import Path

import sportello
from tests.support.bots import Chat
from tests.support.repair_bots import build_bank

HALF_DONE = {
    "asking": ["send money", "Ben"],
    "reading back": ["send 50 to Ben", "skip"],
    "set aside": ["send 50 to Ben", "skip", "I want to donate"],
    "offered": ["send 50 to Ben", "donate 5", "yes"],
    "offered a person": ["xkqz wvvj"] * 3,
}


async def main():
    with tempfile.TemporaryDirectory() as scratch:
        assistant, stored = build_bank(Path(scratch)), {}
        for name, messages in HALF_DONE.items():
            await Chat(assistant, name).say(*messages)
            stored[name] = [each.to_json() for each in await assistant.store.events(name)]
    target = Path(__file__).with_name(f"{sportello.__version__}.json")
    target.write_text(json.dumps(stored, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main())
