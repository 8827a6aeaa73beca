"""Lookup tables that are kept in text files of their own."""

import os
from pathlib import Path

from sportello.core.errors import Place
from sportello.project.codes import MISSING_PATH
from sportello.project.layout import shown
from sportello.project.training_data import TrainingData
from sportello.text.files import read_text


def read_lookup_file(written: str, folder: Path, place: Place, data: TrainingData) -> list[str]:
    """One element a line. The path is from the project's folder, or from the file that names it."""
    relative = written.replace("\\", "/")
    for path in (folder / relative, (folder / place.file).parent / relative):
        # Unlike `Path.is_file`, this does not raise for a line too long to be a file's name.
        if os.path.isfile(path):  # noqa: PTH113
            data.lookup_files.append(path)
            lines = read_text(path, shown(folder, path)).split("\n")
            return [line.strip() for line in lines if line.strip()]
    fix = 'Correct the path, or start the line with "- " if it is an element.'
    raise MISSING_PATH.error(f'There is no lookup file "{written[:100]}".', place, fix)
