"""Trains a reader, phase by phase. A phase that has its checkpoint is not run again."""

import argparse
import json
import pickle
from pathlib import Path
from random import Random

import torch

from sportello.nlu.reader.layout import Layout
from sportello.text.encoders import Encoders
from training.composed import Composer
from training.written import read_written
from training.corpora import read_corpora
from training.fit import optimizer_for, run_phase
from training.lessons import Teacher
from training.model import Network
from training.recipe import RECIPES
from training.records import plain


def load_corpora(options):
    kept = options.work / "corpora.pickle"
    if not kept.exists():
        files = options.exclude.glob("*/cases.jsonl")
        lines = [line for file in files for line in file.read_text("utf-8").splitlines()]
        seen = {plain(json.loads(line)["text"]) for line in lines}
        pools = {
            name: list({plain(c.text): c for c in cases if plain(c.text) not in seen}.values())
            for name, cases in read_corpora(options.sources).items()
        }
        kept.write_bytes(pickle.dumps(pools))
    return pickle.loads(kept.read_bytes())


def train(name, options):
    recipe = RECIPES[name]
    torch.manual_seed(0)
    network = Network(recipe.base)
    optimizer = optimizer_for(network)
    pools = load_corpora(options)
    print({k: len(v) for k, v in pools.items()}, flush=True)
    jobs = list(dict.fromkeys(c.job for pool in ("sgd start", "clinc start") for c in pools[pool]))
    encoder = Encoders(cache=options.work).get(recipe.encoder)
    written = [read_written(language) for language in recipe.languages]
    laying = Layout(recipe.base.tokenizer())
    for number, phase in enumerate(recipe.phases):
        checkpoint = options.work / f"{name}-{number}.pt"
        if checkpoint.exists():
            state = torch.load(checkpoint)
            network.load_state_dict(state["network"])
            optimizer.load_state_dict(state["optimizer"])
            continue
        chance = Random(number)
        teacher = Teacher(laying, encoder, jobs, chance)
        composers = {w.language: Composer(w, jobs, chance) for w in written}

        def draw():
            [pool] = chance.choices(list(phase.mix), list(phase.mix.values()))
            source, kind = pool.rstrip("?").split(" ", 1)
            case = composers[source].draw(kind) if source in composers else chance.choice(pools[f"{source} {kind}"])
            return teacher.choice(case) if pool.endswith("?") else teacher.values(case)

        run_phase(network, optimizer, phase, draw, chance)
        state = {"network": network.state_dict(), "optimizer": optimizer.state_dict()}
        torch.save(state, checkpoint)


parser = argparse.ArgumentParser()
parser.add_argument("readers", nargs="*")
parser.add_argument("--work", type=Path)
parser.add_argument("--sources", type=Path)
parser.add_argument("--exclude", type=Path)
options = parser.parse_args()
torch.set_num_threads(1)
torch.set_flush_denormal(True)
for name in options.readers:
    train(name, options)
