"""Builds the search index of a project's documents."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from sportello.answers.documents import Passage
from sportello.answers.index import Index, Thresholds
from sportello.answers.lexicon import build_lexicon
from sportello.answers.reading.folder import read_folder
from sportello.answers.reranker import Reranker
from sportello.answers.settings import AnswerSettings
from sportello.answers.terms import Analyzer
from sportello.answers.thresholds import KnownQuestion, fitted_thresholds
from sportello.answers.vectors import Vectors
from sportello.core.errors import Problems, SportelloError
from sportello.languages import base_language
from sportello.project.model import Config, Project
from sportello.text import hub
from sportello.text.codes import BAD_ENCODER
from sportello.text.encoder import Encoder
from sportello.text.encoders import Encoders

Loaded = TypeVar("Loaded")
Progress = Callable[[str], None]


def build_index(
    project: Project,
    encoders: Encoders,
    problems: Problems,
    *,
    progress: Progress = lambda _: None,
    questions: Sequence[KnownQuestion] = (),
    cache: Path | None = None,
) -> Index | None:
    """`None` when the project has no document with any text."""
    if project.documents is None or not project.documents.is_dir():
        return None
    config = project.config
    settings = config.settings.child("answers").read(AnswerSettings, problems)
    passages = read_folder(project.documents, problems, config.language, cache)
    if not passages:
        return None
    files = len({passage.document.source for passage in passages})
    progress(f"Indexing documents: {len(passages):,} passages from {files:,} files")
    encoder, reranker = _models(config, settings, encoders, problems)
    index = index_passages(passages, config.language, encoder, reranker, progress)
    named = {"answer": settings.threshold, "offer": settings.offer_threshold}
    given = {name: value for name, value in named.items() if value is not None}
    fitted = None if "answer" in given else fitted_thresholds(index, questions)
    index.thresholds = (fitted or Thresholds())._replace(**given)
    if fitted:
        answer, offer = index.thresholds
        progress(f"The test questions set the thresholds: {answer} to answer, {offer} to offer")
    return index


def index_passages(
    passages: Sequence[Passage],
    language: str,
    encoder: Encoder | None = None,
    reranker: Reranker | None = None,
    progress: Progress = lambda _: None,
) -> Index:
    lexicon = build_lexicon(passages, Analyzer(language))
    vectors = Vectors.build(passages, encoder, progress) if encoder else None
    return Index(passages, language, lexicon, vectors, reranker)


def _models(
    config: Config, settings: AnswerSettings, encoders: Encoders, problems: Problems
) -> tuple[Encoder | None, Reranker | None]:
    def load_reranker(name: str) -> Reranker:
        if not (transformer := encoders.transformer(name)).is_scorer:
            message = f'The model "{name}" gives vectors, and scores no pairs of texts.'
            raise BAD_ENCODER.error(message, fix="Name a cross-encoder, or set `reranker: none`.")
        return Reranker(transformer)

    is_english = all(base_language(each) == "en" for each in config.languages)
    default = hub.ENGLISH_ENCODER if is_english else hub.MULTILINGUAL_ENCODER
    name = settings.encoder or config.settings.get("encoder")
    if not (encoder := _load(name, default, encoders.get, problems)):
        return None, None
    is_english = is_english and encoder.name != hub.MULTILINGUAL_ENCODER
    default = hub.ENGLISH_RERANKER if is_english else hub.MULTILINGUAL_RERANKER
    return encoder, _load(settings.reranker, default, load_reranker, problems)


def _load(
    name: object, default: str, load: Callable[[str], Loaded], problems: Problems
) -> Loaded | None:
    if name is not None:
        return None if str(name).lower() in ("none", "false") else load(str(name))
    try:
        return load(default)
    except SportelloError as error:  # Nobody asked for it by name, so search does without.
        problems.extend(error.problems, as_warnings=True)
        return None
