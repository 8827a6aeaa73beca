"""Rebuilds the reader's weights: `python -m training`. docs/reader.md describes the recipe."""

import argparse
import json
import shutil
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
import torch

from sportello.nlu.reader.network import WEIGHTS
from sportello.text.encoders import Encoders
from training.composed import Composer
from training.corpora import Pools, read_corpora
from training.fit import calibrate, optimizer_for, run_phase
from training.lessons import Lesson, Teacher
from training.model import Network
from training.recipe import RECIPES, Recipe
from training.records import plain
from training.written import read_written


class School:
    """Draws lessons from the pools of a mix: "sgd answer" is a corpus's, "it reply" is written."""

    def __init__(self, recipe: Recipe, pools: Pools, excluded: set[str]):
        self._pools, self._excluded = pools, excluded
        self._layout = recipe.base.layout()
        encoder = Encoders().get(recipe.edition.encoder)
        self._vector = cache(lambda text: encoder.read(text).sentence)
        starts = (cases for name, cases in pools.items() if name.endswith(" start"))
        self._jobs = list(dict.fromkeys(case.job for cases in starts for case in cases))

    def drawing(self, mix: dict[str, float], seed: int, held_out=False) -> Callable[[], Lesson]:
        chance = Random(seed)
        teacher = Teacher(self._layout, self._vector, self._jobs, chance)
        composers = {
            language: Composer(read_written(language, held_out), self._jobs, chance)
            for language in ("en", "it", "zh")
        }

        def draw() -> Lesson:
            [pool] = chance.choices(list(mix), list(mix.values()))
            source, kind = pool.rstrip("?").split(" ", 1)
            if source in composers:
                case = composers[source].draw(kind)
            else:
                case = chance.choice(self._pools[f"{source} {kind}"])
            if plain(case.text) in self._excluded:
                return draw()
            return teacher.choice(case) if pool.endswith("?") else teacher.values(case)

        return draw


def train(
    recipe: Recipe, place: int, school: School, work: Path, start: Path | None
) -> dict[str, np.ndarray]:
    """One of its rounds. A phase that has its checkpoint is not run again."""
    torch.manual_seed(0)
    name, network, this = recipe.edition.name, Network(recipe.base), recipe.rounds[place]
    if start:
        network.take_up(dict(np.load(start)))
    optimizer, done = optimizer_for(network), sum(len(e.phases) for e in recipe.rounds[:place])
    for number, phase in enumerate(this.phases, done):
        checkpoint = work / f"{name}-{number}.pt"
        if checkpoint.exists():
            state = torch.load(checkpoint)
            network.load_state_dict(state["network"])
            optimizer.load_state_dict(state["optimizer"])
            continue
        print(f"{name}, phase {number}", file=sys.stderr)
        run_phase(network, optimizer, phase, school.drawing(phase.mix, number))
        torch.save(
            {"network": network.state_dict(), "optimizer": optimizer.state_dict()}, checkpoint
        )
    if start:
        (earlier := Network(recipe.base)).take_up(dict(np.load(start)))
        network.move_towards(earlier, this.kept)
    return network.arrays() | calibrate(network, school.drawing(recipe.check, 0, held_out=True))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("readers", nargs="*", help=f"of {', '.join(RECIPES)} (default: both)")
    parser.add_argument("--work", type=Path, default=Path("build/reader"), help="for checkpoints")
    parser.add_argument("--sources", type=Path, help="clones of the corpora (default: in --work)")
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="where the weights go")
    parser.add_argument(
        "--exclude", type=Path, nargs="*", default=[], help='JSON Lines files of test "text"s'
    )
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()
    if unknown := set(options.readers) - set(RECIPES):
        parser.error(f"there is no reader called {min(unknown)}")
    torch.set_num_threads(options.threads)
    torch.set_flush_denormal(True)
    for folder in (options.work, options.out):
        folder.mkdir(parents=True, exist_ok=True)
    lines = [line for file in options.exclude for line in file.read_text("utf-8").splitlines()]
    excluded = {plain(json.loads(line)["text"]) for line in lines}
    pools = read_corpora(options.sources or options.work, options.work / "corpora.pickle")
    for recipe in (RECIPES[name] for name in options.readers or RECIPES):
        school, name, start = School(recipe, pools, excluded), recipe.edition.name, None
        for place in range(len(recipe.rounds)):
            if not (result := options.work / f"{name}-round-{place + 1}.npz").exists():
                np.savez_compressed(result, **train(recipe, place, school, options.work, start))
            start = result
        shutil.copyfile(result, options.out / f"{name}.npz")


if __name__ == "__main__":
    main()
