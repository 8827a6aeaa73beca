from sportello.project.validation import validate_project

FOLDER = {
    "knowledge/intents/a.yaml": """
        nlu:
          intents:
          - intent: orari
            examples: ["orari di [Pisa](location)"]
          - {intent: saluto, examples: [ciao]}
    """,
    "knowledge/responses/a.yaml": """
        responses:
          pisa: ["Dalle 9. {VISTA=Pisa} A presto, {NOME}!"]
          quale: [Quale sede?]
          ciao: [Ciao!]
    """,
    "knowledge/rules/a.yaml": """
        rules:
          orari:
            slots: {SEDE: {required: true, entity: location}}
            cases: {Pisa: pisa, no: __cerca}
            wait: quale
            set_slots: {ULTIMA: "{SEDE}"}
    """,
    "knowledge/conversations/a.yaml": """
        conversations:
          visita:
            steps:
            - {user: saluto, bot: ciao, goal: visita}
    """,
    "knowledge/embeddings.txt": "altro testo",
}


def test_a_folder_compiles_to_a_project(load):
    project = load(FOLDER)
    domain, decision = project.domain, project.domain.decisions["answer_orari"]
    assert (decision.slots[0].entity, decision.cases) == (
        "LOCATION",
        {"Pisa": "pisa", "no": "__cerca"},
    )
    assert project.nlu.examples[0].entities[0].entity == "LOCATION"
    assert set(domain.slots) == {"SEDE", "ULTIMA", "VISTA", "NOME", "goal"}
    [variation] = domain.responses["pisa"]
    assert (variation.content["text"], variation.sets_slots) == (
        "Dalle 9. A presto, {NOME}!",
        {"VISTA": "Pisa"},
    )
    assert [step.kind for step in project.stories[0].steps] == ["user", "action", "slot"]
    assert (list(domain.actions), project.rules[0].steps[1].name) == (["__cerca"], "answer_orari")
    assert (project.config.language, project.nlu.extra_text) == ("it", "altro testo")
    assert list(validate_project(project)) == []


def test_settings_reach_the_components(load):
    settings = "knowledge: {confidence_floor: 0.5, session_minutes: 5, policy_first: true}"
    project = load(FOLDER | {"config.yml": settings})
    assert project.config.pipeline[-1].options.data == {
        "intent": "low_confidence_fallback",
        "threshold": 0.5,
        "ambiguity_threshold": 0,
    }
    suffix = project.config.policies[-1]
    assert (suffix.name, suffix.options.get("before_rules")) == ("LongestSuffixPolicy", True)
    assert project.domain.session_config.session_expiration_time == 5


def test_a_sites_own_additions_win_and_are_named(load):
    project = load(
        FOLDER
        | {
            "training_data/responses/a.yaml": "responses: {ciao: [Salve!]}",
            "training_data/intents/a.yml": "nlu: {intents: [{intent: saluto, examples: [oh]}]}",
        }
    )
    assert project.domain.responses["ciao"][0].content["text"] == "Salve!"
    assert [each.text for each in project.nlu.examples if each.intent == "saluto"] == ["oh"]
    assert [(each.code, each.is_error) for each in project.problems] == [("S110", False)] * 2


def test_loose_ends_are_warnings(load):
    problems = validate_project(
        load(
            FOLDER
            | {
                "knowledge/rules/b.yaml": "rules: {meteo: {default: piove}}",
                "knowledge/conversations/b.yaml": "conversations: {b: {steps: [{bot: boh}]}}",
            }
        )
    )
    assert problems.errors == []
    assert [each.code for each in problems] == ["S203", "S203", "S210"]
