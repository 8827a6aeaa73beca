"""Options that several commands share, under Rasa's names."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer
from typer.core import TyperCommand, TyperGroup

from sportello.cli.terminal import inform

ConfigOption = Annotated[Path | None, typer.Option("-c", "--config", help="The config file.")]
DomainOption = Annotated[
    Path | None, typer.Option("-d", "--domain", help="The domain file, or a folder of them.")
]
DataOption = Annotated[
    list[Path] | None, typer.Option("--data", help="Files or folders of training data.")
]
ModelOption = Annotated[
    Path | None,
    typer.Option("-m", "--model", help="A model file, or a folder whose newest one is used."),
]
EndpointsOption = Annotated[Path | None, typer.Option("--endpoints", help="The endpoints file.")]

NO_EFFECT = "A flag of Rasa's, with no effect."

FLAGS_WITHOUT_EFFECT = {
    # Rasa's flag: whether it takes a value.
    "-v": False,
    "--verbose": False,
    "-vv": False,
    "--debug": False,
    "--quiet": False,
    "--logging-config-file": True,
    "--log-file": True,
    "--use-syslog": False,
    "--syslog-address": True,
    "--syslog-port": True,
    "--syslog-protocol": True,
    "--jwt-private-key": True,
    "--remote-storage": True,
    "--augmentation": True,
    "--debug-plots": False,
    "--num-threads": True,
    "--persist-nlu-data": False,
    "--finetune": False,
    "--epoch-fraction": True,
    "--response-timeout": True,
    "--request-timeout": True,
}


class RasaCommand(TyperCommand):
    """Reads arguments as Rasa does. Pass it as `cls=` to a command."""

    def parse_args(self, ctx: typer.Context, args: list[str]) -> list[str]:  # type: ignore[override]
        return super().parse_args(ctx, _as_rasa_reads(args, self))


class RasaGroup(TyperGroup):
    """The same for a command that also has subcommands, such as `train` and `train nlu`."""

    def parse_args(self, ctx: typer.Context, args: list[str]) -> list[str]:  # type: ignore[override]
        has_subcommand = bool(args) and args[0] in self.commands
        return super().parse_args(ctx, args if has_subcommand else _as_rasa_reads(args, self))


def _as_rasa_reads(args: Sequence[str], command: TyperCommand | TyperGroup) -> list[str]:
    """Drops the flags that mean nothing here, and lets `--data a b` take several values."""
    own = {flag: param for param in command.params for flag in (*param.opts, *param.secondary_opts)}
    kept: list[str] = []
    repeating = None
    remaining = iter(args)
    for arg in remaining:
        flag, equals, _ = arg.partition("=")
        if flag in FLAGS_WITHOUT_EFFECT and flag not in own:
            inform(f"note: {flag} has no effect in Sportello.")
            if FLAGS_WITHOUT_EFFECT[flag] and not equals:
                next(remaining, None)
            continue
        if arg.startswith("-"):
            repeating = flag if flag in own and own[flag].multiple else None
        elif repeating and kept[-1] != repeating:
            kept.append(repeating)
        kept.append(arg)
    return kept
