"""`sportello test`."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from sportello.cli.options import ConfigOption, DomainOption, EndpointsOption, ModelOption
from sportello.cli.rasa_arguments import RasaCommand, RasaGroup
from sportello.cli.terminal import command_app, inform, log_warnings, progress, reporting
from sportello.core.plugins import make_importable
from sportello.project.layout import Layout
from sportello.project.loading import load_examples, load_project, searched_folder, source_files
from sportello.project.output import write_result
from sportello.runtime import fingerprints
from sportello.runtime.evaluation.codes import NOTHING_TO_TEST
from sportello.runtime.evaluation.pages import report_page
from sportello.runtime.evaluation.results import Results
from sportello.runtime.evaluation.suite import TEST_FOLDERS, Suite
from sportello.runtime.evaluation.summary import summary_lines
from sportello.runtime.evaluation.understanding import cross_validate
from sportello.runtime.model import Model
from sportello.runtime.model_file import MODELS_FOLDER, newest_model
from sportello.runtime.training import is_current, model_path, train_project
from sportello.runtime.training_cache import CACHE_FOLDER
from sportello.text.encoders import Encoders

app = command_app()

_HERE = Path()
_RESULTS = Path("results")

Paths = list[Path] | None
Stories = Annotated[Paths, typer.Option("-s", "--stories", help="Test files, or folders of them.")]
Examples = Annotated[Paths, typer.Option("-u", "--nlu", help="Files or folders of examples.")]
Out = Annotated[Path, typer.Option("--out", help="The folder for the results.")]
MaxStories = Annotated[int | None, typer.Option(min=1, help="Test only the first stories.")]
Strict = Annotated[
    bool, typer.Option("--fail-on-prediction-errors", help="Exit with 1 if a story fails.")
]
EndToEnd = Annotated[
    bool, typer.Option("--e2e", "--end-to-end", help="Also understand the text of each step.")
]
CrossValidation = Annotated[
    bool, typer.Option("--cross-validation", help="Train on all folds but one, and test on it.")
]
Folds = Annotated[int, typer.Option("-f", "--folds", min=2, help="Folds of cross-validation.")]
Successes = Annotated[bool, typer.Option("--successes", help="Also write what was right.")]
NoErrors = Annotated[bool, typer.Option("--no-errors", help="Do not write the mistakes.")]
Now = Annotated[
    datetime | None,
    typer.Option(
        parser=datetime.fromisoformat, metavar="ISO-8601", help="The time in tests that name none."
    ),
]
NoPlot = Annotated[bool, typer.Option("--no-plot", help="Do not write the HTML report.")]


@dataclass(frozen=True)
class _Output:
    folder: Path
    successes: bool = False
    no_errors: bool = False
    no_plot: bool = False
    strict: bool = False
    last_line: str | None = None

    def finish(self, results: Results) -> None:
        typer.echo("\n".join(summary_lines(results)))
        for name, text in results.files(
            successes=self.successes, errors=not self.no_errors
        ).items():
            write_result(self.folder / name, text)
        if not self.no_plot:
            write_result(self.folder / "report.html", report_page(results, _HERE.resolve().name))
            inform(f"The report is {(self.folder / 'report.html').as_posix()}.")
        if self.last_line:
            typer.echo(self.last_line)
        has_failed = any(each.faults for kind in results.played.values() for each in kind)
        if has_failed or (self.strict and results.stories and results.stories.failed):
            raise typer.Exit(1)


@app.callback(cls=RasaGroup, invoke_without_command=True)
def test(
    context: typer.Context,
    model: ModelOption = None,
    stories: Stories = None,
    examples: Examples = None,
    conversations: Annotated[Paths, typer.Option(help="YAML files of conversations.")] = None,
    questions: Annotated[Paths, typer.Option(help="CSV files of questions.")] = None,
    config: ConfigOption = None,
    domain: DomainOption = None,
    endpoints: EndpointsOption = None,
    out: Out = _RESULTS,
    max_stories: MaxStories = None,
    strict: Strict = False,
    end_to_end: Annotated[
        bool, typer.Option("--e2e", "--end-to-end", hidden=True, help="Always on here.")
    ] = True,
    cross_validation: CrossValidation = False,
    folds: Folds = 5,
    successes: Successes = False,
    no_errors: NoErrors = False,
    no_plot: NoPlot = False,
    now: Now = None,
) -> None:
    """Run everything in tests/, and test understanding, on the project as it stands."""
    log_warnings()
    if context.invoked_subcommand:
        return
    _remove_earlier_verdict(out)
    loaded = _current_model(model, config, domain)
    suite = _find_tests([*(stories or ()), *(conversations or ()), *(questions or ())], loaded, now)
    if not (conversations or questions):
        suite.stories = (suite.stories if suite else _training_stories().stories)[:max_stories]
        if loaded.interpreter.model and not cross_validation and (examples or source_files(_HERE)):
            suite.examples = load_examples(_HERE, examples or ()).examples
    suite.end_to_end = True
    results = _run(suite, loaded, endpoints) if suite or not cross_validation else Results()
    if cross_validation:
        results.understanding = _cross_validate(examples, config, domain, folds).understanding
    _Output(out, successes, no_errors, no_plot, strict).finish(results)


@app.command(cls=RasaCommand)
def core(
    model: ModelOption = None,
    stories: Stories = None,
    endpoints: EndpointsOption = None,
    out: Out = _RESULTS,
    max_stories: MaxStories = None,
    strict: Strict = False,
    end_to_end: EndToEnd = False,
    successes: Successes = False,
    no_errors: NoErrors = False,
    no_plot: NoPlot = False,
) -> None:
    """Check that the policies predict each action of the test stories."""
    _remove_earlier_verdict(out)
    loaded = _current_model(model)
    suite = _find_tests(stories or (), loaded)
    if not stories:
        suite = Suite(suite.stories) or _training_stories()
    suite.stories, suite.end_to_end = suite.stories[:max_stories], end_to_end
    _Output(out, successes, no_errors, no_plot, strict).finish(_run(suite, loaded, endpoints))


@app.command(cls=RasaCommand)
def nlu(
    model: ModelOption = None,
    examples: Examples = None,
    config: ConfigOption = None,
    domain: DomainOption = None,
    out: Out = _RESULTS,
    cross_validation: CrossValidation = False,
    folds: Folds = 5,
    successes: Successes = False,
    no_errors: NoErrors = False,
    no_plot: NoPlot = False,
) -> None:
    """Score intents and entities on labelled examples, and suggest a fallback threshold."""
    if cross_validation:
        results = _cross_validate(examples, config, domain, folds)
    else:
        if config:
            inform("note: --config has an effect only with --cross-validation.")
        suite = Suite(examples=load_examples(_HERE, examples or ()).examples)
        results = _run(suite, _trained_model(model) if examples else _current_model(model), None)
    _Output(out, successes, no_errors, no_plot).finish(results)


@app.command(cls=RasaCommand)
def e2e(
    paths: Annotated[
        Paths, typer.Argument(help="Test files or folders; by default tests/.")
    ] = None,
    model: ModelOption = None,
    endpoints: EndpointsOption = None,
    out: Out = _RESULTS,
    now: Now = None,
    fail_fast: Annotated[
        bool, typer.Option("--fail-fast", help="Stop at the first failure.")
    ] = False,
) -> None:
    """Run Rasa's end-to-end test cases."""
    _remove_earlier_verdict(out)
    loaded = _current_model(model)
    usual = [each for each in TEST_FOLDERS if each.is_dir()]
    cases = _find_tests(paths or usual, loaded, now).cases
    if not cases:
        fix = 'Write them under "test_cases:" in tests/, or name their file or folder.'
        raise NOTHING_TO_TEST.error("There are no test cases.", fix=fix)
    results = _run(Suite(cases=cases, fail_fast=fail_fast), loaded, endpoints)
    failed = sum(bool(each.faults) for each in results.cases)
    last_line = f"{failed} failed, {len(results.cases) - failed} passed"
    _Output(out, last_line=last_line).finish(results)


