import json
import re

from tests.support.command import sportello
from tests.support.folders import write_files

ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def test_train_prints_only_the_model_and_notes_a_flag_without_effect(shop):
    done = sportello(shop, "train", "--fixed-model-name", "shop", "--augmentation", "0")
    assert shop / done.stdout.strip() == shop / "models" / "shop.sportello"
    assert (shop / "models" / "shop.sportello").is_file()
    assert "--augmentation has no effect" in done.stderr


def test_train_nlu_needs_no_domain_and_parse_prints_a_line_for_each_line(shop):
    (shop / "domain.yml").unlink()
    write_files(shop, {"config.yml": "{encoder: none, pipeline: [DucklingEntityExtractor]}"})
    sportello(shop, "train", "nlu")
    typed = "\ufeffhello\r\n\nare you open tomorrow\n"
    done = sportello(shop, "parse", "--now", "2026-03-01T10:00:00+01:00", typed=typed)
    hello, blank, hours = map(json.loads, done.stdout.splitlines())
    assert [each["intent"]["name"] for each in (hello, blank, hours)] == [
        "greet",
        None,
        "ask_hours",
    ]
    assert (hello["text"], hours["entities"][0]["value"][:10]) == ("hello", "2026-03-02")


def test_a_button_is_pressed_by_its_number(trained):
    done = sportello(trained, "shell", typed="hello\n2\n/stop\nhello\n", env=ASCII_LOCALE)
    assert done.stdout.splitlines() == [
        "Buongiorno, 你好!",
        "  1: Order a caffè",
        "  2: Hours",
        "From nine to five.",
    ]


def test_debug_shows_the_intent_the_votes_and_the_winning_rule(trained):
    shown = sportello(trained, "shell", "--debug", typed="when are you open\n").stdout
    assert re.search(r"understand +ask_hours", shown)
    assert re.search(r"decide +utter_hours +by RulePolicy.*data/rules.yml:\d", shown)
    assert "MemoizationPolicy" in shown and "action(utter_hours)" in shown


def test_shell_trains_a_missing_or_stale_model(shop):
    assert "From nine" in sportello(shop, "shell", typed="hours\n", env=ASCII_LOCALE).stdout
    domain = shop / "domain.yml"
    domain.write_bytes(domain.read_bytes().replace(b"nine", b"ten"))
    assert "From ten" in sportello(shop, "shell", typed="hours\n").stdout


def test_a_message_over_the_limit_is_refused_and_the_chat_goes_on(trained):
    done = sportello(trained, "shell", typed=f"{'a' * 20_001}\nhours\n")
    assert "[S006]" in done.stderr and done.stdout == "From nine to five.\n"


def test_chatting_imports_no_training_library(trained):
    done = sportello(trained, "shell", typed="hi there!\n", env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = set(re.findall(r"\| +(\w+)", done.stderr))
    assert "Buongiorno" in done.stdout and "numpy" in imported
    assert not imported & {"sklearn", "scipy", "huggingface_hub", "torch", "alembic"}
