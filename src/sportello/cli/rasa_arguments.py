"""Reads a command line as Rasa does, so that `alias rasa=sportello` works in a script."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import typer
from typer.core import TyperCommand, TyperGroup

from sportello.cli.terminal import inform

Values = Literal["none", "one", "any"]


def _flags(none: str = "", one: str = "", any_number: str = "") -> dict[str, Values]:
    kinds: dict[Values, str] = {"none": none, "one": one, "any": any_number}
    return {flag: kind for kind, flags in kinds.items() for flag in flags.split()}


FLAGS_WITHOUT_EFFECT = {
    "*": _flags("-v --verbose -vv --debug --quiet", "--logging-config-file"),
    "train": _flags(
        "--debug-plots --persist-nlu-data",
        "--augmentation --num-threads --epoch-fraction --validation-max-history --runs",
        "--finetune --percentages",
    ),
    "shell": _flags(
        "--enable-api --use-syslog",
        "-i --interface -p --port -t --auth-token --credentials --connector --log-file "
        "--jwt-secret --jwt-method --jwt-private-key --ssl-certificate --ssl-keyfile "
        "--ssl-ca-file --ssl-password --syslog-address --syslog-port --syslog-protocol "
        "--remote-storage --response-timeout --request-timeout",
        "--cors",
    ),
    "run": _flags(
        "--use-syslog --auto-reload",
        "--log-file --jwt-private-key --syslog-address --syslog-port --syslog-protocol "
        "--remote-storage --response-timeout --request-timeout",
        "--cors",
    ),
    "test": _flags(
        "--no-warnings --coverage-report",
        "-r --runs -o --e2e-results --coverage-output-path --remote-storage",
        "-p --percentages",
    ),
    "data": _flags(one="--max-history"),
    "visualize": _flags(one="--max-history"),
}
"""By verb, with the values that each flag takes. A command's own flag of the same name wins."""

_OLD_FORMATS = "Projects of Rasa 1.x and 2.x are read as they are."
_MONITOR = "Run `sportello run`, and use the monitor's Try and Review pages."
_MISSING_COMMANDS = {
    ("interactive",): _MONITOR,
    ("x",): _MONITOR,
    ("evaluate",): "The monitor's dashboard counts intents and forms.",
    ("data", "convert"): _OLD_FORMATS,
    ("data", "migrate"): _OLD_FORMATS,
    ("data", "split", "stories"): "Move some stories to tests/.",
}


class RasaCommand(TyperCommand):
    """Pass it as `cls=` to a command that Rasa also has."""

    def parse_args(self, ctx: typer.Context, args: list[str]) -> list[str]:  # type: ignore[override]
        return super().parse_args(ctx, _as_rasa_reads(args, ctx))


class RasaGroup(TyperGroup):
    """The same for a command that also has subcommands, such as `train` and `train nlu`."""

    def parse_args(self, ctx: typer.Context, args: list[str]) -> list[str]:  # type: ignore[override]
        has_subcommand = bool(args) and args[0] in self.commands
        return super().parse_args(ctx, args if has_subcommand else _as_rasa_reads(args, ctx))


def stop_at_missing_command(args: Sequence[str], ctx: typer.Context) -> None:
    """Says what takes the place of a command that only Rasa has."""
    if args[0] == "telemetry":
        inform("note: Sportello has no telemetry.")
        raise typer.Exit
    for words, advice in _MISSING_COMMANDS.items():
        if tuple(args[: len(words)]) == words:
            ctx.fail(f"Sportello has no `{' '.join(words)}`. {advice}")


def _as_rasa_reads(args: Sequence[str], ctx: typer.Context) -> list[str]:
    """Drops the flags that mean nothing here, and lets `--data a b` take several values."""
    verb = ctx.command_path.split()[1]
    ignored = FLAGS_WITHOUT_EFFECT["*"] | FLAGS_WITHOUT_EFFECT.get(verb, {})
    own = {flag: param for param in ctx.command.params for flag in param.opts}
    kept: list[str] = []
    for flag, words in _by_flag(args):
        if flag in own:
            option = own[flag]
            values: Values = "any" if option.multiple else "none" if option.is_flag else "one"  # type: ignore[attr-defined]
        else:
            values = ignored.get(flag, "none")
        count = {"none": 0, "one": 1, "any": len(words)}[values]
        if flag in ignored and flag not in own:
            inform(f"note: {flag} has no effect in Sportello.")
        elif values == "any":
            kept += [each for word in words for each in (flag, word)]
        elif flag:
            kept += [flag, *words[:count]]
        for word in words[count:]:
            kept += ["--model", word] if verb in ("run", "shell") and _is_model(word) else [word]
    return kept


def _by_flag(args: Sequence[str]) -> list[tuple[str, list[str]]]:
    """Each flag with the words after it. Those before the first flag go under `""`."""
    groups: list[tuple[str, list[str]]] = [("", [])]
    for arg in args:
        if arg.startswith("--") and "=" in arg:
            flag, _, value = arg.partition("=")
            groups.append((flag, [value]))
        elif arg.startswith("-"):
            groups.append((arg, []))
        else:
            groups[-1][1].append(arg)
    return groups


def _is_model(word: str) -> bool:
    """`rasa run` and `rasa shell` also take the model without `-m`."""
    return word.endswith((".tar.gz", ".sportello")) or (word != "actions" and Path(word).is_dir())
