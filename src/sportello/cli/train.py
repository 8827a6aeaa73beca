"""`sportello train`."""

import gc
import time
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from sportello.cli.options import ConfigOption, DataOption, DomainOption, EndpointsOption
from sportello.cli.rasa_arguments import RasaCommand, RasaGroup
from sportello.cli.terminal import command_app, inform, progress, reporting
from sportello.project.examples import NluData
from sportello.project.loading import load_project
from sportello.project.model import Project
from sportello.project.output import write_result
from sportello.runtime.checks import check_project
from sportello.runtime.model_file import MODELS_FOLDER
from sportello.runtime.training import model_path, train_project
from sportello.runtime.training_cache import CACHE_FOLDER

app = command_app()

Out = Annotated[Path, typer.Option("--out", help="The folder for the model.")]
Name = Annotated[str | None, typer.Option("--fixed-model-name", help="The model's file name.")]
Force = Annotated[bool, typer.Option("--force", help="Reuse nothing from earlier training.")]


@app.callback(cls=RasaGroup, invoke_without_command=True)
def train(
    context: typer.Context,
    data: DataOption = None,
    config: ConfigOption = None,
    domain: DomainOption = None,
    endpoints: EndpointsOption = None,
    out: Out = Path(MODELS_FOLDER),
    name: Name = None,
    force: Force = False,
    skip_validation: Annotated[
        bool, typer.Option("--skip-validation", help="Do not cross-check domain and data.")
    ] = False,
    strict: Annotated[
        bool, typer.Option("--fail-on-validation-warnings", help="Stop at any warning.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only check the project.")] = False,
) -> None:
    """Train a model from the project's files."""
    if context.invoked_subcommand:
        return
    started = time.perf_counter()
    project = load_project(
        Path(), config=config, domain=domain, data=data or (), endpoints=endpoints
    )
    if dry_run or strict:
        with reporting() as problems:
            problems.extend(check_project(project))
            problems.raise_errors()
        if dry_run or problems:
            raise typer.Exit(1 if strict and problems else 0)
    _train(project, out, name, started, validate=not skip_validation, reuse=not force)


@app.command(cls=RasaCommand)
def nlu(
    data: Annotated[
        list[Path] | None, typer.Option("-u", "--nlu", help="Files or folders of examples.")
    ] = None,
    config: ConfigOption = None,
    domain: DomainOption = None,
    out: Out = Path(MODELS_FOLDER),
    name: Name = None,
    force: Force = False,
) -> None:
    """Train understanding alone. No domain is needed."""
    started = time.perf_counter()
    project = load_project(Path(), config=config, domain=domain, data=data or ())
    project = replace(project, stories=(), rules=(), documents=None, files=())
    _train(project, out, name, started, reuse=not force)


@app.command(cls=RasaCommand)
def core(
    stories: Annotated[
        list[Path] | None, typer.Option("-s", "--stories", help="Files or folders of stories.")
    ] = None,
    config: ConfigOption = None,
    domain: DomainOption = None,
    out: Out = Path(MODELS_FOLDER),
    name: Name = None,
    force: Force = False,
) -> None:
    """Train the dialogue alone. The model takes /intent payloads."""
    started = time.perf_counter()
    project = load_project(Path(), config=config, domain=domain, data=stories or ())
    project = replace(project, nlu=NluData(), documents=None, files=())
    _train(project, out, name, started, reuse=not force)


@app.command(cls=RasaCommand)
def embeddings(
    config: ConfigOption = None,
    out: Annotated[Path, typer.Option(help="The file to write.")] = Path(
        MODELS_FOLDER, "words.vec"
    ),
) -> None:
    """Train the FastText word vectors alone, and write them in word2vec's text format."""
    from sportello.nlu.neural.stages import train_embeddings

    project = load_project(Path(), config=config)
    with reporting() as problems:
        problems.extend(project.problems)
        problems.raise_errors()
    vectors = train_embeddings(project, CACHE_FOLDER, progress)
    write_result(out, vectors.to_word2vec())
    typer.echo(out)


def _train(
    project: Project,
    out: Path,
    name: str | None,
    started: float,
    *,
    validate: bool = True,
    reuse: bool = True,
) -> None:
    with reporting() as problems:
        model = train_project(project, problems, progress=progress, validate=validate, reuse=reuse)
    for note in model.manifest.notes:
        inform(f"note: {note}")
    path = model.save(model_path(out, model, name))
    inform(f"Trained in {time.perf_counter() - started:.1f} s.")
    typer.echo(path)
    gc.freeze()  # Or a tenth of a short training would go to collecting garbage at the exit.
