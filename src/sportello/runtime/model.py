"""A trained model: plain, versioned data, whose parts come to life when they are first used."""

from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from sportello.core.domain import Domain
from sportello.core.errors import Place
from sportello.core.files import subfolder, with_folder
from sportello.core.jsontext import dumps, loads
from sportello.core.record import Record
from sportello.dialogue.ensemble import Ensemble
from sportello.project.model import Config
from sportello.runtime.codes import NEWER_MODEL
from sportello.runtime.fingerprints import of_files
from sportello.runtime.intentless import Candidates, Intentless
from sportello.runtime.model_file import (
    MODELS_FOLDER,
    ModelFile,
    damaged,
    find_model,
    write_model_file,
)
from sportello.runtime.readers import EXAMPLES

if TYPE_CHECKING:
    from sportello.answers.index import Index
    from sportello.nlu.interpreter import Interpreter
    from sportello.nlu.reader.learned import LearnedReader
    from sportello.text.encoders import Encoders

FORMAT = 2

MANIFEST, CONFIG, DOMAIN = "manifest.json", "config.json", "domain.json"
INTENTLESS = "intentless.json"
UNDERSTANDING, DIALOGUE, DOCUMENTS, ENCODERS = "nlu", "dialogue", "documents", "encoders"
READER = "reader"

Part = TypeVar("Part")


class Manifest(Record, extra="ignore"):
    format: int
    written_by: str = ""
    id: str = ""
    """A hash of the other parts."""
    sources: str = ""
    """A hash of the project's files, which tells when the model is out of date."""
    notes: tuple[str, ...] = ()
    """What stands in for which of Rasa's components."""


class Model:
    def __init__(self, files: Mapping[str, bytes], path: Path | None = None) -> None:
        self._files, self.path = files, path
        self.manifest = self._read(lambda: Manifest.model_validate_json(files[MANIFEST]))
        if self.manifest.format > FORMAT:
            raise NEWER_MODEL.error(
                f"The model has format {self.manifest.format}, from Sportello "
                f"{self.manifest.written_by}; this release reads up to format {FORMAT}.",
                Place(str(path)),
                "Upgrade Sportello, or train again.",
            )

    @classmethod
    def load(cls, path: str | Path = MODELS_FOLDER) -> "Model":
        """Opens a model file, or the newest one in a folder."""
        found = find_model(Path(path))
        return cls(ModelFile(found), found)

    def save(self, path: str | Path) -> Path:
        write_model_file(Path(path), self._files)
        self.path = Path(path)
        return self.path

    @property
    def id(self) -> str:
        return self.manifest.id

    @cached_property
    def config(self) -> Config:
        return self._read(lambda: Config.model_validate_json(self._files[CONFIG]))

    @cached_property
    def domain(self) -> Domain:
        return self._read(lambda: Domain.model_validate_json(self._files[DOMAIN]))

    @cached_property
    def ensemble(self) -> Ensemble:
        files = subfolder(self._files, DIALOGUE)
        return self._read(lambda: Ensemble.from_files(files, self.domain))

    @cached_property
    def encoders(self) -> "Encoders":
        from sportello.text.encoders import Encoders

        return self._read(lambda: Encoders.from_files(subfolder(self._files, ENCODERS)))

    @cached_property
    def interpreter(self) -> "Interpreter":
        from sportello.nlu.interpreter import Interpreter

        files = subfolder(self._files, UNDERSTANDING)
        return self._read(lambda: Interpreter.from_files(files, self.encoders))

    @cached_property
    def reader(self) -> "LearnedReader | None":
        if not (files := subfolder(self._files, READER)):
            return None
        from sportello.nlu.reader.learned import LearnedReader

        return self._read(lambda: LearnedReader.from_files(files, self.encoders))

    @cached_property
    def task_examples(self) -> dict[str, list[str]]:
        files = subfolder(self._files, READER)
        return self._read(lambda: loads(files[EXAMPLES])) if files else {}

    @cached_property
    def index(self) -> "Index | None":
        if not (files := subfolder(self._files, DOCUMENTS)):
            return None
        from sportello.answers.index import Index

        return self._read(lambda: Index.from_files(files, self.encoders))

    @cached_property
    def intentless(self) -> Intentless:
        stored = self._files.get(INTENTLESS, b"{}")
        candidates = self._read(lambda: Candidates.model_validate_json(stored))
        return Intentless(candidates, self.domain, self.encoders)

    def check(self) -> None:
        """Raises if a part cannot be loaded."""
        _ = self.config, self.ensemble, self.interpreter, self.reader, self.index

    def with_index(self, index: "Index") -> "Model":
        """The same model with other documents. It was made from no one state of the project."""
        kept = (name for name in self._files if not name.startswith((DOCUMENTS, MANIFEST)))
        files = {name: self._files[name] for name in kept}
        files |= with_folder(DOCUMENTS, index.to_files())
        manifest = self.manifest.model_copy(update={"id": of_files(files), "sources": ""})
        return Model(files | {MANIFEST: dumps(manifest)})

    def _read(self, part: Callable[[], Part]) -> Part:
        try:
            return part()
        except (LookupError, ValueError, TypeError) as error:
            cause = f"A part of the model is missing or malformed ({type(error).__name__})."
            raise damaged(self.path, cause) from error
