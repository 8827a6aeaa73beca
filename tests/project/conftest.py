from itertools import count

import pytest

from sportello.project.loading import load_project
from tests.support.folders import write_files


@pytest.fixture
def load(tmp_path):
    """Writes the files into a new folder, and loads it."""
    numbers = count()

    def load(files, **options):
        return load_project(write_files(tmp_path / str(next(numbers)), files), **options)

    return load
