"""Command lines from scripts that were written for Rasa."""

from pathlib import Path

import pytest
import typer

from sportello import cli
from tests.support.command import sportello


def options_of(line):
    """What the command is called with. Nothing runs."""
    verb, *words = line.split()
    root = typer.Context(typer.main.get_command(cli.app), info_name="sportello")
    command = cli.load_command(verb)
    context = typer.Context(command, root, verb)
    if words[0] in getattr(command, "commands", {}):
        return command.commands[words[0]].make_context(words[0], words[1:], context).params
    return command.make_context(verb, words, root).params


@pytest.mark.parametrize(
    ("line", "expected", "noted"),
    [
        ("run models/a.tar.gz -p 1", {"model": "models/a.tar.gz", "port": 1}, []),
        ("run --enable-api a.tar.gz", {"model": "a.tar.gz", "enable_api": True}, []),
        ("run --cors --enable-api", {"cors": (), "enable_api": True}, []),
        ("run --cors a b --auth-token=-x=1", {"cors": ("a", "b"), "auth_token": "-x=1"}, []),
        ("run -t -secret", {"auth_token": "-secret"}, []),
        ("run actions --cors * --auto-reload -p 2", {"port": 2}, ["--cors", "--auto-reload"]),
        ("shell -p 5006 --enable-api a.tar.gz", {"model": "a.tar.gz"}, ["-p", "--enable-api"]),
        ("shell nlu a.tar.gz", {"model": "a.tar.gz"}, []),
        ("train --finetune old.tar.gz --force", {"force": True}, ["--finetune"]),
        ("train --finetune --data a b", {"data": ("a", "b")}, ["--finetune"]),
        ("test nlu -p 0 50 --runs=2 -f 3", {"folds": 3}, ["-p", "--runs"]),
        ("data validate --max-history 5 stories", {"part": "stories"}, ["--max-history"]),
        ("export --conversation-ids a,b", {"listed": "a,b"}, []),
    ],
)
def test_a_line_means_what_it_did_in_rasa(line, expected, noted, capsys):
    found = options_of(line)
    assert {name: as_typed(found[name]) for name in expected} == expected
    assert [note.split()[1] for note in capsys.readouterr().err.splitlines()] == noted


def as_typed(value):
    if isinstance(value, tuple | list):
        return tuple(map(as_typed, value))
    return value.as_posix() if isinstance(value, Path) else value


def test_a_flag_that_would_protect_a_server_is_not_passed_over(tmp_path):
    done = sportello(tmp_path, "run", "actions", "--auth-token", "secret", exit_code=2)
    assert "--auth-token" in done.stderr


@pytest.mark.parametrize(
    ("line", "exit_code", "advice"),
    [("telemetry disable", 0, "no telemetry"), ("data convert nlu", 2, "read as they are")],
)
def test_a_command_that_only_rasa_has_is_explained(tmp_path, line, exit_code, advice):
    assert advice in sportello(tmp_path, *line.split(), exit_code=exit_code).stderr
