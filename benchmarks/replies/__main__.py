"""How often a bot that has only descriptions understands what people said to it.

    python -m benchmarks.replies FOLDER... [--sample N] [--misses] [--weights FOLDER]

Each folder has `bot.json` and `cases.jsonl`, as docs/reader.md describes.
"""

import argparse
from pathlib import Path

from benchmarks.replies import direct, served
from benchmarks.replies.cases import KINDS, Bot, report


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.replies", description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--sample", type=int, help="cases of each kind (default: all)")
    parser.add_argument("--misses", action="store_true", help="show each case that went wrong")
    parser.add_argument("--weights", type=Path, help="score the reader alone, with these weights")
    options = parser.parse_args()
    rows = []
    for bot in (Bot.read(folder, options.sample) for folder in options.folders):
        outcomes = direct.play(bot, options.weights) if options.weights else served.play(bot)
        rows.append(report(bot, outcomes, options.misses))
    print(f"| Bot | {' | '.join(KINDS)} | Harm |", "|---" * (len(KINDS) + 2) + "|", *rows, sep="\n")


if __name__ == "__main__":
    main()
