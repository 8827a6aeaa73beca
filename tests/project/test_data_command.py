import pytest
from typer.testing import CliRunner

from sportello.cli.data import app
from sportello.project.loading import load_examples
from tests.support.folders import write_files

EXAMPLES = "".join(f"- to [place {n}](city:{n})\n" for n in range(10))


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(files, *arguments):
        write_files(tmp_path, files)
        return CliRunner().invoke(app, arguments)

    return run


def test_validate_fails_for_errors_and_on_request_for_warnings(run):
    files = {"domain.yml": "intents: [go]", "data/nlu.md": f"## intent:go\n{EXAMPLES}"}
    warned = run(files, "validate")
    assert (warned.exit_code, warned.stdout) == (0, "2 warnings.\n")
    assert 'data/nlu.md:2 [S202] Unknown entity "city"' in warned.stderr
    assert run({}, "validate", "--fail-on-warnings").exit_code == 1
    assert run({"data/stories.md": "## a\n* go\n- utter_go"}, "validate", "stories").exit_code == 1


def test_split_keeps_every_example_and_each_intent_on_both_sides(run, tmp_path):
    nlu = f"## intent:go\n{EXAMPLES}## intent:no\n- no\n- nope\n## synonym:16:9\n- wide"
    assert run({"data/nlu.md": nlu}, "split", "nlu", "--training-fraction", "0.7").exit_code == 0
    training, test = (
        load_examples(tmp_path, [tmp_path / "train_test_split" / f"{name}_data.yml"])
        for name in ("training", "test")
    )
    assert [each.intent for each in test.examples] == ["go", "go", "go", "no"]
    assert {(each.text, each.entities) for each in training.examples + test.examples} == {
        (each.text, each.entities) for each in load_examples(tmp_path).examples
    }
    assert training.synonyms[0].value == "16:9"
