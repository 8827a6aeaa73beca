import json
import subprocess
import sys
from random import Random

import pytest

from sportello.core.errors import Problems, SportelloError
from sportello.nlu.neural.augmentation import variations
from sportello.nlu.neural.stages import train_embeddings
from sportello.project.examples import Annotation, Example
from sportello.project.loading import load_project
from sportello.runtime.model import DIALOGUE, UNDERSTANDING
from sportello.runtime.training import train_project
from sportello.runtime.training_cache import CACHE_FOLDER
from tests.support.folders import write_files

CONFIG = """
    language: it
    pipeline:
    - name: JointNetwork
      hidden_size: {hidden}
      epochs: 20
      learning_rate: 0.01
      fasttext: {{dimensions: 24}}
    policies:
    - name: RulePolicy
    - name: GRUPolicy
"""
PROJECT = {
    "config.yml": CONFIG.format(hidden=16),
    "domain.yml": """
        intents: [saluto, orari]
        entities: [sede]
        slots:
          sede: {type: text, mappings: [{type: from_entity, entity: sede}]}
        responses:
          utter_ciao: [{text: Ciao!}]
          utter_orari: [{text: "{sede}: 9-13"}]
    """,
    "data/nlu.yml": """
        nlu:
        - intent: saluto
          examples: |
            - ciao
            - buongiorno a tutti
            - salve, ci sei?
        - intent: orari
          examples: |
            - orari della sede di [Pisa](sede)
            - quando apre la sede di [Lucca](sede)
            - a che ora chiude la sede di [Siena](sede)
            - orari di [Prato](sede)
    """,
    "data/stories.yml": """
        stories:
        - story: visita
          steps:
          - intent: saluto
          - action: utter_ciao
          - intent: orari
            entities: [sede: Pisa]
          - slot_was_set: [sede: Pisa]
          - action: utter_orari
    """,
}
SERVE = """
import asyncio, json, sys
sys.modules.update(dict.fromkeys(["torch", "torchcrf", "gensim", "onnx", "safetensors"]))
from pathlib import Path
import sportello

async def chat():
    async with sportello.Assistant(sportello.Model.load(Path(sys.argv[1]))) as assistant:
        turns = [await assistant.handle("anna", text) for text in sys.argv[2:]]
        print(json.dumps([turn.reply_text for turn in turns]))

asyncio.run(chat())
"""


def train(folder):
    steps = []
    model = train_project(load_project(folder), Problems(), progress=steps.append)
    return model, [step.partition(":")[0] for step in steps if step.startswith("Reusing")]


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = write_files(tmp_path_factory.mktemp("neural"), PROJECT)
    return folder, train(folder)[0]


def test_it_is_served_without_pytorch_or_gensim(trained, tmp_path):
    path = trained[1].save(tmp_path / "neural.sportello")
    messages = ["ciao a tutti", "quando apre la sede di Pistoia"]
    printed = subprocess.check_output([sys.executable, "-c", SERVE, path, *messages], cwd=tmp_path)
    assert json.loads(printed) == ["Ciao!", "Pistoia: 9-13"]


def test_the_same_data_gives_the_same_model(trained, tmp_path):
    model, reused = train(write_files(tmp_path, PROJECT))
    assert (model.id, reused) == (trained[1].id, [])


def test_each_stage_is_reused_until_its_own_input_changes(trained):
    folder, _ = trained
    stages = ["Reusing the policy", "Reusing the embeddings", "Reusing the network"]

    def reused():
        # Without these, training gets as far as the neural stages.
        for name in (DIALOGUE, UNDERSTANDING):
            (folder / CACHE_FOLDER / f"{name}.zip").unlink()
        return train(folder)[1]

    assert reused() == stages
    write_files(folder, {"config.yml": CONFIG.format(hidden=8)})
    assert reused() == stages[:2]


def test_embeddings_train_alone_and_read_the_extra_text(tmp_path):
    files = {
        "knowledge/intents/a.yaml": "nlu: {intents: [{intent: saluto, examples: [ciao]}]}",
        "knowledge/embeddings.txt": "La Torre pende",
    }
    vectors = train_embeddings(load_project(write_files(tmp_path, files)))
    assert set(vectors.words) == {"ciao", "la", "torre", "pende"}
    assert vectors.to_word2vec().startswith("4 300\n")


@pytest.mark.parametrize(
    ("option", "reason"),
    [("hidden_size: 0", r"config.yml:3 .*hidden_size"), ("fasttext: {min_count: 99}", "min_count")],
)
def test_an_unusable_option_is_explained(tmp_path, option, reason):
    config = f"pipeline:\n- name: JointNetwork\n  {option}"
    with pytest.raises(SportelloError, match=reason):
        train(write_files(tmp_path, PROJECT | {"config.yml": config}))


@pytest.mark.parametrize("seed", range(5))
def test_augmentation_fills_small_intents_and_keeps_entities_in_place(seed):
    examples = [
        Example("Pisa quando apre domani per favore", "orari", (Annotation(0, 4, "sede", ""),)),
        Example("orari della sede di San Miniato", "orari", (Annotation(20, 31, "sede", ""),)),
        *(Example(f"questa è la frase {number}", "molte") for number in range(20)),
    ]
    added = variations(examples, 20, "it", Random(seed))
    assert {each.intent for each in added} == {"orari"}
    assert len(added) > 5
    marked = {each.text[one.start : one.end] for each in added for one in each.entities}
    assert marked == {"Pisa", "San Miniato"}
