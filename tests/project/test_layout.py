import pytest

from sportello.core.errors import SportelloError

PAGE = {"documents/a.md": "Un caffè."}


@pytest.mark.parametrize("name", ["Config.yml", "config.yml.txt", "CONFIG.YAML", "config.yml.yml"])
def test_a_settings_file_is_read_as_windows_names_it(load, name):
    project = load(PAGE | {name: "language: it"})
    assert (project.config.language, project.problems) == ("it", ())


def test_folders_are_read_in_any_case(load):
    nlu = "nlu: [{intent: hi, examples: '- ciao'}]"
    project = load({"Documents/a.md": "A.", "Data/nlu.yml": nlu, "Domain/a.yml": "intents: [hi]"})
    assert project.documents.name == "Documents"
    assert (len(project.nlu.examples), "hi" in project.domain.intents) == (1, True)


@pytest.mark.parametrize(
    ("name", "fix"),
    [
        ("conifg.yml", "Name it config.yml."),
        ("config (1).yml", "Name it config.yml."),
        ("config.txt", "Name it config.yml."),
        ("credential.yml", "Name it credentials.yml."),
        ("data/nlu.yml.txt", "End its name with .yml."),
        ("data/stories", "End its name with .yml."),
        ("endpoints.yaml", "endpoints.yml is read in its place. Keep one."),
        ("config.example.yml", None),
        ("config.py", None),
        ("data/nlu.yml.bak", None),
        ("data/cities.txt", None),
    ],
)
def test_a_near_miss_is_named(load, name, fix):
    project = load(PAGE | {name: "", "endpoints.yml": ""})
    found = [(str(each.place), each.fix) for each in project.problems]
    assert found == ([(name, fix)] if fix else [])


def test_a_near_miss_is_named_when_nothing_else_is_there(load):
    with pytest.raises(SportelloError, match="documenti: Move its files to documents/"):
        load({"documenti/a.md": "A."})


ANSWERS = {"config.yml": "answers: {contact: a@example.org}"}
RULE = "rules: [{rule: a, steps: [{intent: ask}, {action: action_answer}]}]"
FLOW = "flows: {ask: {description: Asks., steps: [{action: action_answer}]}}"


@pytest.mark.parametrize(
    ("files", "is_named"),
    [
        (ANSWERS, True),
        ({"data/rules.yml": RULE}, True),
        ({"data/flows.yml": FLOW}, True),
        ({}, False),
        (ANSWERS | PAGE, False),
        ({"data/rules.yml": RULE, "domain.yml": "actions: [action_answer]"}, False),
    ],
    ids=["settings", "rule", "flow", "ordinary", "has documents", "its own action"],
)
def test_docs_is_a_near_miss_only_where_documents_are_wanted(load, files, is_named):
    project = load({"domain.yml": "intents: [ask]", "docs/a.md": "A."} | files)
    found = [(str(each.place), each.fix) for each in project.problems if each.code == "S118"]
    assert found == [("docs", "Move its files to documents/.")] * is_named


def test_a_setting_with_no_space_after_its_colon_is_named(load):
    [problem] = load(PAGE | {"config.yml": "answers:\n  contact:a@example.org"}).problems
    assert (str(problem.place), problem.fix) == ("config.yml:1", "Put a space after each colon.")
