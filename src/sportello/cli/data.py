"""`sportello data`: validate the project, or split its examples."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from sportello.cli.options import ConfigOption, DataOption, DomainOption
from sportello.cli.rasa_arguments import RasaCommand
from sportello.cli.terminal import command_app, report
from sportello.core.errors import Problems
from sportello.project import codes
from sportello.project.loading import load_examples, load_project
from sportello.project.nlu_export import nlu_yaml, split_examples
from sportello.project.output import write_result
from sportello.runtime.checks import check_project

app = command_app()
split = command_app()
app.add_typer(split, name="split", help="Divide the data into a training and a test part.")

# Rasa's --fail-on-warnings lets these pass too.
_HARMLESS = (codes.UNUSED.id, codes.NO_EXAMPLES.id, codes.UNSET_VARIABLE.id)


@app.callback(no_args_is_help=True)
def data() -> None:
    """Validate the project, or split its examples."""


@app.command(cls=RasaCommand)
def validate(
    part: Annotated[
        str | None, typer.Argument(metavar="[stories]", help="Accepted as in Rasa.")
    ] = None,
    config: ConfigOption = None,
    domain: DomainOption = None,
    data: DataOption = None,
    fail_on_warnings: Annotated[
        bool, typer.Option("--fail-on-warnings", help="Exit with 1 for warnings too.")
    ] = False,
) -> None:
    """Report every problem in the project's files, with its place and a fix."""
    if part not in (None, "stories"):
        raise typer.BadParameter('Only "stories" can follow "validate".')
    problems = check_project(load_project(Path(), config=config, domain=domain, data=data or ()))
    report(sorted(problems, key=lambda problem: problem.is_error))
    typer.echo(_summary(problems))
    serious = [each for each in problems.warnings if each.code not in _HARMLESS]
    if problems.errors or (fail_on_warnings and serious):
        raise typer.Exit(1)


@split.command("nlu", cls=RasaCommand)
def split_nlu(
    nlu: Annotated[
        list[Path] | None, typer.Option("-u", "--nlu", help="Files or folders of examples.")
    ] = None,
    training_fraction: Annotated[
        float, typer.Option(min=0, max=1, help="The share of each intent to train on.")
    ] = 0.8,
    random_seed: Annotated[int, typer.Option(help="Another seed gives another split.")] = 0,
    out: Annotated[Path, typer.Option(help="The folder to write to.")] = Path("train_test_split"),
) -> None:
    """Write training_data.yml and test_data.yml, each intent in the same proportion."""
    found = load_examples(Path(), nlu or ())
    training, test = split_examples(found.examples, training_fraction, random_seed)
    for name, examples in (("training_data.yml", training), ("test_data.yml", test)):
        write_result(out / name, nlu_yaml(replace(found, examples=tuple(examples))))
        typer.echo(f"{(out / name).as_posix()}: {len(examples)} examples")


def _summary(problems: Problems) -> str:
    counts = ((len(problems.errors), "error"), (len(problems.warnings), "warning"))
    parts = [f"{count} {word}{'s' * (count != 1)}" for count, word in counts if count]
    return f"{' and '.join(parts)}." if parts else "No problems found."
