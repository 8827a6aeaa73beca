"""The manual's examples load, its commands exist and its links lead somewhere."""

import ast
import re
import shlex
import subprocess
import sys
from fnmatch import fnmatchcase
from urllib.parse import unquote, urlsplit

import pytest

import sportello
from scripts import catalogue
from scripts.setting_groups import GROUPS, VARIABLES
from sportello.cli.rasa_arguments import FLAGS_WITHOUT_EFFECT
from sportello.core.errors import Problems
from sportello.project.nodes import plain
from sportello.project.yaml_file import parse_yaml
from tests.support import command
from tests.support.folders import write_files
from tests.support.manual import PAGES, blocks, tokens

PYTHON = blocks("python")
PROGRAMS = [block for block in PYTHON if re.search(r"^(from|import|class) ", block.text, re.M)]
COMMANDS = catalogue.commands()
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("minimal")
    command.sportello(folder, "init", "--no-prompt")
    return folder


@pytest.mark.parametrize("block", PYTHON, ids=str)
def test_python_examples_import_only_the_public_api(block):
    for node in ast.walk(ast.parse(block.text)):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("sportello"):
            assert node.module in ("sportello", "sportello.events")
            assert node.module != "sportello" or {n.name for n in node.names} <= {
                *sportello.__all__
            }


@pytest.mark.parametrize("block", PROGRAMS, ids=str)
def test_python_examples_run(block, project, tmp_path):
    write_files(tmp_path, {"example.py": block.text})
    program = [sys.executable, tmp_path / "example.py"]
    done = subprocess.run(program, cwd=project, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr


def test_the_example_guard_and_component_work_in_a_project(tmp_path):
    files = {
        each.file: each.text for each in PYTHON if each.file in ("shouting.py", "exam_guard.py")
    }
    files["data/nlu.yml"] = 'nlu: [{intent: greet, examples: "- hello"}]'
    files["domain.yml"] = "{intents: [greet], entities: [tone]}"
    files["config.yml"] = """
        encoder: none
        pipeline: [{name: shouting.Shouting, entity: tone}]
        guards: {custom: [exam_guard.ExamGuard]}
    """
    typed = "HELLO\nthe exam answers\n"
    shown = command.sportello(write_files(tmp_path, files), "shell", "--debug", typed=typed).stdout
    assert 'tone = "angry"' in shown and "exam_answers" in shown


@pytest.mark.parametrize("block", blocks("yaml"), ids=str)
def test_yaml_examples_hold_only_real_settings_with_valid_values(block):
    problems = Problems()
    content = plain(
        parse_yaml(re.sub(r"\$\{\w+\}", "secret" * 6, block.text), str(block), problems)
    )
    assert list(problems) == []
    for path, mapping in mappings_in(content):
        if groups := groups_for(path, mapping):
            known = {name for group in groups for name in group.model.model_fields}
            is_users_own = "." in mapping.get("name", "")
            assert is_users_own or mapping.keys() - known - {"name"} == set(), path
            for group in groups:
                own = mapping.keys() & group.model.model_fields.keys()
                group.model.model_validate({k: mapping[k] for k in own if mapping[k] is not None})


def mappings_in(value, path=()):
    if isinstance(value, dict):
        yield path, value
        for key, inner in value.items():
            yield from mappings_in(inner, (*path, str(key)))
    elif isinstance(value, list):
        for entry in value:
            if isinstance(entry, dict) and "name" in entry:
                yield from mappings_in(entry, (*path, entry["name"]))


def groups_for(path, mapping):
    """`handoff` is a key of two files, so the file that knows more of the mapping is meant."""
    groups = [
        group
        for group in GROUPS
        if group.file != VARIABLES and len(pattern := group.path.split(".")) == len(path)
        if all(map(fnmatchcase, path, pattern))
    ]
    known = {group.file for group in groups if mapping.keys() & group.model.model_fields.keys()}
    return [group for group in groups if group.file in known] or groups


@each_page
def test_commands_and_flags_exist(page):
    for words in command_lines(page):
        name = "sportello"
        while words and f"{name} {words[0]}" in COMMANDS:
            name = f"{name} {words.pop(0)}"
        found = COMMANDS[name]
        flags = {flag for each in found.params for flag in catalogue.flags_of(each)}
        used = {word.partition("=")[0] for word in words if word.startswith("-")}
        assert used <= {*flags, *FLAGS_WITHOUT_EFFECT["*"], "--help"}, name
        if words and hasattr(found, "commands"):
            assert not words[0].isalpha(), f"{name} {words[0]}"


def command_lines(page):
    """The words after `sportello`, in shell blocks and in code spans."""
    shell = blocks("sh", "bash", "console", pages=[page])
    texts = [block.text.replace("\\\n", " ") for block in shell]
    texts += [token.content for token in tokens(page) if token.type == "code_inline"]
    start = r"(?:^|[$|&] |bin/|=\S* )"
    for arguments in re.findall(rf"{start}sportello ([^|>&\n]*)", "\n".join(texts), re.M):
        yield shlex.split(arguments, comments=True)


@each_page
def test_links_and_images_resolve(page):
    links = (token.attrs.get("href") or token.attrs.get("src") for token in tokens(page))
    in_html = re.findall(r'<img [^>]*src="([^"]+)"', page.read_text(encoding="utf-8"))
    broken = []
    for link in map(urlsplit, [*filter(None, links), *in_html]):
        target = page.parent / unquote(link.path) if link.path else page
        if not link.scheme and not (target.exists() and has_anchor(target, link.fragment)):
            broken.append(link.geturl())
    assert broken == []


def has_anchor(page, anchor):
    if not anchor or page.suffix != ".md":
        return True
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return unquote(anchor) in (
        re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings
    )
