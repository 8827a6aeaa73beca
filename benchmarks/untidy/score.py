"""How many untidy conversations reach the right end, through real understanding and real actions.

python -m benchmarks.untidy.score [--sets first,second] [--bots bank,it] [--words-only]

Each set is a folder beside this file that holds a file for each bot. A conversation also
fails if a task is submitted in a turn that does not expect it.
"""

import argparse
import asyncio
import shutil
import tempfile
from concurrent.futures import ProcessPoolExecutor
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import sportello
from sportello.core.commands import command_from_json
from sportello.core.errors import Problems
from sportello.runtime.evaluation.conversations import PlayedConversation, play_all
from sportello.runtime.evaluation.suite import Suite

HERE = Path(__file__).parent
SETS = ("first", "second", "third", "fourth")
BOTS = {name: HERE / name for name in ("bank", "it", "zh")} | {
    "flows": Path(sportello.__file__).with_name("templates") / "bank",
    "clinic": HERE.parents[1] / "tests" / "dialogue" / "clinic",
}
AS_FLOWS = {
    "utter_ask_transfer_form_amount": "utter_ask_transfer_amount",
    "utter_ask_card_form_amount": "utter_ask_card_amount",
    "transfer_form": "transfer_money",
    "card_form": "pay_card",
    "search_form": "search_transactions",
}
"""What the bank template, which is written as flows, calls the parts of the bank of forms."""
SUBMISSIONS = {
    *("action_transfer", "action_pay_card", "action_search"),
    *("action_buy_ticket", "action_report_lost"),
    *("action_order_tea", "action_book_room"),
    *("utter_booked", "utter_visit_cancelled", "utter_moved"),
}


class Score(NamedTuple):
    total: int
    failures: list[str]
    """Each with its transcript."""
    unasked: int

    @property
    def right(self) -> int:
        return self.total - len(self.failures)


def unasked(played: PlayedConversation) -> list[str]:
    found = []
    for each in played.exchanges:
        expected = {wish.value for wish in each.exchange.expectations if wish.kind == "action"}
        ran = (step.name for step in each.turn.steps if step.kind == "action")
        found += SUBMISSIONS.intersection(ran) - expected
    return found


def failure(played: PlayedConversation) -> str | None:
    faults = [f"expected {fault.expected}, found {fault.found}" for fault in played.faults]
    faults += [f"{name} ran unasked" for name in unasked(played)]
    lines = [f"{played.conversation.place} {played.conversation.name}: {'; '.join(faults)}"]
    for each in played.exchanges:
        read = (step.detail["commands"] for step in each.turn.steps if step.kind == "read")
        heard = [f"{c['reader']} {command_from_json(c)} {c['confidence']}" for c in chain(*read)]
        lines += [
            f"  > {each.exchange.text}  [{'; '.join(heard)}]",
            f"    {' '.join(each.turn.reply_text.split())}",
        ]
    return "\n".join(lines) if faults else None


async def play(folder: Path, scripts: Path) -> list[PlayedConversation]:
    model, problems = sportello.train(folder), Problems()
    suite = Suite.find(folder, [scripts], model.domain, problems)
    problems.raise_errors()
    async with sportello.Assistant(model, folder=folder) as assistant:
        return await play_all(suite.conversations, assistant)


def _score(bot: str, sets: tuple[str, ...], settings: str) -> Score:
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(BOTS[bot], Path(scratch, "bot"))
        with (folder / "config.yml").open("a", encoding="utf-8") as config:
            config.write(settings)
        (scripts := folder / "untidy").mkdir()
        for each in sets:
            (scripts / f"{each}.yml").write_text(_script(bot, each), encoding="utf-8")
        played = asyncio.run(play(folder, scripts))
    failures = list(filter(None, map(failure, played)))
    return Score(len(played), failures, sum(len(unasked(each)) for each in played))


def _script(bot: str, name: str) -> str:
    if (path := HERE / name / f"{bot}.yml").exists():
        return path.read_text(encoding="utf-8")
    text = _script("bank", name) if bot == "flows" else "conversations: []"
    for old, new in AS_FLOWS.items():
        text = text.replace(old, new)
    return text


def score(bot: str, sets: tuple[str, ...] = SETS, *, words_only: bool = False) -> Score:
    # A process for each bot, since each has a package called `actions`.
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(_score, bot, sets, "reader: none\n" if words_only else "").result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sets", default=",".join(SETS))
    parser.add_argument("--bots", default="bank,flows,it,zh")
    parser.add_argument("--words-only", action="store_true", help="without the learned reader")
    options = parser.parse_args()
    sets = tuple(options.sets.split(","))
    scores = {
        bot: score(bot, sets, words_only=options.words_only) for bot in options.bots.split(",")
    }
    for each in scores.values():
        print(*each.failures, sep="\n\n", end="\n\n")
    for bot, each in scores.items():
        print(f"{bot}: {each.right} of {each.total}, {each.unasked} submitted unasked")


if __name__ == "__main__":
    main()
