"""python -m benchmarks.speed.memory [TEMPLATE ...]

The server's resident size once it has heard each message of the template's own tests.
"""

import asyncio
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp

from benchmarks.speed.__main__ import free_port
from benchmarks.speed.contender import Contender, megabytes
from benchmarks.speed.conversations import Client


async def memory_of(bot: Contender) -> float:
    tests = (bot.folder / "tests" / "conversations.yml").read_text(encoding="utf-8")
    with bot.running("run", "--connector", "rest", "-p", str(port := free_port())) as server:
        async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as session:
            client = Client(session)
            await client.first_reply()
            for number, case in enumerate(tests.split("- test_case:")):
                for message in re.findall(r"- user: (.+)", case):
                    await client.say(str(number), message.strip('"'))
            return megabytes(server)


def main() -> None:
    print("| Template | Memory |\n|---|---:|")
    for template in sys.argv[1:] or ("minimal", "bank", "helpdesk"):
        with TemporaryDirectory() as scratch:
            bot = Contender(str(Path(sys.executable).with_name("sportello")), Path(scratch))
            bot.seconds_for("init", "--template", template, "--no-prompt")
            bot.seconds_for("train")
            print(f"| `{template}` | {asyncio.run(memory_of(bot)):.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
