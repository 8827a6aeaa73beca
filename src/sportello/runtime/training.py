"""Trains a project into a model."""

import shutil
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from sportello.core.errors import Problems, SportelloError
from sportello.core.files import with_folder
from sportello.core.jsontext import Files, dumps
from sportello.dialogue.ensemble import Ensemble
from sportello.dialogue.training import train_dialogue
from sportello.project.loading import load_project, searched_folder, source_files
from sportello.project.model import Component, Project
from sportello.runtime import fingerprints
from sportello.runtime import model as parts
from sportello.runtime.checks import prepare
from sportello.runtime.intentless import find_candidates
from sportello.runtime.model import Manifest, Model
from sportello.runtime.model_file import MODELS_FOLDER, SUFFIX, newest_model
from sportello.runtime.readers import language_model, learned_reader
from sportello.runtime.training_cache import CACHE_FOLDER, Stage, Summary, reused_or_trained
from sportello.text.encoders import Encoders
from sportello.text.stage_cache import StageCache
from sportello.version import __version__

Progress = Callable[[str], None]


def train(project: Project | str | Path = ".") -> Model:
    """Trains a project, or the one in a folder. Faults in its files raise `SportelloError`."""
    loaded = project if isinstance(project, Project) else load_project(Path(project))
    return train_project(loaded, Problems())


def train_project(
    project: Project,
    problems: Problems,
    *,
    progress: Progress = lambda _: None,
    validate: bool = True,
    reuse: bool = True,
) -> Model:
    """Warnings are left in `problems`; errors are raised together, before the slow stages."""
    sources = fingerprints.of_sources(project.folder, project.files, project.documents)
    project = prepare(project, problems, validate=validate)
    if not reuse:
        shutil.rmtree(project.folder / CACHE_FOLDER, ignore_errors=True)
    return _Training(project, problems, progress).run(sources)


def model_path(folder: Path, model: Model, name: str | None = None) -> Path:
    name = name or f"{time.strftime('%Y%m%d-%H%M%S')}-{model.id[:8]}"
    return folder / (name.removesuffix(".tar.gz").removesuffix(SUFFIX) + SUFFIX)


def ensure_model(
    folder: Path, problems: Problems | None = None, *, progress: Progress = lambda _: None
) -> Path:
    """The project's newest model, trained first if there is none or the files have changed."""
    files = source_files(folder)
    if newest := newest_model(folder / MODELS_FOLDER):
        # A deployed model has no project files beside it to be compared with.
        if not files or is_current(newest, folder, files):
            return newest
        progress("The project has changed since the last model was trained")
    found = Problems() if problems is None else problems
    model = train_project(load_project(folder), found, progress=progress)
    return model.save(model_path(folder / MODELS_FOLDER, model))


def is_current(path: Path, folder: Path, files: Iterable[Path]) -> bool:
    """Whether the model file was trained from these files and the documents, as they are now."""
    sources = fingerprints.of_sources(folder, files, searched_folder(folder))
    try:
        return Model.load(path).manifest.sources == sources
    except SportelloError:
        return False


@dataclass
class _Training:
    project: Project
    problems: Problems
    progress: Progress

    def __post_init__(self) -> None:
        self.cache = self.project.folder / CACHE_FOLDER
        self.encoders = Encoders(self.project.folder, self.cache)

    def run(self, sources: str) -> Model:
        project, config = self.project, self.project.config
        dialogue = self._stage(
            parts.DIALOGUE, fingerprints.of_dialogue, config.policies, self._dialogue
        )
        understanding = self._stage(
            parts.UNDERSTANDING, fingerprints.of_understanding, config.pipeline, self._understanding
        )
        files = {
            parts.CONFIG: config.model_dump_json().encode(),
            parts.DOMAIN: dumps(project.domain),
            **with_folder(parts.DIALOGUE, dialogue.files),
            **with_folder(parts.UNDERSTANDING, understanding.files),
            **with_folder(parts.READER, self._reader(dialogue.files)),
            **with_folder(parts.DOCUMENTS, self._documents()),
        }
        self.problems.raise_errors()
        if (candidates := find_candidates(project, self.encoders)).responses:
            files[parts.INTENTLESS] = dumps(candidates)
        files |= with_folder(parts.ENCODERS, self.encoders.to_files())
        manifest = Manifest(
            format=parts.FORMAT,
            written_by=__version__,
            id=fingerprints.of_files(files),
            sources=sources,
            notes=(*config.notes, *understanding.summary.notes, *dialogue.summary.notes),
        )
        return Model(files | {parts.MANIFEST: dumps(manifest)})

    def _stage(
        self,
        name: str,
        fingerprint: Callable[[Project], str],
        components: Iterable[Component] | None,
        train_stage: Callable[[], Stage],
    ) -> Stage:
        # No fingerprint can tell whether the code of a project's own component has changed.
        if not any("." in each.name for each in components or ()):
            cache, key = StageCache(self.cache), fingerprint(self.project)
            stage = reused_or_trained(cache, name, key, self.encoders, train_stage)
        else:
            stage = train_stage()
        self.problems.extend(stage.summary.problems)
        self.problems.raise_errors()
        return stage

    def _dialogue(self) -> Stage:
        project, found = self.project, Problems()
        if project.stories or project.rules or not project.domain.flows:
            stories, rules = len(project.stories), len(project.rules)
            self.progress(f"Learning {stories:,} stories and {rules:,} rules")
        ensemble, notes = train_dialogue(
            project,
            found,
            progress=self.progress,
            cache=self.cache,
            exact_only=bool(self.problems.errors),
        )
        self.problems.extend(found)
        self.problems.raise_errors()
        return Stage(ensemble.to_files(), Summary(notes, list(found)))

    def _understanding(self) -> Stage:
        from sportello.nlu.training import train_nlu  # Not imported when the stage is reused.

        found = Problems()
        interpreter = train_nlu(
            self.project, self.encoders, found, progress=self.progress, cache=self.cache
        )
        summary = Summary(list(interpreter.notes), list(found), self.encoders.checksums())
        return Stage(interpreter.to_files(), summary)

    def _reader(self, dialogue: Files) -> Files:
        project = self.project
        language_model(project.config, project.endpoints, self.problems)  # Says what it lacks.
        ensemble = partial(Ensemble.from_files, dialogue, project.domain)
        return learned_reader(project, ensemble, self.encoders)

    def _documents(self) -> Files:
        if self.project.documents is None:
            return {}
        from sportello.answers.indexing import build_index
        from sportello.guards.preview import warn_of_withheld
        from sportello.runtime.evaluation.scripts import known_questions

        questions = known_questions(self.project.folder)
        index = build_index(
            self.project,
            self.encoders,
            self.problems,
            progress=self.progress,
            questions=questions,
            cache=self.cache,
        )
        if index is None:
            return {}
        config = self.project.config
        pages = ((f"documents/{each.document.source}", each.text) for each in index.passages)
        warn_of_withheld(pages, config.settings, config.language, self.problems)
        return index.to_files()
