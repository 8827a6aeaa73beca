"""The conversations that both servers are timed on."""

import asyncio
import time
from dataclasses import dataclass
from itertools import cycle, islice
from statistics import median
from uuid import uuid4

import aiohttp

HEAVY = (
    "hello there",
    "how much money is in my account?",
    "who can I send money to?",
    "I want to transfer money",
    "yes",
    '/inform{"PERSON": "Katy Parrow"}',
    '/inform{"amount-of-money": 50}',
    "yes please",
    "are you a bot?",
    "thank you so much",
)
"""Eight messages go through the model and two are buttons; seven call the action server."""

LIGHT = ("hello there", "are you a bot?", "thank you so much", "can you help me?", "bye now")
"""Rules answer these. The action server is called only to start the session."""


@dataclass
class Client:
    session: aiohttp.ClientSession

    async def say(self, sender: str, message: str) -> float:
        """Milliseconds until the whole reply has arrived."""
        started = time.perf_counter()
        body = {"sender": sender, "message": message}
        async with self.session.post("/webhooks/rest/webhook", json=body) as response:
            response.raise_for_status()
            await response.read()
        return (time.perf_counter() - started) * 1000

    async def talk(self, sender: str, turns: int, script: tuple[str, ...] = HEAVY) -> list[float]:
        return [await self.say(sender, message) for message in islice(cycle(script), turns)]

    async def first_reply(self) -> None:
        deadline = time.monotonic() + 600
        while time.monotonic() < deadline:
            try:
                await self.say("first", HEAVY[0])
                return
            except aiohttp.ClientError:
                await asyncio.sleep(0.02)
        raise SystemExit("The server did not start.")

    async def median_turn(self, script: tuple[str, ...], turns: int = 200) -> float:
        senders = (uuid4().hex for _ in range(turns // len(script)))
        return median([ms for each in senders for ms in await self.talk(each, len(script), script)])

    async def time_per_turn(
        self, script: tuple[str, ...], clients: int = 16, turns_each: int = 30
    ) -> float:
        async def client() -> None:
            for _ in range(turns_each // len(script)):
                await self.talk(uuid4().hex, len(script), script)

        started = time.perf_counter()
        await asyncio.gather(*(client() for _ in range(clients)))
        return (time.perf_counter() - started) * 1000 / (clients * turns_each)

    async def actions(self, script: tuple[str, ...]) -> list[str]:
        """What the server does in the conversation, which shows whether both did the same work."""
        await self.talk(sender := uuid4().hex, len(script), script)
        return [str(e["name"]) for e in await self._events(sender) if e["event"] == "action"]

    async def turn_500(self) -> float:
        """The median of turns 501 to 510.

        Talking that far would take Rasa most of an hour, so each server plays the script twice
        and is then given its own second round's events 48 times more.
        """
        await self.talk("long", len(HEAVY))
        first = await self._events("long")
        await self.talk("long", len(HEAVY))
        second = (await self._events("long"))[len(first) :]
        more = [event | {"timestamp": None} for event in second * 12]
        for _ in range(4):
            path = "/conversations/long/tracker/events?include_events=NONE"
            async with self.session.post(path, json=more) as response:
                response.raise_for_status()
        return median(await self.talk("long", len(HEAVY)))

    async def turn_1000_over_turn_10(self) -> float:
        """Late and early turns are taken in alternation, so that noise falls on both alike."""
        await self.talk("longest", 1000, LIGHT)
        late, early = [], []
        for number in range(40):
            await self.talk(f"short-{number}", 10, LIGHT)
            early += await self.talk(f"short-{number}", len(LIGHT), LIGHT)
            late += await self.talk("longest", len(LIGHT), LIGHT)
        return median(late) / median(early)

    async def _events(self, sender: str) -> list[dict[str, object]]:
        async with self.session.get(f"/conversations/{sender}/tracker?include_events=ALL") as reply:
            return list((await reply.json())["events"])
