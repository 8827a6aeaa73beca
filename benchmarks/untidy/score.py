"""How many untidy conversations reach the right end, through real understanding and real actions.

python benchmarks/untidy/score.py [FOLDER]

FOLDER holds `bank.yml`, `it.yml` and `zh.yml`, for the bank template and the two bots beside this
file. A conversation also fails if a task is submitted in a turn that does not expect it.
"""

import asyncio
import shutil
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import sportello
from sportello.cli.init import TEMPLATES
from sportello.core.errors import Problems
from sportello.runtime.evaluation.conversations import PlayedConversation, play_all
from sportello.runtime.evaluation.scripts import read_conversations

HERE = Path(__file__).parent
BOTS = {"bank": TEMPLATES / "bank", "it": HERE / "it", "zh": HERE / "zh"}
SUBMISSIONS = {
    *("action_transfer", "action_pay_card", "action_search"),
    *("action_buy_ticket", "action_report_lost"),
    *("action_order_tea", "action_book_room"),
}


def faults(played: PlayedConversation) -> list[str]:
    found = [f"expected {fault.expected}, found {fault.found}" for fault in played.faults]
    for each in played.exchanges:
        expected = {wish.value for wish in each.exchange.expectations if wish.kind == "action"}
        submitted = SUBMISSIONS.intersection(tool.name for tool in each.turn.tools)
        found += [f"{name} ran unasked" for name in submitted - expected]
    return found


async def play(folder: Path, script: Path) -> list[PlayedConversation]:
    problems = Problems()
    conversations = read_conversations(script.parent, script, problems)
    problems.raise_errors()
    async with sportello.Assistant(sportello.train(folder), folder=folder) as assistant:
        return await play_all(conversations, assistant)


def score(script: Path) -> tuple[int, int]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(BOTS[script.stem], Path(scratch, "bot"))
        played = asyncio.run(play(folder, script))
    failed = [each for each in played if faults(each)]
    for each in failed:
        print(f"\n{each.conversation.place} {each.conversation.name}: {'; '.join(faults(each))}")
        for exchange in each.exchanges:
            print(f"  > {exchange.exchange.text}\n    {' '.join(exchange.turn.reply_text.split())}")
    return len(played) - len(failed), len(played)


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else HERE / "conversations"
    scripts = sorted(folder.resolve().glob("*.yml"))
    # A process for each bot, since each has a package called `actions`.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        scores = list(pool.map(score, scripts))
    print()
    for script, (right, total) in zip(scripts, scores, strict=True):
        print(f"{script.stem}: {right} of {total}")
    right, total = map(sum, zip(*scores, strict=True))
    print(f"all: {right} of {total} ({right / total:.0%})")


if __name__ == "__main__":
    main()
