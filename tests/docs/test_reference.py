import re
from collections import Counter

from pydantic import BaseModel

from scripts import catalogue, reference
from scripts.setting_groups import GROUPS


def test_the_page_is_up_to_date():
    assert reference.PAGE.read_text(encoding="utf-8") == reference.page(), "Run `make reference`."


def test_every_setting_is_described():
    bare = [(g.path, name) for g in GROUPS for name, field in g.fields() if not field.description]
    assert bare == []


def test_every_command_and_argument_is_described():
    bare = [
        (name, each.name)
        for name, command in catalogue.commands().items()
        for each in command.params
        if not each.help
    ]
    assert bare == []


def test_every_settings_model_has_a_place_in_the_reference():
    name = r"[A-Z]\w*(Settings|Options)"
    defined = {
        each
        for module in catalogue.modules_matching(rf"class {name}\(")
        for each in vars(module).values()
        if isinstance(each, type) and issubclass(each, BaseModel)
        if re.fullmatch(name, each.__name__) and each.model_fields
    }
    assert defined - {base for group in GROUPS for base in group.model.__mro__} == set()


def test_every_variable_that_the_code_or_the_docs_name_is_a_setting():
    known = {
        group.model.variable(name)
        for group in GROUPS
        if hasattr(group.model, "variable")
        for name in group.model.model_fields
    }
    root = reference.PAGE.parents[1]
    files = [*catalogue.PACKAGE.rglob("*.py"), *root.glob("docs/*.md"), *root.glob("*.yaml")]
    text = "\n".join(path.read_text(encoding="utf-8") for path in files)
    assert set(re.findall(r"\bSPORTELLO_\w*[A-Z]\b", text)) - known == set()


def test_no_two_codes_share_an_id():
    uses = Counter(code.id for code in catalogue.codes())
    assert [each for each, count in uses.items() if count > 1] == []


def test_no_two_sentences_share_a_response():
    uses = Counter(phrase.response for phrase in catalogue.phrases())
    assert [each for each, count in uses.items() if count > 1] == []
