import pytest

from sportello.answers.reading.folder import read_folder
from sportello.core.errors import Problems
from tests.support.folders import write_files


@pytest.fixture
def read(tmp_path):
    def read(files, language="en"):
        problems = Problems()
        passages = read_folder(write_files(tmp_path / "documents", files), problems, language)
        return passages, [str(problem) for problem in problems]

    return read


@pytest.fixture
def text_of(read):
    """The text of a file that is read without a warning, or with only the one that is named."""

    def text_of(name, content, warning=None, **options):
        passages, problems = read({name: content}, **options)
        assert [warning and warning in each for each in problems] == ([True] if warning else [])
        return "\n\n".join(passage.text for passage in passages)

    return text_of
