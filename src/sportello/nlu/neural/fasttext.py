"""Trains FastText with gensim, and exports what serving needs of it."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from gensim.models import FastText
from gensim.models.callbacks import CallbackAny2Vec

from sportello.neural.settings import REPORT_EVERY
from sportello.nlu.neural.codes import NO_TEXT
from sportello.nlu.neural.settings import FastTextSettings
from sportello.nlu.neural.vectors import WordVectors


class _Progress(CallbackAny2Vec):  # type: ignore[misc]
    def __init__(self, report: Callable[[str], None]) -> None:
        self._report = report
        self._epoch = 0

    def on_epoch_begin(self, model: Any) -> None:
        self._epoch += 1
        if self._epoch % REPORT_EVERY == 1:
            self._report(f"Learning word vectors: epoch {self._epoch} of {model.epochs}")


def train_fasttext(
    sentences: Sequence[list[str]],
    settings: FastTextSettings,
    seed: int,
    progress: Callable[[str], None],
) -> Any:
    """gensim's `FastTextKeyedVectors`, in which subwords that never occurred count for nothing."""
    model = FastText(
        vector_size=settings.dimensions,
        sg=int(settings.skip_gram),
        alpha=settings.learning_rate,
        epochs=settings.epochs,
        window=settings.window,
        min_count=settings.min_count,
        min_n=settings.min_subword,
        max_n=settings.max_subword,
        bucket=settings.buckets,
        seed=seed,
        workers=1,  # Several would race, and no two runs would agree.
    )
    if sentences:
        model.build_vocab(sentences)
    if not len(model.wv):
        fix = "Add examples, or lower min_count."
        raise NO_TEXT.error("No word occurs often enough to learn its vector.", fix=fix)
    callbacks = [_Progress(progress)]
    model.train(sentences, total_examples=len(sentences), epochs=model.epochs, callbacks=callbacks)
    unused = np.ones(settings.buckets, dtype=bool)
    unused[np.concatenate(model.wv.buckets_word)] = False
    model.wv.vectors_ngrams[unused] = 0
    return model.wv


def export_vectors(trained: Any) -> WordVectors:
    used = np.unique(np.concatenate(trained.buckets_word))
    return WordVectors(
        words=list(trained.index_to_key),
        subword_lengths=(trained.min_n, trained.max_n),
        buckets=trained.bucket,
        word_rows=trained.vectors.astype(np.float16),
        bucket_ids=used,
        bucket_rows=trained.vectors_ngrams[used].astype(np.float16),
    )
