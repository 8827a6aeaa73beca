"""The stages of training, each reused while its input is unchanged: embeddings, then network."""

from collections.abc import Callable
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from sportello.core.errors import Place
from sportello.core.jsontext import Files
from sportello.core.plugins import require_extra
from sportello.core.section import Section
from sportello.nlu.joint import Lesson
from sportello.nlu.neural.inputs import Embedder
from sportello.nlu.neural.settings import NetworkSettings
from sportello.nlu.neural.vectors import WordVectors, words_of
from sportello.project.examples import NluData
from sportello.project.model import Project
from sportello.text.conversion import find_model
from sportello.text.encoder import Encoder
from sportello.text.hub import MODEL, TOKENIZER
from sportello.text.stage_cache import StageCache
from sportello.text.tokens import tokenize

NAME = "JointNetwork"


def train_embeddings(
    project: Project, cache: Path | None = None, progress: Callable[[str], None] = lambda _: None
) -> WordVectors:
    """The first stage alone, with the options of the project's `JointNetwork`, if it has one."""
    entries = (each.options for each in project.config.pipeline or () if each.name == NAME)
    options = next(entries, Section())
    require_extra("neural", "gensim", "Training word vectors", options.place())
    return _word_vectors(project.nlu, options.read(NetworkSettings), StageCache(cache, progress))


def train_stages(lesson: Lesson) -> Files:
    for module in ("torch", "torchcrf", "gensim"):
        require_extra("neural", module, f"Training {NAME}", lesson.options.place())
    settings = lesson.options.read(NetworkSettings, lesson.problems)
    cache = StageCache(lesson.cache, lesson.progress)
    if settings.encoder and settings.encoder.lower() != "none":
        place = lesson.options.place("encoder_layer")
        embedder = Embedder(_encoder(lesson, settings.encoder, settings.encoder_layer, place))
    else:
        embedder = Embedder(_word_vectors(lesson.data, settings, cache))
    files = embedder.to_files()
    # Without their places, so that moving an example to another line changes nothing.
    examples = [replace(each, place=None) for each in lesson.data.examples]

    def train() -> Files:
        from sportello.nlu.neural.training import Trainer

        return Trainer(examples, embedder, settings, lesson.language).train(lesson.progress)

    digests = [sha256(content).hexdigest() for content in files.values()]
    return files | cache.run("network", (examples, settings, lesson.language, digests), train)


def _word_vectors(data: NluData, settings: NetworkSettings, cache: StageCache) -> WordVectors:
    lines = [*(each.text for each in data.examples), *data.extra_text.splitlines()]
    sentences = [words_of(tokens) for tokens in map(tokenize, lines) if tokens]
    inputs = (sentences, settings.fasttext, settings.random_seed)

    def train() -> Files:
        from sportello.nlu.neural.fasttext import export_vectors, train_fasttext

        return export_vectors(train_fasttext(*inputs, cache.progress)).to_files()

    return WordVectors.from_files(cache.run("embeddings", inputs, train))


def _encoder(lesson: Lesson, name: str, layer: int, place: Place | None) -> Encoder:
    from sportello.nlu.neural.layers import first_layers

    lesson.progress(f"Loading the encoder {name}")
    read = find_model(name, lesson.encoders.folder)
    whole = Encoder(name, read)
    if not layer:
        return whole
    files = {MODEL: first_layers(read(MODEL), layer, place), TOKENIZER: read(TOKENIZER)}
    return Encoder(name, files.__getitem__)
