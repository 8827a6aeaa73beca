"""Builds the search index of a project's documents."""

from collections.abc import Callable, Sequence

from sportello.answers.documents import Passage
from sportello.answers.index import Index
from sportello.answers.lexicon import build_lexicon
from sportello.answers.reading.folder import read_folder
from sportello.answers.settings import AnswerSettings
from sportello.answers.terms import Analyzer
from sportello.answers.vectors import Vectors
from sportello.core.errors import Problems, SportelloError
from sportello.core.phrases import base_language
from sportello.project.model import Config, Project
from sportello.text.encoder import Encoder
from sportello.text.encoders import ENGLISH_ENCODER, Encoders


def build_index(
    project: Project,
    encoders: Encoders,
    problems: Problems,
    *,
    progress: Callable[[str], None] = lambda _: None,
) -> Index | None:
    """`None` when the project has no document with any text."""
    if project.documents is None or not project.documents.is_dir():
        return None
    settings = project.config.settings.child("answers").read(AnswerSettings, problems)
    passages = read_folder(project.documents, problems, project.config.language)
    if not passages:
        return None
    files = len({passage.document.source for passage in passages})
    progress(f"Indexing documents: {len(passages):,} passages from {files:,} files")
    encoder = _encoder(project.config, settings, encoders, problems)
    return index_passages(passages, project.config.language, encoder, settings.threshold)


def index_passages(
    passages: Sequence[Passage], language: str, encoder: Encoder | None, threshold: float
) -> Index:
    lexicon = build_lexicon(passages, Analyzer(language))
    vectors = Vectors.build(passages, encoder) if encoder else None
    return Index(passages, language, lexicon, vectors, threshold)


def _encoder(
    config: Config, settings: AnswerSettings, encoders: Encoders, problems: Problems
) -> Encoder | None:
    name = settings.encoder or config.settings.get("encoder")
    if name is not None:
        return None if str(name).lower() in ("none", "false") else encoders.get(str(name))
    if base_language(config.language) != "en":
        return None
    try:
        return encoders.get(ENGLISH_ENCODER)
    except SportelloError as error:  # Nobody asked for it by name, so words alone will do.
        problems.extend(error.problems, as_warnings=True)
        return None