def _remove_earlier_verdict(folder: Path) -> None:
    """Or a run that stops early would leave CI the last one's success."""
    for name in ("junit.xml", "report.html"):
        with suppress(OSError):
            (folder / name).unlink()


def _current_model(
    named: Path | None, config: Path | None = None, domain: Path | None = None
) -> Model:
    """Trains if need be, but saves only a first model: a test must not change what `run` serves."""
    make_importable(_HERE)
    newest = newest_model(Path(MODELS_FOLDER))
    # A deployed model has no project beside it.
    if named or not Layout.find(_HERE, config, domain, ()).is_project:
        return Model.load(named or MODELS_FOLDER)
    if newest and is_current(newest, _HERE, source_files(_HERE, config=config, domain=domain)):
        return Model.load(newest)
    if newest:
        progress("The project has changed since the last model was trained")
    with reporting() as problems:
        project = load_project(_HERE, config=config, domain=domain)
        model = train_project(project, problems, progress=progress)
    if newest is None:
        model.save(model_path(Path(MODELS_FOLDER), model))
    return model


def _trained_model(path: Path | None) -> Model:
    """For held-out examples the newest model is meant: it was trained on the rest on purpose."""
    make_importable(_HERE)
    model = Model.load(path or MODELS_FOLDER)
    whole = fingerprints.of_sources(_HERE, source_files(_HERE), searched_folder(_HERE))
    current = (whole, fingerprints.of_sources(_HERE, ()))
    if path is None and model.manifest.sources not in current:
        inform("note: The project has changed since this model was trained.")
    return model


def _find_tests(paths: Sequence[Path], model: Model, now: datetime | None = None) -> Suite:
    with reporting() as problems:
        suite = Suite.find(_HERE, paths, model.domain, problems, now)
        problems.raise_errors()
    if paths and not suite:
        fix = 'A test file holds "stories:", "conversations:" or "test_cases:", or is a CSV.'
        raise NOTHING_TO_TEST.error(f"There are no tests in {paths[0].as_posix()}.", fix=fix)
    return suite


def _training_stories() -> Suite:
    stories = load_project(_HERE).stories if source_files(_HERE) else ()
    if stories:
        inform("note: There are no test stories in tests/, so the training stories are used.")
    return Suite(stories)


def _run(suite: Suite, model: Model, endpoints: Path | None) -> Results:
    if not suite:
        fix = "Put stories, conversations or a CSV of questions in tests/."
        raise NOTHING_TO_TEST.error("There is nothing to test.", fix=fix)
    with reporting() as problems:
        return asyncio.run(suite.run(model, _HERE, endpoints, problems))


def _cross_validate(
    examples: Paths, config: Path | None, domain: Path | None, folds: int
) -> Results:
    make_importable(_HERE)
    project = load_project(_HERE, config=config, domain=domain, data=examples or ())
    with reporting() as problems:
        problems.extend(project.problems)
        problems.raise_errors()
        encoders = Encoders(_HERE, Path(CACHE_FOLDER))
        result = asyncio.run(cross_validate(project, folds, encoders, problems, progress))
    return Results(understanding=result)
