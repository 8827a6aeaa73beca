"""The conversations that both servers are timed on."""

import asyncio
import time
from dataclasses import dataclass
from itertools import cycle, islice
from statistics import median

import aiohttp

SCRIPT = (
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

SMALL_TALK = ("hello there", "are you a bot?", "thank you so much", "can you help me?", "bye now")
"""No action server is called for these."""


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

    async def talk(self, sender: str, turns: int, script: tuple[str, ...] = SCRIPT) -> list[float]:
        return [await self.say(sender, message) for message in islice(cycle(script), turns)]

    async def first_reply(self) -> None:
        deadline = time.monotonic() + 600
        while time.monotonic() < deadline:
            try:
                await self.say("first", SCRIPT[0])
                return
            except aiohttp.ClientError:
                await asyncio.sleep(0.02)
        raise SystemExit("The server did not start.")

    async def median_turn(self) -> float:
        return median([ms for n in range(20) for ms in await self.talk(f"one-{n}", len(SCRIPT))])

    async def time_per_turn(self, clients: int = 16, conversations: int = 3) -> float:
        async def client(number: int) -> None:
            for each in range(conversations):
                await self.talk(f"many-{number}-{each}", len(SCRIPT))

        started = time.perf_counter()
        await asyncio.gather(*map(client, range(clients)))
        return (time.perf_counter() - started) * 1000 / (clients * conversations * len(SCRIPT))

    async def turn_500(self) -> float:
        """The median of turns 501 to 510.

        Talking that far would take Rasa most of an hour, so each server plays the script twice
        and is then given its own second round's events 48 times more.
        """
        await self.talk("long", len(SCRIPT))
        first = await self._events("long")
        await self.talk("long", len(SCRIPT))
        second = (await self._events("long"))[len(first) :]
        more = [event | {"timestamp": None} for event in second * 12]
        for _ in range(4):
            path = "/conversations/long/tracker/events?include_events=NONE"
            async with self.session.post(path, json=more) as response:
                response.raise_for_status()
        return median(await self.talk("long", len(SCRIPT)))

    async def turn_1000_over_turn_10(self) -> float:
        """Late and early turns are taken in alternation, so that noise falls on both alike."""
        await self.talk("longest", 1000, SMALL_TALK)
        late, early = [], []
        for number in range(40):
            await self.talk(f"short-{number}", 10, SMALL_TALK)
            early += await self.talk(f"short-{number}", len(SMALL_TALK), SMALL_TALK)
            late += await self.talk("longest", len(SMALL_TALK), SMALL_TALK)
        return median(late) / median(early)

    async def _events(self, sender: str) -> list[dict[str, object]]:
        async with self.session.get(f"/conversations/{sender}/tracker?include_events=ALL") as reply:
            return list((await reply.json())["events"])
